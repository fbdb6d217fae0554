import fc from 'fast-check';
import { expect, it } from 'vitest';
import { allRows, featureCount, selectRows } from '../../../src/core/math/design';
import { kernelScores } from '../../../src/core/math/kernel-scores';
import { linearScores } from '../../../src/core/math/linear-scores';
import { dot, fullRow, generatedProblem, kernelValue, randomNumbers } from '../../support/problems';

const shapes = fc.record({
  seed: fc.nat(),
  rowCount: fc.integer({ min: 2, max: 90 }),
  width: fc.integer({ min: 1, max: 19 }),
  levelCounts: fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 3 }),
  words: fc.constantFrom(0, 25),
});

/** Compares scores with a formula, and checks that scoring a row alone gives the same bits. */
function expectScores(design, score, formula, tolerance) {
  const [scores] = score(allRows(design.rowCount));
  scores.forEach((z, row) => {
    const expected = formula(fullRow(design, row));
    expect(Math.abs(z - expected)).toBeLessThan(tolerance * (1 + Math.abs(expected)));
  });
  expect(score(Int32Array.of(design.rowCount - 1))[0][0]).toBe(scores.at(-1));
}

it('linear scores are θᵀx', () => {
  const property = fc.property(shapes, (shape) => {
    const { design } = generatedProblem(shape);
    const weights = Float64Array.from({ length: featureCount(design) }, randomNumbers(2).normal);
    const score = (rows) => linearScores(design, rows, [{ weights, bias: 3 }]);
    expectScores(design, score, (x) => 3 + dot(x, weights), 1e-13);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

it.each([
  ['Gaussian', { kind: 'rbf', gamma: 0.1 }, (x) => x, 1e-5],
  ['Gaussian far from the origin', { kind: 'rbf', gamma: 0.1 }, (x) => x + 1e9, 1e-5],
  [
    'Gaussian in distant clusters',
    { kind: 'rbf', gamma: 0.1 },
    (x) => x + 1e5 * Math.sign(x),
    1e-4,
  ],
  ['polynomial', { kind: 'poly', gamma: 0.1, degree: 4 }, (x) => x, 1e-11],
])('kernel scores follow the formula: %s', (_, kernel, move, tolerance) => {
  const property = fc.property(shapes, (shape) => {
    const { design } = generatedProblem({ ...shape, reshape: (row) => row.map(move) });
    const vectorRows = allRows(Math.ceil(design.rowCount / 2));
    const coefficients = Float64Array.from(vectorRows, randomNumbers(2).normal);
    const machines = [{ vectorRows, coefficients, bias: 3 }];
    const vectors = selectRows(design, vectorRows);
    const formula = (x) =>
      3 +
      dot(
        coefficients,
        Array.from(vectorRows, (row) => kernelValue(kernel, x, fullRow(design, row))),
      );
    expectScores(
      design,
      (rows) => kernelScores(design, rows, { kernel, vectors, machines }),
      formula,
      tolerance,
    );
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});
