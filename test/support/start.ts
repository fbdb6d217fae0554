import { once } from 'node:events';
import { cpSync } from 'node:fs';
import path from 'node:path';
import { Profile } from './editor/profile';
import { serve } from './editor/server';
import { SAMPLES } from './paths';

const FIRST_STEP = 'Press F1 and run "Train SVM on this file".';

/** Opens the packaged extension on a sample, in a profile of its own. */
async function start() {
  const profile = await Profile.create();
  cpSync(SAMPLES, profile.workspace, { recursive: true });
  const sample = path.join(profile.workspace, 'outlier.csv');
  const flags = ['--disable-workspace-trust'];

  if (profile.editor.kind === 'desktop') {
    console.log(`Opening VS Code. ${FIRST_STEP}`);
    const child = profile.spawn([...flags, profile.workspace, sample]);
    child.stderr.pipe(process.stderr);
    [process.exitCode] = await once(child, 'exit');
  } else {
    const server = await serve(profile, flags);
    const { port } = new URL(server.origin);
    console.log(`
VS Code is ready, for this machine only. Open this address in a browser:

  ${server.url({ openFile: sample })}

  Password: ${server.password}

${FIRST_STEP}
From another machine, forward the port first: ssh -L ${port}:127.0.0.1:${port} <this machine>
Ctrl+C stops the server.`);
    for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, server.stop);
    await server.exited;
  }
  // The folder stays, because the user may have saved work in it.
  console.log(`Files that you save in this window's folder are in ${profile.workspace}`);
}

start().catch((error) => {
  console.error(error);
  process.exit(1);
});
