import type { ModelChoices } from '../choices';
import type { Task } from '../features/task';
import { labelledRows } from '../model/class-rows';
import { hashRows, shuffleRows } from '../model/row-order';
import type { Notice, Outcome } from '../outcome';
import { accept, refuse } from '../outcome';
import type { Table } from '../table/table';

export interface Folds {
  readonly count: number;
  /** The fold that holds out each table row, or -1 for a row with no label. */
  readonly ofRow: Int8Array;
  /** The labelled rows, in a seeded order. */
  readonly shuffled: Int32Array;
  /** Whether each class has enough different rows to appear in every fold. */
  readonly wellSampled: readonly boolean[];
  readonly notices: readonly Notice[];
}

/** With more different rows than this, keeping the copies of each together costs little. */
const FEW_DISTINCT_ROWS = 100;
const CHANCE_REPEAT_FACTOR = 4;

/** Stratified and shuffled. Rows with identical features share a fold, so none is tested on its twin. */
export function assignFolds(
  table: Table,
  task: Task,
  { folds: wanted, seed }: Pick<ModelChoices, 'folds' | 'seed'>,
): Outcome<Folds> {
  const { rowClasses, label } = task;
  const hashes = hashRows(table, task, seed);
  const shuffled = shuffleRows(labelledRows(task), hashes);
  const byChance = repeatsByChance(table, task, shuffled, hashes);
  const joinsPrevious = (i: number) =>
    !byChance && i > 0 && hashes[shuffled[i]] === hashes[shuffled[i - 1]];

  const groupsOfClass = label.classes.map(() => 0);
  const lastGroupOfClass = label.classes.map(() => 0);
  let groups = 0;
  for (let i = 0; i < shuffled.length; i++) {
    if (!joinsPrevious(i)) groups++;
    const k = rowClasses[shuffled[i]];
    if (lastGroupOfClass[k] !== groups) groupsOfClass[k]++;
    lastGroupOfClass[k] = groups;
  }
  if (groupsOfClass.filter((size) => size >= 2).length < 2) {
    return refuse({
      code: 'too-few-rows',
      message: 'There is no held-out score: that needs two different rows in each of two classes.',
    });
  }

  const count = Math.min(wanted, groups);
  const ofRow = new Int8Array(table.rowCount).fill(-1);
  const loads = label.classes.map(() => new Int32Array(count));
  const totals = new Int32Array(count);
  for (let i = 0, fold = 0; i < shuffled.length; i++) {
    const load = loads[rowClasses[shuffled[i]]];
    if (!joinsPrevious(i)) fold = emptiestFold(load, totals);
    ofRow[shuffled[i]] = fold;
    load[fold]++;
    totals[fold]++;
  }

  const wellSampled = groupsOfClass.map((size) => size >= count);
  const rare = label.classes.filter((_, k) => !wellSampled[k]);
  return accept({ count, ofRow, shuffled, wellSampled, notices: rareClassNotices(rare, count) });
}

function emptiestFold(load: Int32Array, totals: Int32Array): number {
  let best = 0;
  for (let fold = 1; fold < load.length; fold++) {
    if ((load[fold] - load[best] || totals[fold] - totals[best]) < 0) best = fold;
  }
  return best;
}

/**
 * A few columns of a few values each can form only a few rows. Their repeats are separate
 * observations, and holding them all out together would test on rows unlike any learned from.
 */
function repeatsByChance(table: Table, task: Task, shuffled: Int32Array, hashes: Uint32Array) {
  const distinct: number[] = [];
  for (let i = 0; i < shuffled.length; i++) {
    if (i === 0 || hashes[shuffled[i]] !== hashes[shuffled[i - 1]]) distinct.push(shuffled[i]);
    if (distinct.length > FEW_DISTINCT_ROWS) return false;
  }
  const possibleRows = task.featureColumns.reduce((product, index) => {
    const column = table.columns[index];
    const cells = 'codes' in column ? column.codes : column.values;
    return product * new Set(distinct.map((row) => cells[row])).size;
  }, 1);
  return (
    possibleRows <= CHANCE_REPEAT_FACTOR * distinct.length &&
    shuffled.length >= CHANCE_REPEAT_FACTOR * distinct.length
  );
}

function rareClassNotices(classes: readonly string[], foldCount: number): Notice[] {
  if (classes.length === 0) return [];
  const shown = classes.slice(0, 5).map((name) => `"${name}"`);
  const names = shown.join(', ') + (classes.length > 5 ? ` and ${classes.length - 5} more` : '');
  const subject = classes.length === 1 ? `Class ${names} has` : `Classes ${names} have`;
  const message = `${subject} fewer different rows than the ${foldCount} folds, so the held-out figures are rough.`;
  return [{ code: 'rare-class', message }];
}
