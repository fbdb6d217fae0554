import { spawn } from 'node:child_process';
import { once } from 'node:events';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { pythonWith } from '../support/python';
import { warmMedian } from './timing';

const TIME_LIMIT_MS = 60_000;
/** Intel builds oneDAL for x86 on Linux and Windows only. */
export const HAS_ONEDAL = process.arch === 'x64' && process.platform !== 'darwin';

class TimedOut extends Error {}

/** The peer's time and objective. Past the limit, `ms` is that limit and `isBound` is set. */
export async function timePeer(task, limit = TIME_LIMIT_MS) {
  const python = await pythonWith([
    'scikit-learn',
    'pandas',
    ...(HAS_ONEDAL ? ['scikit-learn-intelex'] : []),
  ]);
  // These pin OpenBLAS to old, slow routines where they are set.
  const env = {
    ...process.env,
    OPENBLAS_CORETYPE: undefined,
    OPENBLAS_L2_SIZE: undefined,
    PYTHONWARNINGS: 'ignore',
  };
  const detached = process.platform !== 'win32';
  const peer = spawn(python, [path.join(__dirname, 'peers.py'), JSON.stringify(task)], {
    env,
    detached,
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(peer, 'exit');
  const lines = createInterface({ input: peer.stdout })[Symbol.asyncIterator]();
  const answer = async (patience) => {
    let timer;
    const late = new Promise((_, reject) => (timer = setTimeout(reject, patience, new TimedOut())));
    const { value } = await Promise.race([lines.next(), late]).finally(() => clearTimeout(timer));
    if (!value) throw new Error(`${task.peer} failed. See its output above.`);
    return JSON.parse(value);
  };

  await answer(10 * limit);
  try {
    let runs = 0;
    const ms = await warmMedian(async () => {
      if (runs++ > 0) peer.stdin.write('again\n');
      return (await answer(limit)).ms;
    });
    peer.stdin.end();
    return { name: task.peer, ms, ...(await answer(10 * limit)) };
  } catch (error) {
    // The whole group, so that a grid search's own workers stop too.
    if (peer.exitCode === null) process.kill(detached ? -peer.pid : peer.pid, 'SIGKILL');
    if (error instanceof TimedOut) return { name: task.peer, ms: limit, isBound: true };
    throw error;
  } finally {
    await exited;
  }
}
