import { describe, expect, it } from 'vitest';
import { MAX_CACHED_ROWS } from '../../../src/core/solvers/kernel/promising-rows';
import { solve } from '../../../src/core/solvers/solve';
import { generatedProblem, problemOf, randomNumbers } from '../../support/problems';
import { costsOf, provenFit } from './audit';

const inUnits = (unit) => (row) => row.map((value, j) => value * unit(j));

const spread = inUnits(() => 5);

const SHAPES = {
  'unscaled columns': { width: 8, reshape: inUnits((j) => 10 ** (j - 3)) },
  'separable rows': { noise: 0 },
  'separable rows in large units': { noise: 0, reshape: inUnits(() => 1e6) },
  'tiny units': { reshape: inUnits(() => 1e-6) },
  'a large offset': { reshape: (row) => row.map((value) => value + 1e6) },
  'duplicate and contradictory rows': { rowCount: 300, distinct: 12 },
  'collinear columns': { reshape: ([a, b, c]) => [a, b, c, a + b, 2 * a].map((x) => 1e3 * x) },
  'a rare class': { rowCount: 300, cut: 5, noise: 3 },
  'more columns than rows': { rowCount: 30, width: 300, reshape: inUnits((j) => 10 ** (j % 4)) },
  'wide and contradictory rows': { rowCount: 60, width: 200, distinct: 20 },
  'many category levels': { rowCount: 500, width: 2, levelCounts: [150, 20] },
  'too many columns to sample': { rowCount: 700, width: 40 },
  'sparse words': { rowCount: 400, width: 1, words: 900 },
};

/** These are solved on a sample, then on the rows near the margin. */
const TALL_SHAPES = {
  'tall rows': {},
  'tall separable rows': { noise: 0 },
  'tall duplicates': { distinct: 25 },
  'a tall, rare class': { cut: 5, noise: 2 },
  'tall, heavy tails': { reshape: (row) => row.map((value) => value ** 5) },
  'tall categories': { levelCounts: [4] },
};

describe.each([{ kind: 'hinge' }, { kind: 'logistic' }])('$kind', (method) => {
  const shapes = [
    ...Object.entries(SHAPES),
    ...Object.entries(TALL_SHAPES).map(([name, shape]) => [name, { rowCount: 8000, ...shape }]),
  ];
  it.each(shapes)('holds for %s from C = 1e-6 to 1e6, cold and warm', (_, shape) => {
    const problem = generatedProblem(shape);
    let start;
    for (const C of [1e-6, 1e-3, 1, 1e3, 1e6]) {
      provenFit(problem, method, { costs: costsOf(problem, C) });
      start = provenFit(problem, method, { costs: costsOf(problem, C), start });
    }
  });
});

it.each([
  { seed: 277, rowCount: 400, width: 35, noise: 1, cut: 1.5, distinct: 15, levelCounts: [4] },
  { seed: 253, rowCount: 3000, width: 70, noise: 1, distinct: 15, levelCounts: [120, 6] },
])('the hinge holds for $rowCount contradictory rows in large units, with categories', (shape) => {
  const problem = generatedProblem({ ...shape, reshape: inUnits(() => 1e4) });
  provenFit(problem, { kind: 'hinge' }, { costs: costsOf(problem, 1000) });
});

describe('the Gaussian kernel', () => {
  it.each(Object.entries(SHAPES))('is certified for the true kernel on %s', (_, shape) => {
    const problem = generatedProblem(shape);
    for (const C of [1e-3, 1, 100])
      provenFit(problem, { kind: 'rbf', gamma: 0.25 }, { costs: costsOf(problem, C) });
  });

  it('is certified where a large C magnifies single-precision rounding', () => {
    const problem = generatedProblem({ rowCount: 300, width: 5 });
    provenFit(problem, { kind: 'rbf', gamma: 0.1 }, { costs: costsOf(problem, 1e6) });
  });

  it.each([0.5, 5, 500])('is certified along C when narrow, at γ = %d', (gamma) => {
    const problem = generatedProblem({
      rowCount: 600,
      width: 2,
      levelCounts: [2],
      reshape: spread,
    });
    let start;
    for (const C of [0.1, 1, 10, 100, 1e4]) {
      start = provenFit(problem, { kind: 'rbf', gamma }, { costs: costsOf(problem, C), start });
    }
  });

  it('is certified on more rows than it caches', () => {
    const problem = generatedProblem({
      rowCount: MAX_CACHED_ROWS + 800,
      width: 3,
      noise: 0.15,
      levelCounts: [3],
    });
    const method = { kind: 'rbf', gamma: 0.3 };
    const start = provenFit(problem, method, { costs: costsOf(problem, 1) });
    provenFit(problem, method, { costs: costsOf(problem, 30).fill(0, 0, 1000), start });
  });

  it.each([5, 30])('is certified on a tight, noisy cluster %d widths from the rest', (offset) => {
    const { normal, uniform } = randomNumbers(offset);
    const points = Array.from({ length: 700 }, (_, i) =>
      [0, 1, 2].map(() => (i % 20 ? 8 * normal() : offset + 0.3 * normal())),
    );
    const labels = points.map(([x], i) => Number(i % 20 ? x > 0 : uniform() < 0.5));
    const problem = problemOf(points, labels);
    provenFit(problem, { kind: 'rbf', gamma: 1 }, { costs: costsOf(problem, 1e4) });
  });

  it('matches two points solved by hand', () => {
    // With k = K(a, b), both α are 1/(1 − k), and so is J.
    const problem = problemOf([[0], [1]], [0, 1]);
    const fit = solve(problem, { kind: 'rbf', gamma: 1 }, { costs: costsOf(problem, 10) });
    expect(fit.objective).toBeCloseTo(1 / (1 - Math.exp(-1)), 3);
    expect(fit.bias).toBeCloseTo(0, 4);
  });
});

it.each([{ kind: 'hinge' }, { kind: 'rbf', gamma: 0.25 }])('$kind takes rounded rows', (method) => {
  const { design, ...rest } = generatedProblem({ rowCount: 1500, width: 12 });
  const problem = { ...rest, design: { ...design, dense: Float32Array.from(design.dense) } };
  provenFit(problem, method, { costs: costsOf(problem, 1) });
});

it('takes the middle of an interval of optimal biases', () => {
  // Both rows are inside the margin, so w = C·(5 − 1) and any b in [−1 − w, 1 − 5w] is optimal.
  const problem = problemOf([[1], [5]], [0, 1]);
  const fit = solve(problem, { kind: 'hinge' }, { costs: costsOf(problem, 0.01) });
  expect(fit.weights[0]).toBeCloseTo(0.04, 5);
  expect(fit.bias).toBeCloseTo(-0.12, 4);
});
