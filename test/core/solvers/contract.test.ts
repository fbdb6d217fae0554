import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { allRows, selectRows } from '../../../src/core/math/design';
import { solve } from '../../../src/core/solvers/solve';
import { generatedProblem } from '../../support/problems';
import { costsOf, expectSameModel, isKernel, provenFit, recompute } from './audit';

const METHODS = [
  { kind: 'hinge' },
  { kind: 'logistic' },
  { kind: 'rbf', gamma: 0.2 },
  { kind: 'poly', gamma: 0.1, degree: 3 },
];

const problem = generatedProblem({ rowCount: 150, levelCounts: [3, 8], words: 20 });
const costs = costsOf(problem, 2);

function onRows(rows) {
  return {
    design: selectRows(problem.design, rows),
    rows: allRows(rows.length),
    signs: Int8Array.from(rows, (row) => problem.signs[row]),
  };
}

describe.each(METHODS)('$kind', (method) => {
  const fit = () => provenFit(problem, method, { costs });

  it('proves the optimum of any small problem', () => {
    const shapes = fc.record({
      seed: fc.nat(),
      rowCount: fc.integer({ min: 2, max: 70 }),
      width: fc.integer({ min: 1, max: 9 }),
      noise: fc.constantFrom(0, 0.3, 3),
      cut: fc.constantFrom(0, 1.5),
      levelCounts: fc.array(fc.integer({ min: 1, max: 6 }), { maxLength: 2 }),
      words: fc.constantFrom(0, 15, 150),
    });
    const property = fc.property(shapes, fc.integer({ min: -4, max: 2 }), (shape, power) => {
      const generated = generatedProblem(shape);
      provenFit(generated, method, { costs: costsOf(generated, 10 ** power) });
    });
    fc.assert(property, { seed: 1, numRuns: 150 });
  });

  it('meets the optimality conditions', () => {
    const found = fit();
    recompute(problem, method, found).scores.forEach((z, i) => {
      const [margin, share] = [problem.signs[i] * z, found.alpha[i] / costs[i]];
      if (method.kind === 'logistic') expect(share).toBeCloseTo(1 / (1 + Math.exp(margin)), 3);
      else if (margin > 1.0011) expect(share).toBe(0);
      else if (margin < 0.9989) expect(share).toBeCloseTo(1, 4);
    });
  });

  it('flips the sign when the labels are swapped', () => {
    const swapped = solve({ ...problem, signs: problem.signs.map((sign) => -sign) }, method, {
      costs,
    });
    expectSameModel(method, fit(), swapped, (i) => -swapped.scores[i]);
  });

  it('does not depend on the order of the rows', () => {
    const reversed = solve(onRows(problem.rows.toReversed()), method, { costs });
    expectSameModel(method, fit(), reversed, (i) => reversed.scores.at(-1 - i));
  });

  it('treats a weight as that many repeated rows', () => {
    const repeated = onRows(Int32Array.from([...problem.rows, ...problem.rows.slice(0, 40)]));
    const weighted = provenFit(problem, method, {
      costs: costs.map((C, i) => (i < 40 ? 2 * C : C)),
    });
    expectSameModel(method, weighted, solve(repeated, method, { costs: costsOf(repeated, 2) }));
  });

  it('scores a row that costs nothing without learning from it', () => {
    const masked = provenFit(problem, method, { costs: costs.map((C, i) => (i < 100 ? C : 0)) });
    const fewer = onRows(allRows(100));
    expectSameModel(method, solve(fewer, method, { costs: costsOf(fewer, 2) }), masked);
    expect(masked.scores[149]).toBeCloseTo(recompute(problem, method, masked).scores[149], 3);
  });

  it.each([0.01, 1.5, 50])('ends in the same place when started from C = %d', (C) => {
    const start = solve(problem, method, { costs: costsOf(problem, C).fill(0, 0, 20) });
    expectSameModel(method, fit(), provenFit(problem, method, { costs, start }));
    const withoutScores = { ...start, ticket: undefined };
    expectSameModel(method, fit(), provenFit(problem, method, { costs, start: withoutScores }));
  });

  it('gives the very same numbers whatever ran before, and leaves its input alone', () => {
    const before = structuredClone({ problem, costs });
    const first = fit();
    solve(problem, method, { costs: costsOf(problem, 500), start: first });
    expect(fit()).toEqual(first);
    expect({ problem, costs }).toEqual(before);
  });

  it('reports bounds that close on its own', () => {
    const reports = [];
    const monitor = { stopRequested: () => false, report: (bounds) => reports.push(bounds) };
    const { trace, objective, lowerBound } = solve(problem, method, { costs, monitor });
    expect(reports.length).toBeGreaterThan(2);
    expect(trace.at(-1)).toEqual({ objective, lowerBound });
    trace.slice(1).forEach((bounds, k) => {
      expect(bounds.objective).toBeLessThanOrEqual(trace[k].objective);
      expect(bounds.lowerBound).toBeGreaterThanOrEqual(trace[k].lowerBound);
    });
  });

  it.each([0, 2])('never calls a fit optimal that was stopped at check %d', (checks) => {
    let asked = 0;
    const monitor = { stopRequested: () => asked++ >= checks, report() {} };
    const stopped = solve(problem, method, { costs, monitor });
    expect(stopped.status).toBe('cancelled');
    expect(stopped.objective).toBeCloseTo(
      recompute(problem, method, stopped).objective,
      isKernel(method) ? 2 : 6,
    );
    expect(stopped.lowerBound).toBeLessThanOrEqual(fit().objective);
  });
});
