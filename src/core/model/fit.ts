import type { ModelChoices } from '../choices';
import { allRows, selectRows } from '../math/design';
import type { Bounds, Method, Monitor } from '../solvers/problem';
import { classWeights, keepRows } from './class-rows';
import type { PairFit } from './fit-pair';
import { fitPair, methodOf } from './fit-pair';
import type { Classifier } from './model';
import { classPairs } from './pairs';
import type { TrainingSet } from './training-set';

/** One-vs-one: a fit for each pair of classes. */
export interface Solution {
  readonly method: Method;
  readonly pairs: readonly PairFit[];
}

export interface FitMonitor extends Monitor {
  /** Throws once a stop is requested, to unwind the work. */
  checkpoint(): void;
  /** The bounds that follow are those of the pair with this index. */
  startPair?(index: number, pairCount: number): void;
}

/** `start` changes the time, not the optimum. */
export function fitPairs(
  set: TrainingSet,
  choices: ModelChoices,
  start?: Solution,
  monitor?: FitMonitor,
): Solution {
  const method = methodOf(set, choices);
  const classCosts = costsOfClasses(
    set.classRows.map((rows) => rows.length),
    choices,
  );
  const earlier = start?.method.kind === method.kind ? start.pairs : [];
  const pairs: PairFit[] = [];
  const wanted = classPairs(classCosts.length);
  for (const [index, classes] of wanted.entries()) {
    monitor?.startPair?.(index, wanted.length);
    const { fit } = fitPair(set, classes, { method, classCosts, monitor, start: earlier[index] });
    monitor?.checkpoint();
    pairs.push(fit);
  }
  return { method, pairs };
}

export function costsOfClasses(sizes: readonly number[], { C, balanced }: ModelChoices): number[] {
  return classWeights(sizes, balanced).map((weight, k) => (sizes[k] > 0 ? C * weight : 0));
}

/** 1 for each table row that is a support vector of any pair. Logistic regression has none. */
export function supportVectorsOf(set: TrainingSet, { method, pairs }: Solution): Uint8Array {
  const flags = new Uint8Array(set.design.rowCount);
  if (method.kind === 'logistic') return flags;
  for (const { supportRows } of pairs) {
    for (let i = 0; i < supportRows.length; i++) flags[supportRows[i]] = 1;
  }
  return flags;
}

export function classifierOf(set: TrainingSet, solution: Solution): Classifier {
  const { method, pairs } = solution;
  if (!('gamma' in method)) {
    const machines = pairs.map(({ classes, bias, weights }) => ({ classes, bias, weights }));
    return { kind: 'linear', machines };
  }
  const flags = supportVectorsOf(set, solution);
  const rows = keepRows(allRows(flags.length), (row) => flags[row] === 1);
  const vectorOfRow = new Int32Array(flags.length);
  rows.forEach((row, vector) => (vectorOfRow[row] = vector));
  return {
    kind: 'kernel',
    kernel: method,
    vectors: selectRows(set.design, rows),
    machines: pairs.map(({ classes, bias, supportRows, coefficients }) => ({
      classes,
      bias,
      coefficients,
      vectorRows: supportRows.map((row) => vectorOfRow[row]),
    })),
  };
}

export function sumBounds(parts: readonly Bounds[]): Bounds {
  return {
    objective: parts.reduce((sum, part) => sum + part.objective, 0),
    lowerBound: parts.reduce((sum, part) => sum + part.lowerBound, 0),
  };
}

/** J, its lower bound and B, summed over the pairs. */
export function totalsOf({ pairs }: Solution): Bounds & { readonly penalty: number } {
  return { ...sumBounds(pairs), penalty: pairs.reduce((sum, pair) => sum + pair.penalty, 0) };
}
