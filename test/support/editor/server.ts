import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { pathToFileURL } from 'node:url';
import { launchBrowser } from './browser';
import type { Profile } from './profile';

const QUIET_FLAGS = [
  '--disable-telemetry',
  '--disable-update-check',
  '--disable-getting-started-override',
  '--disable-proxy',
];

/** Serves a profile with code-server on a free loopback port, behind a random password. */
export async function serve(profile: Profile, flags: string[]) {
  const password = randomBytes(12).toString('hex');
  const child = profile.spawn(
    ['--bind-addr', '127.0.0.1:0', '--auth', 'password', ...QUIET_FLAGS, ...flags],
    { PASSWORD: password },
  );
  const exited = once(child, 'exit');
  process.once('exit', () => child.kill());

  const origin = await new Promise<string>((resolve, reject) => {
    let output = '';
    const read = (chunk: Buffer) => {
      output += chunk;
      const listening = /listening on (http:\/\/127\.0\.0\.1:\d+)\//.exec(output);
      if (listening) resolve(listening[1]);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then(() => reject(new Error(`code-server stopped:\n${output}`)), reject);
  });

  /** The address of a window on the workspace. `files` are VS Code's start-up options. */
  function url(files: Record<string, string> = {}) {
    const payload = Object.entries(files).map(([option, file]) => [
      option,
      `vscode-remote://${new URL(origin).host}${pathToFileURL(file).pathname}`,
    ]);
    const query = { folder: profile.workspace, payload: JSON.stringify(payload) };
    return `${origin}/?${new URLSearchParams(query)}`;
  }

  async function stop() {
    child.kill();
    await exited;
  }

  return { origin, password, url, exited, stop };
}

/** A blank browser page that is logged in to a new server. */
export async function serveToBrowser(profile: Profile, flags: string[], pageOptions = {}) {
  const browser = await launchBrowser();
  const server = await serve(profile, flags);
  const page = await browser.newPage(pageOptions);
  await page.request.post(`${server.origin}/login`, {
    form: { password: server.password },
    maxRedirects: 0,
  });
  async function close() {
    await browser.close();
    await server.stop();
  }
  return { page, url: server.url, close };
}
