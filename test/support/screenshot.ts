import { readFileSync } from 'node:fs';
import path from 'node:path';
import { Workbench } from './editor/workbench';
import { ROOT, SAMPLES } from './paths';

const OUTLIER = '0.70,4.50';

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
    const sample = readFileSync(path.join(SAMPLES, 'outlier.csv'), 'utf8');
    await w.open('outlier.csv', sample);
    await w.run('Train SVM on this file');
    await w.panel().locator('.path .picker').waitFor();
    await w.setTheme('dark');
    await w.resizePanel(980);
    await w.page.locator('.view-line', { hasText: OUTLIER }).getByText(OUTLIER).click();
    await w.panel().locator('.halo.cursor').waitFor();
    await w.run('Clear All Notifications');
    await w.page.mouse.move(0, 0);
    await w.screenshot(path.join(ROOT, 'docs', 'screenshot.png'));
  } finally {
    await w.close();
  }
}

void main();
