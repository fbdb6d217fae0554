import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { Session } from '../../src/engine/session';
import { WorkerSupply } from '../../src/engine/worker-supply';
import { ROOT } from '../support/paths';
import { scratchFolder } from '../support/scratch-folder';

const WORKER = join(ROOT, 'dist', 'worker.js');

export function openSession(workerPath = WORKER) {
  const session = new Session(new WorkerSupply(workerPath));
  onTestFinished(() => session.dispose());
  return session;
}

/** The built worker, made to run `fault` in place of a call that meets `condition`. */
export function faultyWorker(condition, fault) {
  const listener = `{
    const port = require('node:worker_threads').parentPort;
    const listen = port.on.bind(port);
    port.on = (event, answer) => listen(event, (call) => {
      const { job, input } = call;
      if (${condition}) { ${fault} } else answer(call);
    });
  }`;
  const folder = scratchFolder({ 'worker.js': listener + readFileSync(WORKER, 'utf8') });
  return join(folder, 'worker.js');
}
