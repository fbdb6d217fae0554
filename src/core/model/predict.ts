import type { Design } from '../math/design';
import { allRows, featureCount } from '../math/design';
import { kernelScores } from '../math/kernel-scores';
import { linearScores } from '../math/linear-scores';
import type { Classifier, Model, Predictions } from './model';

/** These bound the memory of one slice of rows, and the time until it can be cancelled. */
const SCORES_PER_SLICE = 1 << 19;
const PRODUCTS_PER_SLICE = 1e9;
const FEWEST_ROWS_PER_SLICE = 64;

/** Sees each machine's z for the rows from `start` on. */
export type SliceVisitor = (scores: readonly Float64Array[], start: number) => void;

function classCountOf({ machines }: Classifier): number {
  return machines[machines.length - 1].classes[1] + 1;
}

/** z for the given rows: one array for each machine, or for each that `chosen` indexes. */
export function machineScores(
  classifier: Classifier,
  design: Design,
  rows: Int32Array,
  chosen?: readonly number[],
): Float64Array[] {
  const pick = <Machine>(machines: readonly Machine[]) =>
    chosen?.map((index) => machines[index]) ?? machines;
  return classifier.kind === 'linear'
    ? linearScores(design, rows, pick(classifier.machines))
    : kernelScores(design, rows, { ...classifier, machines: pick(classifier.machines) });
}

/** The result is parallel to `rows`. */
export function predict(
  classifier: Classifier,
  design: Design,
  rows: Int32Array = allRows(design.rowCount),
  onSlice?: SliceVisitor,
): Predictions {
  const classes = new Int32Array(rows.length);
  const scores = new Float64Array(rows.length);
  const step = rowsPerSlice(classifier);
  for (let start = 0; start < rows.length; start += step) {
    const slice = machineScores(classifier, design, rows.subarray(start, start + step));
    const into = { classes: classes.subarray(start), scores: scores.subarray(start) };
    if (slice.length === 1) takeSigns(slice[0], into);
    else vote(slice, classCountOf(classifier), into);
    onSlice?.(slice, start);
  }
  return { classes, scores };
}

function rowsPerSlice(classifier: Classifier): number {
  let rows = SCORES_PER_SLICE / classifier.machines.length;
  if (classifier.kind === 'kernel') {
    const { vectors } = classifier;
    const width = Math.min(featureCount(vectors), vectors.denseCount + 100) + 20;
    rows = Math.min(rows, PRODUCTS_PER_SLICE / (vectors.rowCount * width + 1));
  }
  return Math.max(FEWEST_ROWS_PER_SLICE, Math.floor(rows));
}

export function classOfScore(z: number): number {
  return z >= 0 ? 1 : 0;
}

/** Logistic regression on two classes does. An SVM's score is no probability. */
export function givesProbabilities({ choices, label }: Pick<Model, 'choices' | 'label'>): boolean {
  return choices.loss === 'logistic' && label.classes.length === 2;
}

/** Of class 1. */
export function probabilityOfScore(z: number): number {
  return 1 / (1 + Math.exp(-z));
}

function takeSigns(z: Float64Array, { classes, scores }: Predictions): void {
  scores.set(z);
  for (let i = 0; i < z.length; i++) classes[i] = classOfScore(z[i]);
}

/** The most votes win; then the largest sum of margins; then the later class, as z = 0 does. */
function vote(slice: readonly Float64Array[], classCount: number, into: Predictions): void {
  const count = slice[0].length;
  const perClass = (value: number) =>
    Array.from({ length: classCount }, () => new Float64Array(count).fill(value));
  const [votes, sums, smallest] = [perClass(0), perClass(0), perClass(Infinity)];
  for (let first = 0, machine = 0; first < classCount; first++) {
    for (let second = first + 1; second < classCount; second++, machine++) {
      const z = slice[machine];
      tally(z, 0, votes[first], sums[first], smallest[first]);
      tally(z, 1, votes[second], sums[second], smallest[second]);
    }
  }
  for (let i = 0; i < count; i++) {
    let best = 0;
    for (let k = 1; k < classCount; k++) {
      const lead = votes[k][i] - votes[best][i];
      if (lead > 0 || (lead === 0 && sums[k][i] >= sums[best][i])) best = k;
    }
    into.classes[i] = best;
    into.scores[i] = smallest[best][i];
  }
}

function tally(
  z: Float64Array,
  side: number,
  votes: Float64Array,
  sums: Float64Array,
  smallest: Float64Array,
): void {
  const sign = 2 * side - 1;
  for (let i = 0; i < z.length; i++) {
    const margin = sign * z[i];
    votes[i] += Number(classOfScore(z[i]) === side);
    sums[i] += margin;
    if (margin < smallest[i]) smallest[i] = margin;
  }
}
