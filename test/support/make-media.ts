import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { launchBrowser } from './editor/browser';
import { ROOT, SAMPLES } from './paths';
import { generateSamples } from './samples';

/** Remakes the generated files of media: the samples, and the icon from its drawing. */
async function makeMedia() {
  for (const [name, text] of Object.entries(generateSamples())) {
    writeFileSync(path.join(SAMPLES, name), text);
  }
  const icon = path.join(ROOT, 'media', 'icon');
  const browser = await launchBrowser();
  const page = await browser.newPage();
  await page.setContent(readFileSync(`${icon}.svg`, 'utf8'));
  await page.locator('svg').screenshot({ path: `${icon}.png`, omitBackground: true });
  await browser.close();
}

void makeMedia();
