import { randomUUID } from 'node:crypto';
import * as fs from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Outcome, Refusal } from '../core/outcome';
import { accept, refuse } from '../core/outcome';
import type { Destination } from '../protocol/jobs';
import { fileProblem } from './file-problem';

const statIfThere = (path: string) => fs.stat(path, { bigint: true }).catch(() => undefined);

/** @param inputs Files that the output is made from, which it never replaces. */
export async function checkDestination(
  { path, overwrite }: Destination,
  inputs: readonly string[] = [],
): Promise<Refusal | undefined> {
  const existing = await statIfThere(path);
  if (!existing) return undefined;
  const others = await Promise.all(inputs.map(statIfThere));
  if (others.some((other) => other?.ino === existing.ino && other.dev === existing.dev)) {
    return refuse({ code: 'same-file', message: `${path} is an input. Choose another name.` });
  }
  if (!existing.isFile()) {
    return refuse({
      code: 'cannot-write',
      message: `Cannot write ${path}: it is not a plain file.`,
    });
  }
  return overwrite
    ? undefined
    : refuse({ code: 'file-exists', message: `${path} already exists.` });
}

/**
 * The file is complete, or as it was. It takes pieces, so that a large file is never in memory
 * twice; write-file-atomic does not, and on a full disk it renames a partly written file.
 */
export async function writeFile(
  destination: Destination,
  data: string | Uint8Array | Iterable<Uint8Array>,
  inputs: readonly string[] = [],
): Promise<Outcome<void>> {
  const refusal = await checkDestination(destination, inputs);
  if (refusal) return refusal;
  const existing = await statIfThere(destination.path);
  const target = existing ? await fs.realpath(destination.path) : destination.path;
  const temporary = join(dirname(target), `.svm-lens-${randomUUID()}.tmp`);
  try {
    // A rename would replace a read-only file too.
    if (existing) await fs.access(target, fs.constants.W_OK);
    const mode = existing && Number(existing.mode);
    await fs.writeFile(temporary, data, { flag: 'wx', flush: true, mode });
    const appeared = await checkDestination(destination, inputs);
    if (appeared) return appeared;
    await fs.rename(temporary, target);
    return accept(undefined);
  } catch (error) {
    return fileProblem('write', destination.path, error);
  } finally {
    await fs.unlink(temporary).catch(() => undefined);
  }
}
