import { resolve } from 'node:path';
import { checkDestination } from '../engine/write-file';
import type { Destination } from '../protocol/jobs';
import type { OutputFlags } from './flags';
import { Refused } from './terminal';

/** Refuses before the work starts, so that nobody waits for a result with nowhere to go. */
export async function destinationsOf(
  paths: readonly (string | undefined)[],
  { force = false }: OutputFlags,
  inputs: readonly string[],
): Promise<(Destination | undefined)[]> {
  const taken = new Set<string>();
  for (const path of paths.filter((each) => each !== undefined)) {
    const refusal = await checkDestination({ path, overwrite: force }, inputs);
    if (refusal) throw new Refused(refusal.problem);
    if (taken.has(resolve(path))) {
      throw new Refused({ code: 'same-file', message: `${path} is named for two outputs.` });
    }
    taken.add(resolve(path));
  }
  return paths.map((path) => (path === undefined ? undefined : { path, overwrite: force }));
}
