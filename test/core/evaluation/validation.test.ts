import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { assignFolds } from '../../../src/core/evaluation/folds';
import { qualityOf } from '../../../src/core/evaluation/quality';
import { rocOf } from '../../../src/core/evaluation/roc';
import { heldOutRoc } from '../../../src/core/evaluation/validation';
import {
  clouds,
  crossValidate,
  csv,
  datasetOf,
  taskOf,
  trainOn,
} from '../../support/labelled-tables';

const linesOf = (text) => text.trim().split('\n').slice(1);
const textOf = (lines) => ['a,b,y', ...lines].join('\n');
const noise = (rows) =>
  csv('a,b,y', rows, ({ normal, uniform }) => [normal(), normal(), Number(uniform() < 0.5)]);

describe('folds', () => {
  it('spread every class evenly', () => {
    const sizes = fc.integer({ min: 20, max: 200 });
    const counts = fc.integer({ min: 2, max: 6 });
    fc.assert(
      fc.property(sizes, counts, counts, fc.nat(), (rows, classes, folds, seed) => {
        const dataset = datasetOf(clouds({ rows, classes }), { folds, seed });
        for (let k = 0; k < classes; k++) {
          const loads = new Array(folds).fill(0);
          dataset.task.rowClasses.forEach((own, row) => {
            if (own === k) loads[dataset.folds.ofRow[row]]++;
          });
          expect(Math.max(...loads) - Math.min(...loads)).toBeLessThanOrEqual(1);
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  it('depend on the seed, and not on the order of the rows', () => {
    const lines = linesOf(clouds());
    const foldsOf = (rows, seed) => [...datasetOf(textOf(rows), { seed }).folds.ofRow];
    expect(foldsOf(lines.toReversed(), 0).reverse()).toEqual(foldsOf(lines, 0));
    expect(foldsOf(lines, 1)).not.toEqual(foldsOf(lines, 0));
  });

  it('keep copies together, so that memorising them scores no better than chance', () => {
    const lines = linesOf(noise(150));
    const text = textOf([...lines, ...lines, ...lines]);
    const { dataset, accuracy } = crossValidate(text, { kernel: 'rbf', gamma: 1000, C: 100 });
    expect(dataset.folds.ofRow.slice(300)).toEqual(dataset.folds.ofRow.slice(0, 150));
    expect(accuracy).toBeLessThan(0.62);
  });

  it('divide rows that are equal only because the columns have few values', () => {
    const text = csv('colour,y', 200, (_, i) => [i % 2 ? 'red' : 'blue', i % 2]);
    expect(crossValidate(text).accuracy).toBe(1);
  });

  it('are refused when no fold could learn two classes', () => {
    const { table, task, choices } = taskOf('x,y\n1.5,0\n2.5,0\n7.5,1\n');
    expect(assignFolds(table, task, choices).problem.code).toBe('too-few-rows');
  });
});

describe('cross-validation', () => {
  it('scores a row as a model would that never saw its fold, preprocessing included', () => {
    const lines = [...linesOf(clouds({ rows: 60 })), '900,,1', ',-700,0'];
    const { dataset, heldOut } = crossValidate(textOf(lines));
    for (let fold = 0; fold < 5; fold++) {
      const inFold = (row) => dataset.folds.ofRow[row] === fold;
      const hidden = lines.map((line, row) => (inFold(row) ? line.replace(/\d$/, '') : line));
      const { scores } = trainOn(textOf(hidden)).predictions;
      const ofFold = (all) => all.filter((_, row) => inFold(row));
      expect(ofFold(heldOut.scores)).toEqual(ofFold(scores));
    }
  });

  it('comes near the best possible accuracy', () => {
    // Centres 2 apart leave Φ(1) = 0.841.
    const { accuracy } = crossValidate(clouds({ rows: 4000, distance: 2 }));
    expect(Math.abs(accuracy - 0.841)).toBeLessThan(0.02);
  });

  it('falls to chance on random labels, which the training accuracy hides', () => {
    const names = Array.from({ length: 150 }, (_, j) => `x${j}`);
    const text = csv(`${names},y`, 200, ({ normal }, i) => [...names.map(normal), i % 2]);
    expect(trainOn(text).fit.trainingAccuracy).toBeGreaterThan(0.99);
    expect(Math.abs(crossValidate(text).accuracy - 0.5)).toBeLessThan(0.11);
  });

  it.each(['linear', 'rbf'])('copes with a class of one row, and says so (%s)', (kernel) => {
    const text = `${clouds({ rows: 60, distance: 12 })}40,40,7\n1,1,\n`;
    const { recall, notices, suspects, heldOut } = crossValidate(text, { kernel });
    expect(recall).toEqual([1, 1, 0]);
    expect(notices).toEqual([{ code: 'rare-class', message: expect.stringContaining('"7"') }]);
    expect(suspects).toEqual([]);
    expect([heldOut.classes[61], heldOut.scores[61]]).toEqual([-1, NaN]);
  });

  it.each([2, 4])('ranks changed labels first, among %i classes', (classes) => {
    const changed = [3, 50, 121, 160, 299];
    const lines = linesOf(clouds({ rows: 300, classes, distance: 6 })).map((line, row) =>
      changed.includes(row) ? line.replace(/\d$/, (k) => (+k + classes / 2) % classes) : line,
    );
    const { suspects } = crossValidate(textOf(lines));
    expect(suspects.slice(0, 5).sort((a, b) => a - b)).toEqual(changed);
  });

  it('keeps the 100 worst of many suspects', () => {
    const { suspects, heldOut, dataset } = crossValidate(clouds({ rows: 6000, distance: 1 }));
    const margin = (row) =>
      Math.fround(heldOut.scores[row]) * (2 * dataset.task.rowClasses[row] - 1);
    const ranked = [...heldOut.scores.keys()].sort((a, b) => margin(a) - margin(b));
    expect(suspects).toEqual(ranked.slice(0, 100));
  });
});

describe('figures', () => {
  it('follow from the confusion matrix', () => {
    const confusion = [
      [6, 2, 0],
      [1, 3, 0],
      [3, 0, 0],
    ];
    expect(qualityOf(confusion)).toEqual({
      confusion,
      accuracy: 9 / 15,
      baseline: 8 / 15,
      balancedAccuracy: 0.5,
      precision: [0.6, 0.6, null],
      recall: [0.75, 0.75, 0],
    });
  });

  it('give an AUC equal to the share of pairs in the right order, ties counting half', () => {
    const scores = fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 1, maxLength: 40 });
    fc.assert(
      fc.property(scores, scores, (negatives, positives) => {
        const wins = positives.flatMap((p) => negatives.map((n) => (Math.sign(p - n) + 1) / 2));
        const roc = rocOf([0, 1], Float32Array.from(negatives), Float32Array.from(positives));
        expect(roc.auc).toBeCloseTo(wins.reduce((a, b) => a + b) / wins.length, 12);
        expect([roc.falsePositiveRates.at(-1), roc.truePositiveRates.at(-1)]).toEqual([1, 1]);
      }),
      { seed: 1 },
    );
  });

  it('give the ROC of any pair of classes, in either order', () => {
    // Centres 2 apart give an AUC of Φ(√2) = 0.921.
    const { dataset, results } = crossValidate(clouds({ rows: 3000, classes: 3, distance: 2 }));
    const { auc } = heldOutRoc(dataset, results, [0, 2]);
    expect(Math.abs(auc - 0.921)).toBeLessThan(0.02);
    expect(heldOutRoc(dataset, results, [2, 0]).auc).toBeCloseTo(auc, 12);
  });
});
