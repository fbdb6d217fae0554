import { describe, expect, it } from 'vitest';
import { FoldFitter } from '../../../src/core/evaluation/fold-fitter';
import { KernelSearch } from '../../../src/core/evaluation/kernel-search';
import { NO_FOLD, planSearch, SearchTally } from '../../../src/core/evaluation/search';
import {
  choicesWith,
  clouds,
  crossValidate,
  datasetOf,
  trainOn,
} from '../../support/labelled-tables';

/** Runs each chain in a searcher of its own, as separate threads would. */
function search(text, change, groupCount) {
  const dataset = datasetOf(text, change);
  const { choices, folds } = dataset;
  const tally = new SearchTally(folds.count);
  return planSearch(choices, [choices.gamma], folds.count, groupCount).flatMap((chain) => {
    const searcher = new (choices.kernel === 'linear' ? FoldFitter : KernelSearch)(dataset);
    return chain.flatMap((cell) => tally.add(cell, searcher.search(cell)) ?? []);
  });
}

describe.each([
  [2, { kernel: 'linear' }, 2e-6],
  [3, { kernel: 'linear', balanced: true }, 2e-6],
  [2, { kernel: 'rbf', gamma: 0.3, scale: false }, 2e-3],
  [3, { kernel: 'rbf', gamma: 0.3, scale: false, balanced: true }, 2e-3],
])('a search on %i classes with %o', (classes, change, tolerance) => {
  const text = clouds({ rows: 200, classes, distance: 2 });

  it('gives the same points on any number of threads', () => {
    const alone = search(text, change, 1);
    expect(alone.length).toBeGreaterThan(5);
    for (const threads of [2, 4, Infinity]) expect(search(text, change, threads)).toEqual(alone);
  });

  it('agrees with fitting and validating each C from nothing', () => {
    for (const { C, objective, heldOutScore } of search(text, change, 2)) {
      const { fit } = trainOn(text, { ...change, C });
      expect(Math.abs(objective / fit.objective - 1)).toBeLessThan(tolerance);
      const { accuracy, balancedAccuracy } = crossValidate(text, { ...change, C });
      // Within the gap, a row on the boundary can fall either way.
      const difference = heldOutScore - (change.balanced ? balancedAccuracy : accuracy);
      expect(Math.abs(difference)).toBeLessThan(1.5 / 200);
    }
  });
});

it('prefers the smaller C on a tie, then the smaller γ', () => {
  const tally = new SearchTally(1);
  for (const [C, gamma, errors] of [
    [10, 0.1, 1],
    [1, 4, 1],
    [1, 2, 1],
    [0.1, 1, 2],
  ]) {
    const confusion = [
      [5 - errors, errors],
      [0, 5],
    ];
    const cell = { choices: choicesWith({ C, gamma }), folds: [0, NO_FOLD], warm: false };
    tally.add(cell, { confusion, whole: { objective: 1, penalty: 1 } });
  }
  expect(tally.best()).toEqual({ C: 1, gamma: 2, heldOutScore: 0.9 });
});
