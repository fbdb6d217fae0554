import { existsSync } from 'node:fs';
import path from 'node:path';
import { chromium } from 'playwright-core';
import which from 'which';
import { announceFetch, provide, runInstaller } from '../cache';
import { ROOT } from '../paths';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'microsoft-edge'];
const MAC_CHROME = '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome';

/** A headless browser that can reach loopback only. */
export async function launchBrowser() {
  return chromium.launch({
    executablePath: await provide({ name: 'chromium', find: findBrowser, fetch: fetchBrowser }),
    args: [
      '--disable-gpu',
      '--disable-quic',
      '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1',
    ],
  });
}

function findBrowser() {
  const onPath = NAMES.flatMap((name) => which.sync(name, { nothrow: true }) ?? []);
  return [...onPath, MAC_CHROME, chromium.executablePath()].find((file) => existsSync(file));
}

function fetchBrowser() {
  if (process.getuid?.() === 0 && which.sync('apt-get', { nothrow: true })) {
    announceFetch('Chromium', "the system's packages");
    runInstaller('apt-get', ['update', '-qq']);
    runInstaller('apt-get', ['install', '-qq', '--yes', 'chromium']);
  } else {
    announceFetch('Chromium', "Playwright's downloads");
    const playwright = path.join(ROOT, 'node_modules', 'playwright-core', 'cli.js');
    runInstaller(process.execPath, [playwright, 'install', '--no-shell', 'chromium']);
  }
}
