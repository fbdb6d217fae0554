import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect } from 'vitest';
import { ROOT } from '../support/paths';
import { scratchFolder } from '../support/scratch-folder';

/** The built command line, in a new folder that holds these files. */
export function cliIn(files, nodeFlags = []) {
  const folder = scratchFolder(files);
  const run = (line) => {
    const words = [...nodeFlags, join(ROOT, 'dist', 'cli.js'), ...line.split(' ')];
    return spawnSync(process.execPath, words, {
      cwd: folder,
      encoding: 'utf8',
      maxBuffer: 2 ** 28,
    });
  };
  const json = (line) => {
    const { status, stdout, stderr } = run(`${line} --json`);
    expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
    return JSON.parse(stdout);
  };
  return { run, json, path: (name) => join(folder, name) };
}
