import { linkSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { writeFile } from '../../src/engine/write-file';
import { scratchFolder } from '../support/scratch-folder';

const contentsOf = (folder) =>
  Object.fromEntries(
    readdirSync(folder).map((name) => [name, readFileSync(join(folder, name), 'utf8')]),
  );

describe('writing a file', () => {
  it('replaces one only when asked to', async () => {
    const folder = scratchFolder({ a: 'old' });
    const path = join(folder, 'a');
    expect((await writeFile({ path, overwrite: false }, 'new')).problem.code).toBe('file-exists');
    expect(contentsOf(folder)).toEqual({ a: 'old' });
    await writeFile({ path, overwrite: true }, 'new');
    expect(contentsOf(folder)).toEqual({ a: 'new' });
  });

  it('never replaces an input, under any name', async () => {
    const folder = scratchFolder({ a: 'old' });
    linkSync(join(folder, 'a'), join(folder, 'b'));
    const destination = { path: join(folder, 'b'), overwrite: true };
    const outcome = await writeFile(destination, 'new', [join(folder, 'a')]);
    expect(outcome.problem.code).toBe('same-file');
    expect(contentsOf(folder)).toEqual({ a: 'old', b: 'old' });
  });

  it('leaves the old file whole when the writing fails midway', async () => {
    const folder = scratchFolder({ a: 'old' });
    function* pieces() {
      yield Buffer.from('half');
      yield readFileSync(join(folder, 'missing'));
    }
    const outcome = await writeFile({ path: join(folder, 'a'), overwrite: true }, pieces());
    expect(outcome.problem.code).toBe('cannot-write');
    expect(contentsOf(folder)).toEqual({ a: 'old' });
  });

  it('names the cause when the place is unusable', async () => {
    const folder = scratchFolder();
    const messageFor = async (path) =>
      (await writeFile({ path, overwrite: true }, '')).problem.message;
    expect(await messageFor(join(folder, 'no', 'a'))).toMatch(/no such file or directory/);
    expect(await messageFor(folder)).toMatch(/not a plain file/);
  });
});
