import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { announceFetch, installFromCondaForge, provide, runInstaller } from './cache';

const CHECK_PACKAGES = 'import sys, importlib.metadata as m; [m.version(p) for p in sys.argv[1:]]';

/** The path of a Python that has these packages, named as both conda-forge and PyPI name them. */
export function pythonWith(packages: string[]): Promise<string> {
  const hasPackages = (python: string) =>
    spawnSync(python, ['-c', CHECK_PACKAGES, ...packages]).status === 0;
  return provide({
    name: 'peers',
    find: (folder) => [...pythonsIn(folder), ...systemPythons()].find(hasPackages),
    fetch(folder) {
      const what = `Python with ${packages.join(', ')}`;
      const isVenv = existsSync(path.join(folder, 'pyvenv.cfg'));
      if (!isVenv && which.sync('micromamba', { nothrow: true })) {
        announceFetch(what, `conda-forge into ${folder}`);
        return installFromCondaForge(folder, ['python=3.12', ...packages]);
      }
      const python = systemPythons().find((found) => spawnSync(found, ['-V']).status === 0);
      if (!python) throw new Error(`${what} is needed. Install Python 3 or micromamba.`);
      announceFetch(what, `PyPI into ${folder}`);
      if (pythonsIn(folder).length === 0) runInstaller(python, ['-m', 'venv', folder]);
      runInstaller(pythonsIn(folder)[0], ['-m', 'pip', 'install', '--quiet', ...packages]);
    },
  });
}

function pythonsIn(folder: string) {
  const layouts = ['bin/python', 'python.exe', 'Scripts/python.exe'];
  return layouts.map((file) => path.join(folder, file)).filter((file) => existsSync(file));
}

function systemPythons() {
  return ['python3', 'python'].flatMap((name) => which.sync(name, { nothrow: true }) ?? []);
}
