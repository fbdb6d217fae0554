import {
  downloadAndUnzipVSCode,
  resolveCliPathFromVSCodeExecutablePath,
} from '@vscode/test-electron';
import { existsSync, mkdirSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import which from 'which';
import { announceFetch, CACHE, installFromCondaForge, provide, runInstaller } from '../cache';

/** `command` is the editor's command line: a program and its first arguments. */
export type Editor =
  | { kind: 'desktop'; command: string[]; executable: string }
  | { kind: 'server'; command: string[] };

const CODE_SERVER_RELEASE = '4.114.0';
const MAC_COMMAND = '/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code';
/** From the folder of the `code` command to the application, on Windows, Linux and macOS. */
const EXECUTABLES = ['../Code.exe', '../code', '../../../MacOS/Code', '../../../MacOS/Electron'];

const onPath = (name: string) => which.sync(name, { nothrow: true });

/** An installed VS Code or code-server, or else one fetched into the cache. */
export async function findEditor(): Promise<Editor> {
  const hasDisplay =
    process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);
  const installed = hasDisplay && installedDesktop();
  if (installed) return desktop(installed);

  const canServe = process.platform !== 'win32' && (onPath('code-server') || onPath('micromamba'));
  if (hasDisplay && !canServe) {
    // It reports its own download, and keeps it for the next run.
    return desktop(await downloadAndUnzipVSCode({ cachePath: path.join(CACHE, 'vscode') }));
  }
  const command = await provide({ name: 'code-server', find: findServer, fetch: fetchServer });
  return { kind: 'server', command };
}

function desktop(executable: string): Editor {
  const command = [resolveCliPathFromVSCodeExecutablePath(executable)];
  return { kind: 'desktop', command, executable };
}

function installedDesktop() {
  return [onPath('code'), MAC_COMMAND]
    .filter((command) => command && existsSync(command))
    .map((command) => path.dirname(realpathSync(command)))
    .flatMap((folder) => EXECUTABLES.map((executable) => path.resolve(folder, executable)))
    .find((executable) => existsSync(executable));
}

function findServer(folder: string) {
  // conda-forge's launcher splits its arguments at spaces, so its entry point is run directly.
  const conda = ['bin/node', 'share/code-server/out/node/entry.js'];
  return [conda, ['bin/code-server']]
    .map((files) => files.map((file) => path.join(folder, file)))
    .concat([[onPath('code-server') ?? '']])
    .find((files) => files.every((file) => existsSync(file)));
}

async function fetchServer(folder: string) {
  if (onPath('micromamba')) {
    announceFetch('code-server', `conda-forge into ${folder}`);
    return installFromCondaForge(folder, ['code-server']);
  }
  const architecture = process.arch === 'x64' ? 'amd64' : process.arch;
  const name = `code-server-${CODE_SERVER_RELEASE}-linux-${architecture}.tar.gz`;
  const url = `https://github.com/coder/code-server/releases/download/v${CODE_SERVER_RELEASE}/${name}`;
  announceFetch('code-server', url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}.`);
  const archive = path.join(folder, name);
  mkdirSync(folder, { recursive: true });
  writeFileSync(archive, Buffer.from(await response.arrayBuffer()));
  runInstaller('tar', ['-xzf', archive, '-C', folder, '--strip-components=1']);
  rmSync(archive);
}
