import { keepRows } from './class-rows';
import type { Solution } from './fit';
import { hashRows } from './row-order';
import type { TrainingSet } from './training-set';

/** Renumbers a solution's rows, so that it can start a fit on the table as it is after an edit. */
export function carryOver(
  solution: Solution,
  from: TrainingSet,
  to: TrainingSet,
): Solution | undefined {
  const [before, after] = [from, to].map(({ task }) => task.label);
  const sameLabel =
    before.name === after.name &&
    before.classes.length === after.classes.length &&
    before.classes.every((name, k) => name === after.classes[k]);
  if (!sameLabel || from.design.denseCount !== to.design.denseCount) return undefined;

  const shift = to.table.rowCount - from.table.rowCount;
  if (shift === 0) return solution;
  const [old, edited] = [from, to].map(({ table, task }) => hashRows(table, task));
  let firstChange = 0;
  while (firstChange < old.length && old[firstChange] === edited[firstChange]) firstChange++;

  const survives = (row: number) => row < firstChange || row + shift >= firstChange;
  const pairs = solution.pairs.map((pair) => ({
    ...pair,
    supportRows: keepRows(pair.supportRows, survives).map((row) =>
      row < firstChange ? row : row + shift,
    ),
    coefficients: pair.coefficients.filter((_, k) => survives(pair.supportRows[k])),
  }));
  return { ...solution, pairs };
}
