import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** A folder holding these files, removed when the test ends. Its name is an awkward one. */
export function scratchFolder(files = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'svm lens داده '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, contents] of Object.entries(files)) writeFileSync(join(folder, name), contents);
  return folder;
}
