import type { ModelChoices } from '../choices';
import { featureCount } from '../math/design';
import type { BinaryFit, BinaryProblem, Method, Monitor, WarmStart } from '../solvers/problem';
import { solve } from '../solvers/solve';
import type { ClassPair } from './pairs';
import type { TrainingSet } from './training-set';

/** One machine and its certificate. Of the rows, it keeps only those with α > 0. */
export interface PairFit extends Omit<BinaryFit, 'alpha' | 'costs' | 'scores' | 'gap'> {
  readonly classes: ClassPair;
  /** Table rows, ascending. */
  readonly supportRows: Int32Array;
  /** αᵢ·sᵢ, parallel to `supportRows`. */
  readonly coefficients: Float64Array;
  /** The cost of a row of each of the two classes. */
  readonly classCosts: readonly [number, number];
}

export interface PairOptions {
  readonly method: Method;
  /** C times the weight of each class; 0 for a class with no rows to learn from. */
  readonly classCosts: readonly number[];
  /** Rows that are scored but not learned from. */
  readonly isHeldOut?: (row: number) => boolean;
  readonly start?: PairFit;
  readonly monitor?: Monitor;
}

/** A kernel always takes the hinge loss. */
export function methodOf(set: TrainingSet, choices: ModelChoices): Method {
  if (choices.kernel === 'linear') return { kind: choices.loss };
  const gamma = choices.gamma ?? set.defaultGamma;
  return choices.kernel === 'rbf'
    ? { kind: 'rbf', gamma }
    : { kind: 'poly', gamma, degree: choices.degree };
}

/** `scores` is z for each of the rows of `set.problem(classes)`. */
export function fitPair(
  set: TrainingSet,
  classes: ClassPair,
  { method, classCosts: allCosts, isHeldOut, start, monitor }: PairOptions,
): { readonly fit: PairFit; readonly scores: Float64Array } {
  const problem = set.problem(classes);
  const { rows, signs } = problem;
  const classCosts = [allCosts[classes[0]], allCosts[classes[1]]] as const;
  const costs = rowCosts(signs, classCosts, isHeldOut && ((i) => isHeldOut(rows[i])));
  const weightCount = 'gamma' in method ? 0 : featureCount(set.design);
  const solved = classCosts.includes(0)
    ? constantFit(classCosts[1] > 0 ? 1 : -1, weightCount, costs)
    : solve(problem, method, {
        costs,
        monitor,
        start: start?.weights.length === weightCount ? warmStart(problem, start) : undefined,
      });
  const { status, objective, lowerBound, penalty, bias, weights, ticket, trace, scores } = solved;
  const certificate = { status, objective, lowerBound, penalty, trace };
  const support = supportOf(problem, solved.alpha);
  return {
    fit: { ...certificate, ...support, classes, classCosts, bias, weights, ticket },
    scores,
  };
}

function rowCosts(
  signs: Int8Array,
  classCosts: PairFit['classCosts'],
  isHeldOut?: (position: number) => boolean,
): Float64Array {
  const costs = new Float64Array(signs.length);
  const bySign = Float64Array.of(classCosts[0], 0, classCosts[1]);
  for (let i = 0; i < signs.length; i++) if (!isHeldOut?.(i)) costs[i] = bySign[signs[i] + 1];
  return costs;
}

/** A fold can lack a rare class. The optimum is then to answer with the other class. */
function constantFit(bias: number, weightCount: number, costs: Float64Array): BinaryFit {
  const bounds = { objective: 0, lowerBound: 0 };
  return {
    ...bounds,
    status: 'optimal',
    gap: 0,
    penalty: 0,
    bias,
    weights: new Float64Array(weightCount),
    alpha: new Float64Array(costs.length),
    costs,
    scores: new Float64Array(costs.length).fill(bias),
    trace: [bounds],
  };
}

function supportOf({ rows, signs }: BinaryProblem, alpha: Float64Array) {
  let count = 0;
  for (let i = 0; i < alpha.length; i++) count += Number(alpha[i] > 0);
  const supportRows = new Int32Array(count);
  const coefficients = new Float64Array(count);
  for (let i = 0, k = 0; k < count; i++) {
    supportRows[k] = rows[i];
    coefficients[k] = alpha[i] * signs[i];
    k += Number(alpha[i] > 0);
  }
  return { supportRows, coefficients };
}

/** A row that is new to the problem, or has changed class, starts from α = 0. */
function warmStart({ rows, signs }: BinaryProblem, earlier: PairFit): WarmStart {
  const { supportRows, coefficients, weights, bias, ticket } = earlier;
  const alpha = new Float64Array(rows.length);
  for (let i = 0, k = 0; i < rows.length && k < supportRows.length;) {
    if (supportRows[k] < rows[i]) k++;
    else if (supportRows[k] > rows[i]) i++;
    else alpha[i] = Math.max(0, coefficients[k++] * signs[i++]);
  }
  return { alpha, costs: rowCosts(signs, earlier.classCosts), weights, bias, ticket };
}
