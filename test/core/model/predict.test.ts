import { describe, expect, it } from 'vitest';
import { denseDesign } from '../../../src/core/math/design';
import { explainer } from '../../../src/core/model/explain';
import { classPairs, pairIndex } from '../../../src/core/model/pairs';
import { predict } from '../../../src/core/model/predict';
import { clouds, trainOn } from '../../support/labelled-tables';

/** What a classifier says when its machines give these scores. */
function predictFrom(classCount, scores) {
  const machines = classPairs(classCount).map((classes, k) => ({
    classes,
    bias: scores[k],
    weights: Float64Array.of(0),
  }));
  const result = predict({ kind: 'linear', machines }, denseDesign(Float64Array.of(1), 1));
  return [result.classes[0], result.scores[0]];
}

describe('predicting', () => {
  it.each([
    ['z = 0 is class 1', 2, [0], [1, 0]],
    ['z just below 0 is class 0', 2, [-1e-300], [0, -1e-300]],
    ['votes outrank margins', 3, [-0.25, -0.5, 9], [0, 0.25]],
    ['a cycle goes to the largest sum of margins', 3, [3, -1, 0.5], [1, -0.5]],
    ['an even cycle goes to the last class', 3, [1, -1, 1], [2, -1]],
  ])('%s', (_, classCount, scores, expected) => {
    expect(predictFrom(classCount, scores)).toEqual(expected);
  });

  it('finds the machine of a pair', () => {
    classPairs(7).forEach(([a, b], index) => {
      expect([pairIndex(a, b, 7), pairIndex(b, a, 7)]).toEqual([index, index]);
    });
  });

  it.each(['linear', 'rbf'])('scores a row the same alone as in slices (%s)', (kernel) => {
    const { model, design } = trainOn(clouds({ rows: 3000, classes: 20, distance: 6 }), {
      kernel,
      columnKinds: [{ name: 'y', kind: 'category' }],
    });
    const starts = [];
    const all = predict(model.classifier, design, undefined, (_, start) => starts.push(start));
    expect(starts.length).toBeGreaterThan(1);
    for (const row of [0, starts[1] - 1, starts[1], 2999]) {
      const alone = predict(model.classifier, design, Int32Array.of(row));
      expect([alone.classes[0], alone.scores[0]]).toEqual([all.classes[row], all.scores[row]]);
    }
  });
});

describe('explaining a row', () => {
  const explainerOf = (trained) => explainer({ ...trained, rowClasses: trained.task.rowClasses });

  it('gives the cost and the pushes', () => {
    // w = 0.5, and b = 0 by symmetry.
    const explain = explainerOf(trainOn('x,y\n-1,no\n1,yes\n3,\n', { scale: false, C: 0.25 }));
    expect(explain(0)).toEqual({
      cost: expect.closeTo(0.5, 3),
      pushes: [{ feature: 'x', amount: expect.closeTo(-0.5, 3) }],
      unseenValues: [],
    });
    expect(explain(2).cost).toBeUndefined();
  });

  it.each([
    [2, {}],
    [4, {}],
    [2, { loss: 'logistic' }],
    [3, { kernel: 'rbf' }],
  ])('has costs that add up to A, for %i classes and %o', (classes, change) => {
    const trained = trainOn(clouds({ rows: 60, classes, distance: 2 }), change);
    const explain = explainerOf(trained);
    const total = [...trained.table.lines.keys()].reduce((sum, row) => sum + explain(row).cost, 0);
    expect(total / trained.fit.loss).toBeCloseTo(1, 4);
  });

  it('gives probabilities that add up to the positive rows, as a free bias demands', () => {
    const explain = explainerOf(trainOn(clouds({ rows: 61, distance: 1 }), { loss: 'logistic' }));
    const probabilities = Array.from({ length: 61 }, (_, row) => explain(row).probability);
    expect(probabilities.reduce((a, b) => a + b)).toBeCloseTo(30, 1);
  });
});
