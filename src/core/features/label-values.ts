import { MAX_CLASSES } from '../table/limits';
import type { NumericColumn } from '../table/table';

/** The distinct values of a column, ascending; just over `limit` if there are more. */
export function distinctValues({ values }: NumericColumn, limit = MAX_CLASSES): number[] {
  const distinct = new Set<number>();
  // Most such columns have two values, and looking in the set is slow.
  let [newest, older] = [NaN, NaN];
  for (let row = 0; row < values.length && distinct.size <= limit; row++) {
    const value = values[row];
    if (Number(value === newest) | Number(value === older) || Number.isNaN(value)) continue;
    distinct.add(value);
    older = newest;
    newest = value;
  }
  return [...distinct].sort((a, b) => a - b);
}

/** Whether these distinct values are measurements, as opposed to codes for classes. */
export function isContinuous(distinct: readonly number[], filledRows: number): boolean {
  const count = distinct.length;
  if (count <= 2) return false;
  if (count > MAX_CLASSES) return true;
  if (!distinct.every(Number.isInteger)) return count > 10 || count * 3 > filledRows;
  const isNumbering = distinct[0] >= -1 && distinct[0] <= 1 && distinct[count - 1] <= count + 1;
  if (isNumbering) return count > 10 && count * 2 > filledRows;
  return count > 20 || (count > 5 && count * 2 > filledRows);
}

/** A numeric label's value as the name of a class. */
export function valueName(value: number, kind: NumericColumn['kind']): string {
  if (kind === 'number') return String(value);
  return new Date(Math.round(value * 86_400_000)).toISOString().replace('T00:00:00.000Z', '');
}
