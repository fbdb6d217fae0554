import Mocha from 'mocha';
import { writeFileSync } from 'node:fs';
import path from 'node:path';

/** VS Code calls this inside its extension host. `host-suite.ts` puts the bundled tests beside it. */
export async function run() {
  const mocha = new Mocha({ timeout: 120_000, slow: 10_000, grep: process.env.MOCHA_GREP });
  mocha.addFile(path.join(__dirname, 'suites.js'));
  const passed = [];
  const failed = [];
  await new Promise((resolve) => {
    mocha
      .run(resolve)
      .on('pass', (test) => passed.push(test.fullTitle()))
      .on('pending', (test) => failed.push(`${test.fullTitle()}: skipped`))
      .on('fail', (test, error) => failed.push(`${test.fullTitle()}: ${error.message}`));
  });
  writeFileSync(path.join(__dirname, 'report.json'), JSON.stringify({ passed, failed }));
}
