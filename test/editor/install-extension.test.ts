import { readdirSync, readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { Workbench } from '../support/editor/workbench';
import { ROOT, VSIX } from '../support/paths';

let workbench: Workbench;
beforeAll(async () => void (workbench = await Workbench.launch()));
afterAll(() => workbench?.close());

test('the package is under 1 MB and holds only what it needs', () => {
  expect(statSync(VSIX).size).toBeLessThan(1_000_000);

  const folder = workbench.profile.installedExtension;
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => statSync(path.join(folder, file)).isFile())
    .map((file) => file.replaceAll(path.sep, '/'));
  const { contributes } = JSON.parse(readFileSync(path.join(ROOT, 'package.json'), 'utf8'));
  const pages = contributes.walkthroughs[0].steps.map((step) => step.media.markdown);
  expect(files.sort()).toEqual(
    [
      '.vsixmanifest',
      'LICENSE.txt',
      'changelog.md',
      'readme.md',
      'package.json',
      'dist/THIRD-PARTY-NOTICES.txt',
      'dist/extension.js',
      'dist/panel.css',
      'dist/panel.js',
      'dist/worker.js',
      'media/icon.png',
      'media/samples/customers.csv',
      'media/samples/outlier.csv',
      'media/samples/ring.csv',
      ...pages,
    ].sort(),
  );
});

test('the notices name what is bundled, and no build tool', () => {
  const file = path.join(workbench.profile.installedExtension, 'dist', 'THIRD-PARTY-NOTICES.txt');
  const notices = readFileSync(file, 'utf8');
  const names = [...notices.matchAll(/^={80}\n\n(\S+) /gm)].map((match) => match[1]);
  expect(names).toEqual(expect.arrayContaining(['papaparse', 'ml-matrix', 'preact', 'valibot']));
  expect(names).not.toContain('esbuild');
});

test('it trains in a clean profile, away from the checkout', async () => {
  await workbench.open('table.csv', 'x,y\n100,0\n101,0\n103,1\n104,1\n');
  await workbench.run('Train SVM on this file');
  const marks = async () =>
    (await workbench.marks()).flatMap(({ line, mark }) => (mark ? `${line}: ${mark}` : []));
  await expect.poll(marks, { timeout: 60_000 }).toEqual(['1: ŷ', '2: 0', '3: 0', '4: 1', '5: 1']);
  await workbench.panel().getByRole('slider').first().waitFor();
});
