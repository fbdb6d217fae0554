import { runTests } from '@vscode/test-electron';
import { build } from 'esbuild';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { format } from 'node:util';
import { ROOT } from '../paths';
import { Profile } from './profile';
import { serveToBrowser } from './server';

const SUITES = path.join(ROOT, 'test', 'editor', 'host');

/** Runs every `*.suite.ts` of test/editor/host with mocha, beside the installed extension. */
export async function runHostSuite(): Promise<{ passed: string[]; failed: string[] }> {
  const profile = await Profile.create();
  try {
    // Code inside the extension's folder is handed the same `vscode` object as the extension.
    const folder = path.join(profile.installedExtension, 'test');
    await bundleSuites(folder);
    const paths = {
      extensionDevelopmentPath: profile.installedExtension,
      extensionTestsPath: path.join(folder, 'host-entry.js'),
    };
    await (profile.editor.kind === 'desktop' ? runOnDesktop : runOnServer)(profile, paths);
    const report = path.join(folder, 'report.json');
    if (!existsSync(report)) throw new Error('The suite did not run to its end. See its output.');
    return JSON.parse(readFileSync(report, 'utf8'));
  } finally {
    profile.remove();
  }
}

async function bundleSuites(outdir: string) {
  const imports = readdirSync(SUITES)
    .filter((name) => name.endsWith('.suite.ts'))
    .map((name) => `import './${name}';`);
  const common = {
    bundle: true,
    platform: 'node' as const,
    // Mocha loads its parts by computed names, so it stays where it is installed.
    alias: { mocha: path.join(ROOT, 'node_modules', 'mocha') },
    external: ['vscode', path.join(ROOT, 'node_modules', 'mocha')],
  };
  await build({ ...common, entryPoints: [path.join(__dirname, 'host-entry.ts')], outdir });
  await build({
    ...common,
    stdin: { contents: imports.join('\n'), resolveDir: SUITES },
    outfile: path.join(outdir, 'suites.js'),
  });
}

async function runOnDesktop(profile: Profile, paths) {
  const removed = Object.keys(process.env).map((name) => [name, undefined]);
  await runTests({
    ...paths,
    vscodeExecutablePath: profile.editor.executable,
    launchArgs: [profile.workspace, ...profile.args],
    extensionTestsEnv: { ...Object.fromEntries(removed), ...profile.env },
  });
}

async function runOnServer(profile: Profile, paths) {
  const { page, url, close } = await serveToBrowser(profile, ['--disable-workspace-trust']);
  try {
    await new Promise((resolve, reject) => {
      const log = (_level, args) => {
        const line = format(...args);
        if (!line.startsWith('Ignoring fetching')) process.stdout.write(`${line}\n`);
      };
      page.on('crash', () => reject(new Error('The browser crashed.')));
      Promise.all([
        page.exposeFunction('codeAutomationLog', log),
        page.exposeFunction('codeAutomationExit', resolve),
      ])
        .then(() => page.goto(url(paths), { timeout: 120_000 }))
        .catch(reject);
    });
  } finally {
    await close();
  }
}
