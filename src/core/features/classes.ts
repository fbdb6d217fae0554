import type { TaskChoices } from '../choices';
import { accept, type Notice, type Outcome, refuse } from '../outcome';
import { compareText, foldCase, levelKey, trimCell, truthOf } from '../table/levels';
import { MAX_CLASSES } from '../table/limits';
import { quoted } from '../table/notices';
import { parseNumber } from '../table/numbers';
import { sharedInts } from '../table/shared-arrays';
import { type CodedColumn, type Column, isNumeric, missingCount } from '../table/table';
import type { NumericColumn, Table } from '../table/table';
import { formatCount } from '../wording';
import { distinctValues, isContinuous, valueName } from './label-values';
import type { Label, Task } from './task';

type Classes = Pick<Task, 'label' | 'rowClasses'>;

/** Turns the label column into classes, in an order that the order of rows does not affect. */
export function findClasses(table: Table, column: Column, choices: TaskChoices): Outcome<Classes> {
  const { name, index } = column;
  const about = (code: string, message: string, remedy?: Notice['remedy']) =>
    refuse({ code, message, column: index + 1, ...(remedy && { remedy }) });
  const { threshold, positive } = choices;
  const filled = table.rowCount - missingCount(column);
  if (filled === 0) return about('no-label', `The label column ${quoted(name)} is empty.`);

  let found: { classes: string[]; rowClasses: Int32Array };
  if (threshold !== undefined) {
    if (!isNumeric(column) || !Number.isFinite(threshold)) {
      return about(
        'bad-threshold',
        `A threshold needs a finite number, and a numeric label: ${quoted(name)} cannot be split at ${threshold}.`,
      );
    }
    const cut = valueName(threshold, column.kind);
    found = { classes: [`< ${cut}`, `≥ ${cut}`], rowClasses: splitAt(column, threshold) };
  } else if (isNumeric(column)) {
    const distinct = distinctValues(column);
    if (isContinuous(distinct, filled)) {
      const middle = middleThreshold(column);
      const title = `Split at ${valueName(middle, column.kind)}`;
      const message = `${quoted(name)} holds measurements, not classes. Split it in two at a threshold, such as ${valueName(middle, column.kind)}, or choose another label. If they are codes, read the column as a category.`;
      return about('continuous-label', message, {
        title,
        change: { label: name, threshold: middle },
      });
    }
    const classes = distinct.map((value) => valueName(value, column.kind));
    found = { classes, rowClasses: classesOfValues(column, distinct) };
  } else {
    if (column.levels.length > MAX_CLASSES) {
      return about(
        'too-many-classes',
        `${quoted(name)} has ${formatCount(column.levels.length)} different values, and the limit is ${MAX_CLASSES} classes.`,
      );
    }
    const classes = orderClasses(column);
    const classOfLevel = column.levels.map((level) => classes.indexOf(level));
    found = { classes, rowClasses: classesOfLevels(column, classOfLevel) };
  }

  const { rowClasses } = found;
  let classes = keepSupported(found.classes, rowClasses, table.raggedRows);
  if (classes.length < 2) {
    return about(
      'one-class',
      `Every labelled row has ${quoted(classes[0])} in ${quoted(name)}. Training needs at least two classes.`,
    );
  }
  if (positive !== undefined) {
    const chosen = classes.findIndex((value) => isSameValue(value, trimCell(positive), column));
    if (chosen < 0) {
      return about(
        'unknown-class',
        `${quoted(positive)} is not a value of ${quoted(name)}, which has ${classes.slice(0, 10).map(quoted).join(', ')}.`,
      );
    }
    if (classes.length > 2) {
      return about(
        'unknown-class',
        `A positive class needs a label of two classes, and ${quoted(name)} has ${classes.length}.`,
      );
    }
    if (chosen === 0) {
      classes = classes.toReversed();
      renumber(rowClasses, [1, 0]);
    }
  }
  const label: Label = { name, index, classes, ...(threshold !== undefined && { threshold }) };
  return accept({ label, rowClasses });
}

/** Alphabetical, with numbers inside words in numeric order. Of two, a word like yes is last. */
function orderClasses({ levels, folding }: CodedColumn): string[] {
  const key = (value: string) => foldCase(value).replace(/\d+/g, (run) => run.padStart(20, '0'));
  const sorted = levels.toSorted((a, b) => compareText(key(a), key(b)) || compareText(a, b));
  const leaning = (value: string) => {
    const isCode = folding !== 'boolean' && /^[a-z]$/i.test(value);
    const truth = isCode ? undefined : truthOf(value);
    if (truth === true || /^(\+|pos|positive)$/i.test(value)) return 1;
    return truth === false || /^(-|neg|negative)$/i.test(value) ? -1 : 0;
  };
  return levels.length === 2 ? sorted.sort((a, b) => leaning(a) - leaning(b)) : sorted;
}

function isSameValue(className: string, value: string, column: Column): boolean {
  if (!isNumeric(column)) {
    return levelKey(className, column.folding) === levelKey(value, column.folding);
  }
  return className === value || className === String(parseNumber(value)?.withPoint);
}

export function splitAt({ values }: NumericColumn, threshold: number): Int32Array {
  const rowClasses = sharedInts(values.length);
  for (let row = 0; row < values.length; row++) {
    rowClasses[row] = Number.isNaN(values[row]) ? -1 : values[row] >= threshold ? 1 : 0;
  }
  return rowClasses;
}

/** Class k is the rows that hold `classValues[k]`. */
function classesOfValues({ values }: NumericColumn, classValues: readonly number[]) {
  const rowClasses = sharedInts(values.length);
  for (let row = 0; row < values.length; row++) rowClasses[row] = classValues.indexOf(values[row]);
  return rowClasses;
}

export function classesOfLevels({ codes }: CodedColumn, classOfLevel: readonly number[]) {
  const rowClasses = sharedInts(codes.length);
  rowClasses.set(codes);
  renumber(rowClasses, classOfLevel);
  return rowClasses;
}

function renumber(rowClasses: Int32Array, newNumbers: readonly number[]): void {
  for (let row = 0; row < rowClasses.length; row++) {
    if (rowClasses[row] >= 0) rowClasses[row] = newNumbers[rowClasses[row]];
  }
}

/** Drops classes with no rows, and those found only in ragged rows: they are other columns' cells. */
function keepSupported(classes: string[], rowClasses: Int32Array, raggedRows: readonly number[]) {
  const counts = new Int32Array(classes.length);
  for (let row = 0; row < rowClasses.length; row++) {
    if (rowClasses[row] >= 0) counts[rowClasses[row]]++;
  }
  const sound = counts.slice();
  for (const row of raggedRows) if (rowClasses[row] >= 0) sound[rowClasses[row]]--;
  const support = sound.filter((count) => count > 0).length >= 2 ? sound : counts;
  const kept = classes.filter((_, k) => support[k] > 0);
  if (kept.length < classes.length) {
    renumber(
      rowClasses,
      classes.map((value) => kept.indexOf(value)),
    );
  }
  return kept;
}

/** The median, or the next value up where that would leave nothing below it. */
function middleThreshold({ values }: NumericColumn): number {
  const sorted = values.filter((value) => !Number.isNaN(value)).sort();
  const median = sorted[sorted.length >> 1];
  return median > sorted[0] ? median : (sorted.find((value) => value > median) ?? median);
}
