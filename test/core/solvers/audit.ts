import { expect } from 'vitest';
import { solve } from '../../../src/core/solvers/solve';
import { dot, fullRow, kernelValue } from '../../support/problems';

export const isKernel = (method) => 'gamma' in method;
const gapOf = (method) => (isKernel(method) ? 1e-3 : 1e-6);
export const costsOf = (problem, C) => new Float64Array(problem.rows.length).fill(C);

const sum = (values) => values.reduce((total, value) => total + value, 0);
const entropy = (p) => (p > 0 && p < 1 ? -p * Math.log(p) - (1 - p) * Math.log1p(-p) : 0);

/** Both objectives of a fit, from the plain formulas and none of the solver's code. */
export function recompute({ design, rows, signs }, method, { alpha, costs, weights, bias }) {
  const points = Array.from(rows, (row) => fullRow(design, row));
  const beta = alpha.map((value, i) => value * signs[i]);
  const support = [...beta.keys()].filter((i) => beta[i] !== 0);
  let products, penalty, dualPenalty;
  if (isKernel(method)) {
    products = points.map((x) =>
      sum(support.map((j) => beta[j] * kernelValue(method, x, points[j]))),
    );
    penalty = dualPenalty = dot(beta, products) / 2;
  } else {
    products = points.map((x) => dot(x, weights));
    penalty = dot(weights, weights) / 2;
    // Σβ = 0, so measuring from the first row changes nothing but the rounding.
    const combined = weights.map((_, j) =>
      sum(support.map((i) => beta[i] * (points[i][j] - points[0][j]))),
    );
    dualPenalty = dot(combined, combined) / 2;
  }
  const scores = products.map((product) => product + bias);
  const logistic = method.kind === 'logistic';
  const cost = (m) =>
    logistic ? Math.max(-m, 0) + Math.log1p(Math.exp(-Math.abs(m))) : Math.max(0, 1 - m);
  const gain = logistic ? alpha.map((value, i) => costs[i] * entropy(value / costs[i])) : alpha;
  return {
    scores,
    objective: penalty + sum(scores.map((z, i) => costs[i] * cost(signs[i] * z))),
    lowerBound: sum(gain) - dualPenalty,
    imbalance: Math.abs(sum(beta)) / sum(alpha),
  };
}

/** Solves, and proves the fit optimal by weak duality. */
export function provenFit(problem, method, options) {
  const fit = solve(problem, method, options);
  const truth = recompute(problem, method, fit);
  const gap = gapOf(method);
  expect(fit.status).toBe('optimal');
  expect(fit.alpha.every((value, i) => value >= 0 && value <= options.costs[i] * (1 + 1e-12))).toBe(
    true,
  );
  expect(truth.imbalance).toBeLessThan(1e-9);
  expect(Math.abs(1 - truth.lowerBound / truth.objective)).toBeLessThanOrEqual(gap);
  expect(Math.abs(fit.objective / truth.objective - 1)).toBeLessThan(gap / 2);
  expect(Math.abs(fit.lowerBound / truth.lowerBound - 1)).toBeLessThan(gap / 2);
  return fit;
}

/** J is 1-strongly convex in w, so a gap bounds how far two fits' scores can lie apart. */
export function expectSameModel(method, fit, other, scoreOfOther = (i) => other.scores[i]) {
  expect(Math.abs(fit.objective / other.objective - 1)).toBeLessThanOrEqual(gapOf(method));
  const distance = (each) => Math.sqrt(2 * (each.objective - each.lowerBound));
  const tolerance = 10 * (distance(fit) + distance(other)) + (isKernel(method) ? 1e-4 : 1e-7);
  const largest = Math.max(...fit.scores.map((z, i) => Math.abs(z - scoreOfOther(i))));
  expect(largest).toBeLessThan(tolerance);
}
