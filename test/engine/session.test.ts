import { appendFileSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { LINEAR_COSTS } from '../../src/core/evaluation/search';
import {
  choicesWith,
  clouds,
  crossValidate,
  csv,
  disc,
  trainOn,
  valueOf,
} from '../support/labelled-tables';
import { scratchFolder } from '../support/scratch-folder';
import { openSession } from './open-session';

const text = clouds({ rows: 300, distance: 2 });
const objectiveOf = (outcome) => valueOf(outcome).fit.summary.objective;

describe('a session', () => {
  it('gives the same fit from text, bytes or a file', async () => {
    const path = join(scratchFolder({ 'a.csv': text }), 'a.csv');
    for (const source of [{ text }, { bytes: Buffer.from(text) }, { path }]) {
      const { fit } = valueOf(await openSession().train(source, choicesWith()));
      expect(fit.predictions).toEqual(trainOn(text).predictions);
    }
  });

  it('does not read the file again for another C', async () => {
    const path = join(scratchFolder({ 'a.csv': text }), 'a.csv');
    const session = openSession();
    const first = valueOf(await session.train({ path }, choicesWith()));
    const stages = new Set();
    const second = await session.refit(choicesWith({ C: 0.01 }), {
      onProgress: ({ stage }) => stages.add(stage),
    });
    expect([...stages]).toEqual(['fitting', 'predicting']);
    expect(valueOf(second).table).toBe(first.table);
    expect(objectiveOf(second) / trainOn(text, { C: 0.01 }).fit.objective).toBeCloseTo(1, 5);
  });

  it('follows any change of choices', async () => {
    const session = openSession();
    await session.train({ text }, choicesWith());
    for (const change of [
      { scale: false },
      { exclude: ['a'] },
      { kernel: 'rbf' },
      { kernel: 'rbf', sampleRows: 50 },
      { kernel: 'rbf', sampleRows: 50, seed: 3 },
      { kernel: 'poly', positive: '0' },
      { loss: 'logistic' },
      { label: 'a', threshold: 0 },
      { columnKinds: [{ name: 'b', kind: 'category' }] },
      {},
    ]) {
      const objective = objectiveOf(await session.refit(choicesWith(change)));
      expect(Math.abs(objective / trainOn(text, change).fit.objective - 1)).toBeLessThan(2e-3);
    }
  });

  it('keeps its model when new text or choices are refused', async () => {
    const session = openSession();
    await session.train({ text }, choicesWith());
    const saved = valueOf(await session.saveModel());
    for (const C of [0, -1, NaN, Infinity]) {
      expect((await session.refit(choicesWith({ C }))).problem.message).toMatch(/C must be/);
    }
    const oneClass = await session.train({ text: 'x,y\n1,1\n2,1\n' }, choicesWith());
    expect(oneClass.problem.code).toBe('one-class');
    expect(valueOf(await session.saveModel())).toBe(saved);
  });

  it('cross-validates on threads exactly as in one', async () => {
    const session = openSession();
    await session.train({ text }, choicesWith());
    expect((await session.roc([0, 1])).problem.code).toBe('no-folds');
    expect(valueOf(await session.validate()).heldOut).toEqual(crossValidate(text).heldOut);
    const roc = valueOf(await session.roc([0, 1]));

    const variant = valueOf(await session.validate({}, { loss: 'logistic' }));
    expect(variant.heldOut).toEqual(crossValidate(text, { loss: 'logistic' }).heldOut);
    expect(valueOf(await session.roc([0, 1]))).toEqual(roc);
  });

  it.each([3000, 9000])('fits a kernel to %d rows with helpers exactly as alone', async (rows) => {
    const table = clouds({ rows, distance: 2 });
    const session = openSession();
    // The second fit, at least, finds the helpers running. Scaling keeps it from starting warm.
    await session.train({ text: table }, choicesWith({ kernel: 'rbf', scale: false }));
    const { fit } = valueOf(await session.refit(choicesWith({ kernel: 'rbf', C: 10 })));
    const alone = trainOn(table, { kernel: 'rbf', C: 10 });
    expect(fit.summary).toEqual(alone.fit);
    expect(fit.predictions).toEqual(alone.predictions);
  });

  it('fits a line to many columns with helpers exactly as alone', async () => {
    const names = Array.from({ length: 310 }, (_, j) => `x${j}`);
    const wide = csv(`${names},y`, 1000, ({ normal }, i) => [...names.map(normal), i % 2]);
    const session = openSession();
    await session.train({ text: wide }, choicesWith({ scale: false }));
    const { fit } = valueOf(await session.refit(choicesWith()));
    expect(fit.summary).toEqual(trainOn(wide).fit);
  });

  it('reads a long table with readers exactly as alone', async () => {
    const long = csv('a,b,c,y', 120_000, ({ uniform }, i) => [
      uniform() + (i % 2),
      uniform(),
      i % 1000 === 999 ? 'NA' : uniform(),
      i % 2,
    ]);
    const session = openSession();
    // The second reading, at least, finds the readers running.
    await session.train({ text: long }, choicesWith({ scale: false }));
    const { fit } = valueOf(await session.train({ text: `${long}\n` }, choicesWith()));
    expect(fit.summary).toEqual(trainOn(long).fit);
  });

  it('cross-validates a large table one fold to a thread, with the same result', async () => {
    const names = Array.from({ length: 30 }, (_, j) => `x${j}`);
    const large = csv(`${names},y`, 150_000, ({ uniform }, i) => [
      ...names.map(() => Math.floor(9 * uniform()) + (i % 2)),
      i % 2,
    ]);
    const session = openSession();
    await session.train({ text: large }, choicesWith({ folds: 3 }));
    const { confusion } = valueOf(await session.validate());
    expect(confusion).toEqual(crossValidate(large, { folds: 3 }).confusion);
  });

  it('streams the path over C', async () => {
    const session = openSession();
    await session.train({ text }, choicesWith());
    const points = [];
    const best = valueOf(await session.path({ onPoint: (point) => points.push(point) }));
    expect(points.map(({ C }) => C)).toEqual(LINEAR_COSTS);
    expect(best.heldOutScore).toBe(Math.max(...points.map((point) => point.heldOutScore)));
  });

  it('tunes γ to a boundary that the default is too smooth for', async () => {
    const stripes = csv('a,b,y', 500, ({ uniform }) => {
      const a = 8 * uniform();
      return [a, uniform(), Math.floor(a) % 2];
    });
    const session = openSession();
    await session.train({ text: stripes }, choicesWith({ kernel: 'rbf' }));
    expect(valueOf(await session.validate()).accuracy).toBeLessThan(0.7);
    const { C, gamma } = valueOf(await session.tune());
    await session.refit(choicesWith({ kernel: 'rbf', C, gamma }));
    expect(valueOf(await session.validate()).accuracy).toBeGreaterThan(0.85);
  });

  it('suggests a kernel once it has held-out scores', async () => {
    const session = openSession();
    await session.train({ text: disc() }, choicesWith());
    const codes = async () => valueOf(await session.findings()).map(({ code }) => code);
    expect(await codes()).not.toContain('kernel-better');
    await session.validate();
    expect(await codes()).toContain('kernel-better');
  });

  it('predicts another table with a saved model, and explains its rows', async () => {
    const [trainer, other] = [openSession(), openSession()];
    const colours = `colour,y\n${'red,no\nblue,yes\n'.repeat(10)}`;
    await trainer.train({ text: colours }, choicesWith());
    const source = { text: 'y,colour\nyes,blue\nyes,red\n,green\n' };
    const report = valueOf(await other.predict(source, valueOf(await trainer.saveModel())));
    expect([...report.predictions.classes.slice(0, 2)]).toEqual([1, 0]);
    expect(report).toMatchObject({ rowCount: 3, labelledRowCount: 2, accuracy: 0.5 });
    const { unseenValues } = valueOf(await other.explain(2));
    expect(unseenValues).toEqual([{ column: 'colour', value: 'green' }]);
    expect((await other.explain(3)).problem.code).toBe('no-such-row');
  });

  it('plots while validation is under way', async () => {
    const session = openSession();
    const { fit } = valueOf(await session.train({ text }, choicesWith()));
    const validation = session.validate();
    const first = await Promise.race([validation, session.plot({})]);
    expect([...valueOf(first).predictions]).toEqual([...fit.predictions.classes]);
    expect((await validation).ok).toBe(true);
  });

  it('edits labels in the text that it trained on', async () => {
    const session = openSession();
    await session.train({ text: 'x,y\n-1.5,No\n1.5,Yes\n2.5,\n' }, choicesWith());
    const edits = valueOf(await session.labelEdits([{ row: 2, classIndex: 1 }]));
    expect(edits).toMatchObject([{ line: 4, start: 4, end: 4, text: 'Yes' }]);
  });

  it('writes no predictions against a file that has changed since', async () => {
    const folder = scratchFolder({ 'a.csv': text });
    const [path, output] = [join(folder, 'a.csv'), join(folder, 'out.csv')];
    const session = openSession();
    await session.train({ path }, choicesWith());
    valueOf(await session.writePredictions({ path: output, overwrite: false }));
    const written = readFileSync(output);
    expect(written.equals(valueOf(await session.predictedFile()))).toBe(true);

    appendFileSync(path, '1,2,0\n');
    const outcome = await session.writePredictions({ path: output, overwrite: true });
    expect(outcome.problem.code).toBe('file-changed');
    expect(readFileSync(output)).toEqual(written);
  });
});
