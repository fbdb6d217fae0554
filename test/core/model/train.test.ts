import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { remediesFor } from '../../../src/core/evaluation/remedies';
import { carryOver } from '../../../src/core/model/carry-over';
import { fitPairs, totalsOf } from '../../../src/core/model/fit';
import { KERNEL_ROW_LIMIT } from '../../../src/core/model/limits';
import { prepare, train } from '../../../src/core/model/train';
import { clouds, csv, disc, taskOf, trainOn, valueOf } from '../../support/labelled-tables';

const near = (value) => expect.closeTo(value, 4);

describe('training', () => {
  it('sums J over the pairs of classes', () => {
    // Each pair is two points, d apart, with a hard margin: J = 2 / d².
    const { fit, predictions } = trainOn('x,y\n0,a\n2,b\n6,c\n', { scale: false, C: 100 });
    expect(fit.objective).toEqual(near(2 / 4 + 2 / 36 + 2 / 16));
    expect(fit).toMatchObject({ status: 'optimal', supportVectorCount: 3, loss: near(0) });
    expect([...predictions.classes]).toEqual([0, 1, 2]);
    expect([...predictions.scores]).toEqual([near(1), near(1), near(1)]);
  });

  it('predicts rows with no label, and learns nothing from them', () => {
    const without = trainOn('x,y\n-1,no\n1,yes\n');
    const withBlanks = trainOn('x,y\n-1,no\n500,\n1,yes\n-3,\n');
    expect(withBlanks.fit.objective).toBe(without.fit.objective);
    expect([...withBlanks.predictions.classes]).toEqual([0, 1, 1, 0]);
    expect(withBlanks.fit.trainingAccuracy).toBe(1);
  });

  it('balances classes as repeating the rare rows would', () => {
    const rows = clouds({ rows: 120, distance: 1 }).trim().split('\n').slice(1);
    const common = rows.filter((row) => row.endsWith(',0'));
    const rare = rows.filter((row) => row.endsWith(',1')).slice(0, 20);
    const table = (...parts) => ['a,b,y', ...parts.flat()].join('\n');
    // The weights are 80 / (2 × 60) and three times that.
    const balanced = trainOn(table(common, rare), { scale: false, balanced: true });
    const repeated = trainOn(table(common, rare, rare, rare), { scale: false, C: 2 / 3 });
    expect(balanced.fit.objective / repeated.fit.objective).toBeCloseTo(1, 5);
  });

  it('takes the default γ from the variance of all encoded values', () => {
    // The rows encode as (0, 1, 0) and (4, 0, 1): mean 1, variance 2.
    const text = `x,colour,y\n${'0,red,0\n4,blue,1\n'.repeat(10)}`;
    expect(trainOn(text, { kernel: 'rbf', scale: false }).fit.gamma).toBeCloseTo(1 / (3 * 2), 12);
    expect(trainOn(clouds(), { kernel: 'rbf' }).fit.gamma).toBeCloseTo(1 / 2, 12);
  });

  it.each(['rbf', 'poly'])('bends the boundary with the %s kernel', (kernel) => {
    const { fit } = trainOn(disc(), { kernel, C: 10, loss: 'logistic' });
    expect(fit.status).toBe('optimal');
    expect(fit.trainingAccuracy).toBeGreaterThan(0.96);
  });

  it('fits 100 classes, keeping only the support rows of each pair', () => {
    const { table, task, choices } = taskOf(clouds({ rows: 2000, classes: 100, distance: 12 }), {
      scale: false,
      columnKinds: [{ name: 'y', kind: 'category' }],
    });
    const { pairs } = fitPairs(valueOf(prepare(table, task, choices)), choices);
    expect(pairs).toHaveLength(4950);
    expect(pairs.filter(({ status }) => status !== 'optimal')).toEqual([]);
    expect(Math.max(...pairs.map(({ supportRows }) => supportRows.length))).toBeLessThan(10);
  });

  it('refuses a kernel past the row limit, and each remedy works', () => {
    const text = clouds({ rows: KERNEL_ROW_LIMIT + 2, distance: 10 });
    const { table, task, choices } = taskOf(text, { kernel: 'rbf' });
    const { problem } = train(table, task, choices);
    expect(problem).toMatchObject({
      code: 'kernel-row-limit',
      message: expect.stringContaining('100,000'),
    });
    const sets = remediesFor(problem).map(({ change }) =>
      valueOf(prepare(table, task, { ...choices, ...change })),
    );
    expect(sets.map(({ classRows }) => classRows.map((rows) => rows.length))).toEqual([
      [50_001, 50_001],
      [10_000, 10_000],
    ]);
  });

  it('keeps a rare class in a sample', () => {
    const text = csv('x,y', 1000, ({ normal }, i) => [normal(), i < 2 ? 'rare' : 'common']);
    const { table, task, choices } = taskOf(text, { kernel: 'rbf', sampleRows: 50 });
    const { classRows } = valueOf(prepare(table, task, choices));
    expect(classRows.map((rows) => rows.length)).toEqual([50, 2]);
  });
});

describe('starting from the last solution', () => {
  const setOf = (lines, change) => {
    const { table, task, choices } = taskOf(['a,b,y', ...lines].join('\n'), change);
    return { set: valueOf(prepare(table, task, choices)), choices };
  };
  const lines = clouds({ rows: 90, classes: 3, distance: 2 }).trim().split('\n').slice(1);

  it.each([
    [{ loss: 'hinge' }, 2e-6],
    [{ loss: 'logistic' }, 2e-6],
    [{ kernel: 'rbf' }, 2e-3],
  ])('reaches the optimum of a cold start after any edit, with %o', (method, tolerance) => {
    const before = setOf(lines, method);
    const earlier = fitPairs(before.set, before.choices);
    const added = fc.array(fc.constantFrom('0.5,0.5,0', '-2.5,1.5,2', '9.5,9.5,', ',1.5,1'));
    const costs = fc.constantFrom(0.01, 1, 30);
    fc.assert(
      fc.property(fc.nat(90), fc.nat(20), added, costs, (at, removed, rows, C) => {
        const { set, choices } = setOf(lines.toSpliced(at, removed, ...rows), { ...method, C });
        const warm = fitPairs(set, choices, carryOver(earlier, before.set, set));
        const ratio = totalsOf(warm).objective / totalsOf(fitPairs(set, choices)).objective;
        expect(warm.pairs.map(({ status }) => status)).toEqual(['optimal', 'optimal', 'optimal']);
        expect(Math.abs(ratio - 1)).toBeLessThan(tolerance);
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it('follows its rows when lines are deleted', () => {
    const edited = lines.toSpliced(10, 3);
    const before = setOf(lines, {});
    const earlier = fitPairs(before.set, before.choices);
    const moved = carryOver(earlier, before.set, setOf(edited, {}).set);
    const textsOf = ({ pairs }, texts) => [...pairs[0].supportRows].map((row) => texts[row]);
    expect(textsOf(moved, edited)).toEqual(
      textsOf(earlier, lines).filter((line) => edited.includes(line)),
    );
  });
});
