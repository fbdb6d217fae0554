import type { ModelChoices } from '../choices';
import { checkUnscaled } from '../features/number-encoding';
import type { Task } from '../features/task';
import { featureCount } from '../math/design';
import type { Outcome } from '../outcome';
import { accept } from '../outcome';
import { relativeGap } from '../solvers/bounds';
import type { Bounds } from '../solvers/problem';
import type { Table } from '../table/table';
import { labelledRows, stratifiedSample } from './class-rows';
import type { Solution } from './fit';
import { classifierOf, fitPairs, sumBounds, supportVectorsOf, totalsOf } from './fit';
import { checkKernelRows, checkWeights } from './limits';
import type { Model, Trained } from './model';
import type { SliceVisitor } from './predict';
import { predict } from './predict';
import { hashRows, shuffleRows } from './row-order';
import { TrainingSet } from './training-set';

/** The three steps in one: `prepare`, `fitPairs` and `conclude`. */
export function train(table: Table, task: Task, choices: ModelChoices): Outcome<Trained> {
  const set = prepare(table, task, choices);
  return set.ok ? accept(conclude(set.value, choices, fitPairs(set.value, choices))) : set;
}

/** How many rows a fit learns from at most. */
export function sampleSizeOf({ kernel, sampleRows }: ModelChoices): number {
  return kernel === 'linear' ? Infinity : (sampleRows ?? Infinity);
}

/** Whether a training set made for one serves the other. */
export function sameEncoding(a: ModelChoices, b: ModelChoices): boolean {
  const size = sampleSizeOf(a);
  return (
    a.scale === b.scale && size === sampleSizeOf(b) && (size === Infinity || a.seed === b.seed)
  );
}

export function trainingRows(table: Table, task: Task, choices: ModelChoices): Int32Array {
  const rows = labelledRows(task);
  const size = sampleSizeOf(choices);
  if (rows.length <= size) return rows;
  return stratifiedSample(task, shuffleRows(rows, hashRows(table, task, choices.seed)), size);
}

/** Checks the limits and encodes the table, unless `reusable` has done so for these choices. */
export function prepare(
  table: Table,
  task: Task,
  choices: ModelChoices,
  reusable?: TrainingSet,
): Outcome<TrainingSet> {
  const rows = reusable?.rows ?? trainingRows(table, task, choices);
  const refusal =
    checkKernelRows(Math.min(rows.length, sampleSizeOf(choices)), choices) ??
    (choices.scale || reusable ? undefined : checkUnscaled(table, task.featureColumns));
  if (refusal) return refusal;
  const set = reusable ?? new TrainingSet(table, task, rows, choices.scale);
  return checkWeights(task.label.classes.length, featureCount(set.design), choices) ?? accept(set);
}

/** Makes the model of a solution and predicts every row with it. */
export function conclude(
  set: TrainingSet,
  choices: ModelChoices,
  solution: Solution,
  onSlice?: SliceVisitor,
): Trained {
  const { table, task, design, encoder } = set;
  const classifier = classifierOf(set, solution);
  const model: Model = {
    label: task.label,
    dialect: table.dialect,
    choices: modelChoicesOf(choices),
    encoder,
    classifier,
  };
  const predictions = predict(classifier, design, undefined, onSlice);
  const supportVectors = supportVectorsOf(set, solution);
  const totals = totalsOf(solution);
  const [firstClass] = predictions.classes;
  const fit: Trained['fit'] = {
    ...totals,
    status: solution.pairs.find((pair) => pair.status !== 'optimal')?.status ?? 'optimal',
    gap: relativeGap(totals),
    C: choices.C,
    loss: Math.max(0, totals.objective - totals.penalty) / choices.C,
    gamma: classifier.kind === 'kernel' ? classifier.kernel.gamma : undefined,
    supportVectorCount: supportVectors.reduce((sum, flag) => sum + flag, 0),
    trainingAccuracy: agreement(task.rowClasses, predictions.classes).accuracy!,
    onlyClass: predictions.classes.every((k) => k === firstClass) ? firstClass : undefined,
    trace: sumTraces(solution),
  };
  return { table, task, design, model, fit, predictions, supportVectors };
}

/** Over the rows that have a label. */
export function agreement(
  rowClasses: Int32Array,
  predicted: Int32Array,
): { readonly labelledRowCount: number; readonly accuracy?: number } {
  let labelledRowCount = 0;
  let correct = 0;
  for (let row = 0; row < rowClasses.length; row++) {
    if (rowClasses[row] >= 0) labelledRowCount++;
    if (rowClasses[row] === predicted[row]) correct++;
  }
  return { labelledRowCount, accuracy: labelledRowCount ? correct / labelledRowCount : undefined };
}

function modelChoicesOf(choices: ModelChoices): ModelChoices {
  const { C, kernel, gamma, degree, balanced, scale, folds, seed, sampleRows } = choices;
  const common = { C, kernel, degree, balanced, scale, folds, seed };
  return kernel === 'linear'
    ? { ...common, loss: choices.loss }
    : { ...common, loss: 'hinge', gamma, sampleRows };
}

/** A pair that finished early keeps its last bounds. */
function sumTraces({ pairs }: Solution): Bounds[] {
  const length = pairs.reduce((most, { trace }) => Math.max(most, trace.length), 0);
  return Array.from({ length }, (_, step) =>
    sumBounds(pairs.map((pair) => pair.trace[step] ?? pair)),
  );
}
