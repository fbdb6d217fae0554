import type { TaskChoices } from '../choices';
import { accept, type Notice, type Outcome, refuse } from '../outcome';

import { foldCase } from '../table/levels';
import { quoted } from '../table/notices';
import { type Column, isNumeric, missingCount, type Table } from '../table/table';
import { findClasses } from './classes';
import { guessLabel } from './guess-label';

import type { ExcludedColumn, Task } from './task';
import { undecodableIn } from './undecodable';
import { unusableReason } from './unusable-columns';

/** Settles the label, its classes and the feature columns. Its notices are not the table's. */
export function chooseTask(table: Table, choices: TaskChoices): Outcome<Task> {
  const labels = findColumns(table, choices.label === undefined ? [] : [choices.label]);
  const included = findColumns(table, choices.include ?? []);
  const excluded = findColumns(table, choices.exclude ?? []);
  if (!labels.ok) return labels;
  if (!included.ok) return included;
  if (!excluded.ok) return excluded;
  if (table.columns.length === 1) {
    const message =
      'Only one column was found, and training needs a label and a feature. If the file has more, choose its delimiter.';
    return refuse({ code: 'no-features', message, line: table.lines[0] });
  }

  const [chosen] = labels.value;
  const taken = new Set([...included.value, ...excluded.value]);
  const guess = chosen ? { column: chosen, rivals: [] } : guessLabel(table, taken);
  if (guess === undefined) return refuse(noLabel(table));
  const garbledLabel = undecodableIn(table, guess.column);
  if (garbledLabel) return refuse(garbledLabel);
  const classes = findClasses(table, guess.column, choices);
  if (!classes.ok) return classes;

  const { features, left } = chooseFeatures(table, classes.value, included.value, excluded.value);
  if (features.length === 0) {
    const reasons = left.slice(0, 5).map(({ name, reason }) => `${quoted(name)}: ${reason}`);
    const message = `No column is left to predict ${quoted(guess.column.name)} from (${reasons.join('; ')}).`;
    return refuse({ code: 'no-features', message });
  }

  const notices: Notice[] = [];
  for (const column of features) {
    const garbled = undecodableIn(table, column);
    if (garbled === undefined) continue;
    if (column.kind === 'text' || included.value.has(column)) notices.push(garbled);
    else return refuse({ ...garbled, remedy: useAnyway(column, choices) });
  }
  return accept({
    ...classes.value,
    featureColumns: features.map(({ index }) => index),
    excluded: left,
    otherLabels: guess.rivals.map(({ name }) => name),
    notices,
  });
}

function useAnyway({ name }: Column, { include = [] }: TaskChoices): Notice['remedy'] {
  return { title: 'Use the column as it is', change: { include: [...include, name] } };
}

/** By name, else by 1-based number, else by name in any case. */
function findColumns({ columns }: Table, names: readonly string[]): Outcome<Set<Column>> {
  const found = new Set<Column>();
  const byName = new Map(names.length > 0 ? columns.map((column) => [column.name, column]) : []);
  for (const name of names) {
    const column =
      byName.get(name) ??
      (/^[1-9]\d*$/.test(name) ? columns.at(Number(name) - 1) : undefined) ??
      columns.find((other) => foldCase(other.name) === foldCase(name.trim()));
    if (column === undefined) {
      const known = columns.slice(0, 12).map((other) => quoted(other.name));
      const message = `There is no column ${quoted(name)}. The columns are ${known.join(', ')}${columns.length > known.length ? ', …' : '.'}`;
      return refuse({ code: 'unknown-column', message });
    }
    found.add(column);
  }
  return accept(found);
}

function noLabel(table: Table): Notice {
  const last = table.columns.findLast((column) => missingCount(column) < table.rowCount);
  const only = last && !varies(last) && findClasses(table, last, {});
  if (only && !only.ok) return only.problem;
  const message =
    'No column looks like a label: none holds a few classes that repeat. Choose the label, or predict this file with a model trained on another.';
  return { code: 'no-label', message };
}

function chooseFeatures(
  table: Table,
  { label, rowClasses }: Pick<Task, 'label' | 'rowClasses'>,
  included: ReadonlySet<Column>,
  excluded: ReadonlySet<Column>,
): { features: Column[]; left: ExcludedColumn[] } {
  const verdicts = table.columns.toSpliced(label.index, 1).map((column) => {
    if (excluded.has(column)) return { column, reason: 'left out by choice' };
    if (included.has(column)) return { column };
    if (!varies(column, rowClasses)) {
      const isEmpty = missingCount(column) === rowClasses.length;
      return { column, reason: isEmpty ? 'empty' : 'constant' };
    }
    return { column, reason: unusableReason(column, table), isGuess: true };
  });
  // A guess never removes the last usable column.
  if (verdicts.every(({ reason }) => reason !== undefined)) {
    const reprieved = verdicts.findLast(({ isGuess }) => isGuess);
    if (reprieved) reprieved.reason = undefined;
  }
  return {
    features: verdicts.filter(({ reason }) => reason === undefined).map(({ column }) => column),
    left: verdicts.flatMap(({ column: { name, index }, reason }) =>
      reason === undefined ? [] : [{ name, index, reason }],
    ),
  };
}

/** Whether labelled rows differ in the column. A blank is a value of a category, not of a number. */
function varies(column: Column, rowClasses?: Int32Array): boolean {
  const cells = isNumeric(column) ? column.values : column.codes;
  let first: number | undefined;
  for (let row = 0; row < cells.length; row++) {
    if ((rowClasses && rowClasses[row] < 0) || Number.isNaN(cells[row])) continue;
    first ??= cells[row];
    if (cells[row] !== first) return true;
  }
  return false;
}
