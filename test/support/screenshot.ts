import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Workbench } from './editor/workbench';
import { ROOT, SAMPLES } from './paths';
import { OUTLIER_ROW } from './samples';

/** Remakes docs/screenshot.png from the packaged extension in a real VS Code. */
async function main() {
  const w = await Workbench.launch({
    viewport: { width: 1360, height: 720 },
    deviceScaleFactor: 1.5,
    settings: {
      'editor.minimap.enabled': false,
      'breadcrumbs.enabled': false,
      'workbench.activityBar.location': 'hidden',
    },
  });
  try {
    await w.run('Close Primary Side Bar');
    await w.open('outlier.csv', readFileSync(path.join(SAMPLES, 'outlier.csv')));
    await w.run('Train SVM on this file');
    await w.panel().locator('.path .picker').waitFor();
    await w.setTheme('dark');
    await w.resizePanel(980);
    // The sample starts with a comment and a header.
    await w.page.locator('.view-line').nth(0).click();
    for (let line = 0; line < OUTLIER_ROW + 2; line++) await w.page.keyboard.press('ArrowDown');
    await w.panel().locator('.halo.cursor').waitFor();
    await w.run('Clear All Notifications');
    await w.page.mouse.move(0, 0);
    await w.screenshot(path.join(ROOT, 'docs', 'screenshot.png'));
  } finally {
    await w.close();
  }
}

void main();
