import type { Task } from '../features/task';
import { allRows } from '../math/design';

/** Those of the rows that pass the test, in the same order. */
export function keepRows(rows: Int32Array, test: (row: number) => boolean): Int32Array {
  // `filter` gathers its result in a plain array first, which is several times slower and larger.
  const kept = new Int32Array(rows.length);
  let count = 0;
  for (let i = 0; i < rows.length; i++) if (test(rows[i])) kept[count++] = rows[i];
  return count === rows.length ? kept : kept.slice(0, count);
}

export function labelledRows({ rowClasses }: Pick<Task, 'rowClasses'>): Int32Array {
  return keepRows(allRows(rowClasses.length), (row) => rowClasses[row] >= 0);
}

export function classSizes(task: Task, rows: Int32Array): number[] {
  const sizes = task.label.classes.map(() => 0);
  for (let i = 0; i < rows.length; i++) sizes[task.rowClasses[rows[i]]]++;
  return sizes;
}

/** Balanced, every class that has rows weighs the same in total, and a row weighs 1 on average. */
export function classWeights(sizes: readonly number[], balanced: boolean): number[] {
  const total = sizes.reduce((sum, size) => sum + size, 0);
  const present = sizes.filter((size) => size > 0).length;
  return sizes.map((size) => (balanced && size > 0 ? total / (present * size) : 1));
}

/** About `count` of the shuffled rows, ascending: each class in proportion, and none left out. */
export function stratifiedSample(task: Task, shuffled: Int32Array, count: number): Int32Array {
  const sizes = classSizes(task, shuffled);
  const share = Math.min(1, count / shuffled.length);
  const quotas = sizes.map((size) => Math.max(Math.min(size, 2), Math.round(size * share)));
  const credit = sizes.map(() => 0);
  // Even steps, not the first so many: identical rows are neighbours in the shuffle.
  return keepRows(shuffled, (row) => {
    const k = task.rowClasses[row];
    credit[k] += quotas[k];
    if (credit[k] < sizes[k]) return false;
    credit[k] -= sizes[k];
    return true;
  }).sort();
}
