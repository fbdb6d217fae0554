import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';

/** Fetched tools live outside the checkout, so that every clone shares them. */
export const CACHE = path.join(
  process.env.XDG_CACHE_HOME || process.env.LOCALAPPDATA || path.join(homedir(), '.cache'),
  'svm-lens',
);

interface Tool<T> {
  /** Its folder in the cache. */
  name: string;
  find(folder: string): T | undefined;
  fetch(folder: string): void | Promise<void>;
}

/** Finds a tool, or else fetches it. One process does so at a time, and the others wait. */
export async function provide<T>({ name, find, fetch }: Tool<T>): Promise<T> {
  const folder = path.join(CACHE, name);
  const unfinished = `${folder}.unfinished`;
  const unlock = await lock(`${folder}.lock`);
  try {
    if (existsSync(unfinished)) {
      rmSync(folder, { recursive: true, force: true });
      rmSync(unfinished);
    }
    const installed = find(folder);
    if (installed) return installed;
    writeFileSync(unfinished, '');
    await fetch(folder);
    const fetched = find(folder);
    if (!fetched) throw new Error(`${name} was fetched, but cannot be found or does not run.`);
    rmSync(unfinished);
    return fetched;
  } finally {
    unlock();
  }
}

/** Written past the test runner's console, which holds output back until a step ends. */
export function announceFetch(what: string, source: string) {
  process.stderr.write(`${what} is not installed. Fetching it from ${source}.\n`);
}

export function runInstaller(command: string, args: string[]) {
  const { status, error } = spawnSync(command, args, { stdio: ['ignore', 'inherit', 'inherit'] });
  if (status !== 0) throw new Error(`Failed: ${command} ${args.join(' ')}`, { cause: error });
}

export function installFromCondaForge(folder: string, packages: string[]) {
  const verb = existsSync(path.join(folder, 'conda-meta')) ? 'install' : 'create';
  const channel = ['--override-channels', '--channel', 'conda-forge'];
  runInstaller('micromamba', [verb, '--yes', '--quiet', '-p', folder, ...channel, ...packages]);
}

async function lock(file: string) {
  mkdirSync(path.dirname(file), { recursive: true });
  for (;;) {
    try {
      writeFileSync(file, String(process.pid), { flag: 'wx' });
      return () => rmSync(file, { force: true });
    } catch (error) {
      if (error.code !== 'EEXIST') throw error;
    }
    await delay(200);
    if (holderDied(file)) rmSync(file, { force: true });
  }
}

function holderDied(lockFile: string) {
  try {
    // Signal 0 only asks whether the process exists.
    process.kill(Number.parseInt(readFileSync(lockFile, 'utf8')), 0);
    return false;
  } catch (error) {
    return error.code === 'ESRCH' || error.code === 'ERR_INVALID_ARG_TYPE';
  }
}
