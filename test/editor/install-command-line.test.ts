import { execSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, expect, test } from 'vitest';
import { ROOT } from '../support/paths';

const scratch = mkdtempSync(path.join(tmpdir(), 'svm-lens-install-'));
afterAll(() => rmSync(scratch, { recursive: true, force: true }));

// Through the shell, because npm is a batch file on Windows.
const run = (cwd, line) => execSync(line, { cwd, encoding: 'utf8', stdio: 'pipe' });

function installAndTrain(name, source) {
  const project = path.join(scratch, name);
  mkdirSync(project);
  writeFileSync(path.join(project, 'package.json'), '{}');
  run(project, `npm install --no-audit --no-fund --prefer-offline "${source}"`);

  const modules = path.join(project, 'node_modules');
  expect(readdirSync(modules).filter((entry) => !entry.startsWith('.'))).toEqual(['svm-lens']);
  expect(readdirSync(path.join(modules, 'svm-lens', 'dist')).sort()).toEqual([
    'THIRD-PARTY-NOTICES.txt',
    'cli.js',
    'worker.js',
  ]);

  writeFileSync(path.join(project, 'table.csv'), 'x,y\n100,0\n101,0\n103,1\n104,1\n');
  const result = JSON.parse(
    run(project, 'npx --no svm-lens train table.csv --no-scale --json --rows'),
  );
  expect(result.status).toBe('optimal');
  expect(result.objective).toBeCloseTo(0.5, 5);
  expect(result.rows.map((row) => row.prediction)).toEqual([0, 0, 1, 1]);
}

/** A repository of the files as they are now, committed or not. */
function copyAsRepository() {
  const repository = path.join(scratch, 'repository');
  const files = run(ROOT, 'git ls-files -z --cached --others --exclude-standard').split('\0');
  for (const file of files.filter((file) => file && existsSync(path.join(ROOT, file)))) {
    cpSync(path.join(ROOT, file), path.join(repository, file));
  }
  const identity = '-c user.name=test -c user.email=test@localhost -c commit.gpgsign=false';
  run(repository, `git init && git add . && git ${identity} commit -m copy`);
  return repository;
}

test('the command line trains when installed from npm pack', () => {
  run(ROOT, `npm pack --pack-destination "${scratch}"`);
  const tarball = readdirSync(scratch).find((name) => name.endsWith('.tgz'));
  installAndTrain('from pack', path.join(scratch, tarball));
});

test('the command line trains when installed from a git URL', { timeout: 900_000 }, () => {
  installAndTrain('from git', `git+${pathToFileURL(copyAsRepository())}`);
});
