import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { choicesWith, clouds, trainOn, valueOf } from '../support/labelled-tables';
import { scratchFolder } from '../support/scratch-folder';
import { faultyWorker, openSession } from './open-session';

const small = { text: clouds() };
const large = { text: clouds({ rows: 300_000, distance: 1 }) };
/** A kernel on these overlapping classes takes minutes, far past the time-out of a test. */
const ENDLESS = { kernel: 'rbf', sampleRows: 100_000, C: 1e6 };
const codeOf = (outcome) => outcome.problem?.code;

/** Cancels at the first report that passes the test. */
function cancelAt(test) {
  const controller = new AbortController();
  const onProgress = (progress) => test(progress) && controller.abort();
  return { signal: controller.signal, onProgress };
}

describe('cancelling', () => {
  it.each([
    ['reading', ({ stage }) => stage === 'reading'],
    ['the start of a fit', ({ stage }) => stage === 'fitting'],
    ['a fit that is reporting its bounds', ({ trace }) => trace?.length > 0],
  ])('at %s frees the worker and keeps the last model', async (_, test) => {
    const session = openSession();
    await session.train(small, choicesWith());
    const saved = valueOf(await session.saveModel());
    const outcome = await session.train(large, choicesWith(ENDLESS), cancelAt(test));
    expect(codeOf(outcome)).toBe('cancelled');
    expect(valueOf(await session.saveModel())).toBe(saved);
  });

  it('leaves the outcome and the model in agreement, however late it comes', async () => {
    const session = openSession();
    await session.train(small, choicesWith());
    let adopted = 1;
    for (let C = 2; C < 60; C++) {
      const run = cancelAt(({ stage }) => stage === (C % 2 ? 'fitting' : 'predicting'));
      if ((await session.refit(choicesWith({ C }), run)).ok) adopted = C;
      expect(JSON.parse(valueOf(await session.saveModel())).choices.C).toBe(adopted);
    }
  });

  it('stops a search', async () => {
    const session = openSession();
    await session.train(large, choicesWith());
    const controller = new AbortController();
    const outcome = await session.tune({
      signal: controller.signal,
      onPoint: () => controller.abort(),
    });
    expect(codeOf(outcome)).toBe('cancelled');
  });

  it('stops validation for a slider move, and frees its threads', async () => {
    const session = openSession();
    await session.train(large, choicesWith());
    const endless = session.validate({}, ENDLESS);
    valueOf(await session.explain(0));
    valueOf(await session.refit(choicesWith({ C: 2 })));
    expect(codeOf(await endless)).toBe('cancelled');
    expect(valueOf(await session.validate()).accuracy).toBeGreaterThan(0.68);
  });

  it('while writing leaves the old file and nothing else', async () => {
    const folder = scratchFolder({ 'out.csv': 'old' });
    const session = openSession();
    await session.train(large, choicesWith());
    const destination = { path: join(folder, 'out.csv'), overwrite: true };
    const outcome = await session.writePredictions(destination, cancelAt(Boolean));
    expect(codeOf(outcome)).toBe('cancelled');
    expect(readdirSync(folder)).toEqual(['out.csv']);
    expect(readFileSync(destination.path, 'utf8')).toBe('old');
  });

  it('lets the last of 200 moves win, on the newest text', async () => {
    const session = openSession();
    await session.train({ text: clouds({ seed: 2 }) }, choicesWith());
    const moves = [session.train(small, choicesWith())];
    for (let C = 1; C <= 200; C++) moves.push(session.refit(choicesWith({ C })));
    const outcomes = await Promise.all(moves);
    expect(outcomes.filter((each) => !each.ok && codeOf(each) !== 'cancelled')).toEqual([]);
    const { objective } = valueOf(outcomes[200]).fit.summary;
    expect(objective / trainOn(small.text, { C: 200 }).fit.objective).toBeCloseTo(1, 5);
  });

  it('settles every call when the session is disposed', async () => {
    const session = openSession();
    const onProgress = ({ stage }) => stage === 'fitting' && session.dispose();
    const calls = [session.train(large, choicesWith(ENDLESS), { onProgress }), session.explain(0)];
    expect((await Promise.all(calls)).map(codeOf)).toEqual(['cancelled', 'cancelled']);
    expect(codeOf(await session.train(small, choicesWith()))).toBe('cancelled');
  });
});

describe.each([
  ['exits', 'process.exit(3);', 'worker-failed'],
  ['throws', 'throw new Error("broken");', 'worker-failed'],
  ['cannot allocate', 'new ArrayBuffer(2 ** 52);', 'out-of-memory'],
])('a worker that %s', (_, fault, code) => {
  it('fails the fit with a message, and the next one works', async () => {
    const session = openSession(faultyWorker("job === 'train' && input.C === 13", fault));
    await session.train(small, choicesWith());
    expect(codeOf(await session.refit(choicesWith({ C: 13 })))).toBe(code);
    expect(codeOf(await session.explain(0))).toBe('no-model');
    expect(valueOf(await session.refit(choicesWith())).table.rowCount).toBe(200);
  });

  it('in the pool fails the validation, and the next one works', async () => {
    const condition = "job === 'holdOut' && input.fold === 1 && input.choices.C === 13";
    const session = openSession(faultyWorker(condition, fault));
    await session.train(small, choicesWith());
    expect(codeOf(await session.validate({}, { C: 13 }))).toBe(code);
    expect(valueOf(await session.validate()).accuracy).toBeGreaterThan(0.85);
  });
});

it('reports a worker that cannot start', async () => {
  const session = openSession(join(scratchFolder(), 'missing.js'));
  expect(codeOf(await session.train(small, choicesWith()))).toBe('worker-failed');
});
