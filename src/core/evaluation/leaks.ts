import type { Task } from '../features/task';
import { classSizes, labelledRows, stratifiedSample } from '../model/class-rows';
import { hashRows, shuffleRows } from '../model/row-order';
import type { CodedColumn, Column, NumericColumn, Table } from '../table/table';
import { isMissingAt, isNumeric } from '../table/table';
import { sum } from './quality';

/** A column that alone predicts the label almost perfectly. */
export interface Leak {
  readonly column: Column;
  /** It is enough to know whether the cell is blank. */
  readonly byBlankness: boolean;
  readonly accuracy: number;
}

const SAMPLE_ROWS = 5000;
const MOST_LEAKS = 3;
/** With fewer rows outside the largest class, a near-perfect column can be luck. */
const FEWEST_MINORITY_ROWS = 15;
/** The share of the baseline's errors that a leak may still make. Good measurements are common. */
const TOLERATED = { coded: 0.1, numeric: 0.02 };

export function findLeaks(table: Table, task: Task): Leak[] {
  const columns = task.featureColumns.map((index) => table.columns[index]);
  if (columns.length < 2) return [];
  const shuffled = shuffleRows(labelledRows(task), hashRows(table, task));
  const rows = stratifiedSample(task, shuffled, SAMPLE_ROWS);
  const baselineErrors = rows.length - Math.max(...classSizes(task, rows));
  if (baselineErrors < FEWEST_MINORITY_ROWS) return [];

  const leakOf = (column: Column): Leak[] => {
    const judge = (errors: number, tolerated: number, byBlankness: boolean) =>
      errors <= tolerated * baselineErrors
        ? [{ column, byBlankness, accuracy: 1 - errors / rows.length }]
        : [];
    const blankErrors = groupErrors(task, rows, (row) => Number(isMissingAt(column, row)));
    const byBlankness = judge(blankErrors, TOLERATED.coded, true);
    if (byBlankness.length > 0) return byBlankness;
    if (!isNumeric(column)) return judge(levelErrors(task, rows, column), TOLERATED.coded, false);
    // One of two measurements that separates the classes is plain to see on the chart.
    if (columns.length === 2) return [];
    return judge(intervalErrors(task, rows, column), TOLERATED.numeric, false);
  };
  return columns
    .flatMap(leakOf)
    .sort((a, b) => b.accuracy - a.accuracy)
    .slice(0, MOST_LEAKS);
}

function levelErrors(task: Task, rows: Int32Array, { codes }: CodedColumn): number {
  return groupErrors(task, rows, (row) => codes[row]);
}

/** Of predicting each group's largest class. Its first row counts as wrong: nothing foretold it. */
function groupErrors(task: Task, rows: Int32Array, groupOf: (row: number) => number): number {
  const groups = new Map<number, number[]>();
  for (let i = 0; i < rows.length; i++) {
    const group = groupOf(rows[i]);
    let sizes = groups.get(group);
    if (!sizes) groups.set(group, (sizes = task.label.classes.map(() => 0)));
    sizes[task.rowClasses[rows[i]]]++;
  }
  const correct = sum([...groups.values()].map((sizes) => Math.max(...sizes)));
  return rows.length - correct + Math.max(0, groups.size - task.label.classes.length);
}

/** Of giving each class one interval of the values, in the order of the classes' medians. */
function intervalErrors(task: Task, rows: Int32Array, { values }: NumericColumn): number {
  const ofClass = task.label.classes.map((): number[] => []);
  for (const row of rows) {
    if (!Number.isNaN(values[row])) ofClass[task.rowClasses[row]].push(values[row]);
  }
  const classes = ofClass
    .filter((own) => own.length > 0)
    .map((own) => Float64Array.from(own).sort())
    .sort((a, b) => a[a.length >> 1] - b[b.length >> 1]);
  let errors = rows.length - sum(classes.map((own) => own.length));
  for (let k = 1; k < classes.length; k++) errors += fewestCutErrors(classes[k - 1], classes[k]);
  return errors;
}

/** Over every cut between two ascending lists, with the first meant to lie below it. */
function fewestCutErrors(low: Float64Array, high: Float64Array): number {
  let fewest = low.length;
  for (let l = 0, h = 0; l < low.length; l++) {
    while (h < high.length && high[h] <= low[l]) h++;
    fewest = Math.min(fewest, low.length - 1 - l + h);
  }
  return fewest;
}
