import path from 'node:path';
import { DEFAULT_CHOICES } from '../../src/core/choices';
import { Session } from '../../src/engine/session';
import { WorkerSupply } from '../../src/engine/worker-supply';
import { ROOT } from '../support/paths';
import { must } from './data-sets';
import { elapsed, warmMedian } from './timing';

const session = new Session(new WorkerSupply(path.join(ROOT, 'dist', 'worker.js')));

async function forget() {
  must(await session.train({ text: 'x,y\n1,0\n3,1\n' }, { ...DEFAULT_CHOICES, scale: false }));
}

/** Trains in the shipped worker from nothing: no earlier solution, table or encoding helps. */
async function trainAfresh(file, choices) {
  await forget();
  const started = performance.now();
  const { fit, timings } = must(
    await session.train({ path: file }, { ...DEFAULT_CHOICES, ...choices }),
  );
  const totalMs = performance.now() - started;
  if (fit.summary.status !== 'optimal')
    throw new Error(`The fit on ${file} was ${fit.summary.status}.`);
  return { ...timings, totalMs, objective: fit.summary.objective };
}

/** `stage` is one of tableMs, readMs, fitMs, predictMs and totalMs. */
export async function timeTraining(file, stage, choices = {}) {
  let last;
  const ms = await warmMedian(async () => (last = await trainAfresh(file, choices))[stage]);
  return { ms, objective: stage === 'fitMs' ? last.objective : undefined };
}

/** Also gives the grid that was searched, for the peer to search too. */
export async function timeSearch(file, choices) {
  const points = [];
  const ms = await warmMedian(async () => {
    await trainAfresh(file, choices);
    return elapsed(async () =>
      must(await session.tune({ onPoint: (point) => points.push(point) })),
    );
  });
  const values = (name) => [...new Set(points.map((point) => point[name]))];
  return { ms, grid: { C: values('C'), ...(points[0].gamma && { gamma: values('gamma') }) } };
}

/** From a cancel in the given stage until the worker is free to answer again. */
export async function timeCancel(file, stage, choices = {}) {
  return warmMedian(async () => {
    const controller = new AbortController();
    let cancelledAt;
    const onProgress = (progress) => {
      if (progress.stage !== stage || !(progress.fraction > 0) || cancelledAt) return;
      cancelledAt = performance.now();
      controller.abort();
    };
    await forget();
    const run = { signal: controller.signal, onProgress };
    const outcome = await session.train({ path: file }, { ...DEFAULT_CHOICES, ...choices }, run);
    if (outcome.problem?.code !== 'cancelled') throw new Error(`${file} was not cancelled.`);
    await session.explain(0);
    return performance.now() - cancelledAt;
  });
}
