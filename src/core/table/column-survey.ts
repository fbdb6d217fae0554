import type { ColumnKind } from '../choices';
import type { ColumnCells } from './column-cells';
import { parseDate, type WrittenDate } from './dates';
import { areBooleans, trimCell, truthOf } from './levels';
import { isMissing, isMissingNumber, isPlaceholder } from './missing';
import { parseNumber, type WrittenNumber } from './numbers';
import { hasUnspacedScript, wordsOf } from './words';

/** A column's cells that are not plain numbers, each distinct one read once. */
export interface Survey {
  readonly cells: ColumnCells;
  readonly rowCount: number;
  readonly plainCount: number;
  /** Trimmed, and parallel to `cells.spellings`. Likewise the next two. */
  readonly values: readonly string[];
  readonly numbers: readonly (WrittenNumber | undefined)[];
  readonly dates: readonly (WrittenDate | undefined)[];
}

const DIGIT = /\p{Nd}/u;

const FEW_VALUES = 10;

/** In a column known to hold dates, 20240131 is one too. */
export function surveyColumn(cells: ColumnCells, rowCount: number, known?: ColumnKind): Survey {
  const values = cells.spellings.map((cell, i) => (cells.counts[i] > 0 ? trimCell(cell) : ''));
  const numbers = values.map((value) => (DIGIT.test(value) ? parseNumber(value) : undefined));
  const dates = values.map((value, i) => {
    if (known === 'date') return parseDate(value.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3'));
    return !numbers[i] && DIGIT.test(value) ? parseDate(value) : undefined;
  });
  const plainCount = rowCount - cells.counts.reduce((sum, count) => sum + count, 0);
  const survey = { cells, rowCount, plainCount, values, numbers, dates };
  // A few values such as 36 months and 60 months serve better as levels.
  const mayHaveUnit = known
    ? known === 'number'
    : values.filter((value) => DIGIT.test(value)).length > FEW_VALUES;
  return mayHaveUnit ? withSharedUnit(survey) : survey;
}

const UNIT_WORD = /^(.{0,30}\p{Nd}) ([\p{L}/]{1,10}?)s?$/u;

/** Any word is a unit where it follows nearly every number of the column, as in 12 days. */
function withSharedUnit(survey: Survey): Survey {
  const { values, numbers, plainCount } = survey;
  const partsOf = (i: number) => (numbers[i] ? null : UNIT_WORD.exec(values[i]));
  const rowsWith = new Map<string, number>();
  values.forEach((_, i) => {
    const word = partsOf(i)?.[2].toLowerCase();
    if (word) rowsWith.set(word, (rowsWith.get(word) ?? 0) + survey.cells.counts[i]);
  });
  if (rowsWith.size === 0) return survey;
  const [[unit]] = [...rowsWith].sort((a, b) => b[1] - a[1]);
  const measured = values.map((_, i) => {
    const parts = partsOf(i);
    return parts?.[2].toLowerCase() === unit ? parseNumber(parts[1]) : undefined;
  });
  const digitRows = plainCount + rowsWhere(survey, (i) => DIGIT.test(values[i]));
  if (rowsWhere(survey, (i) => measured[i]) < 0.9 * digitRows) return survey;
  return { ...survey, numbers: numbers.map((number, i) => number ?? measured[i]) };
}

/** How many rows hold a spelling that passes the test. */
export function rowsWhere({ cells }: Survey, test: (spelling: number) => unknown): number {
  return cells.counts.reduce((sum, count, i) => (test(i) ? sum + count : sum), 0);
}

export function guessKind(survey: Survey): ColumnKind {
  const { values, numbers, dates, plainCount } = survey;
  const numberRows = plainCount + rowsWhere(survey, (i) => numbers[i]);
  const dateRows = rowsWhere(survey, (i) => dates[i]);
  const kind = dateRows > numberRows ? 'date' : 'number';
  const readings = kind === 'date' ? dates : numbers;
  const isStray = (i: number) => !readings[i] && !isMissingNumber(values[i]);
  const strays = values.filter((_, i) => isStray(i));
  if (strays.length === 0 && isTicked(survey)) return 'category';
  if (strays.length === 0) return numberRows + dateRows > 0 ? kind : 'category';

  const strayRows = rowsWhere(survey, isStray);
  const readRows = Math.max(numberRows, dateRows);
  if (readRows > 0 && strays.every(isPlaceholder)) return kind;
  const distinct = distinctQuantities(survey);
  const areAnswers = [...distinct].every((value) => value === 0 || value === 1);
  if (areAnswers && strays.every((value) => truthOf(value) !== undefined)) return 'category';
  const areFew = strayRows < readRows && strayRows <= Math.max(2, readRows / 9);
  // Beside a handful of numbers, a word that keeps coming back is one more level: 1, 2, 3+.
  // Beside many, it is someone's way to say that there is no value.
  const recur = strayRows >= 3 * strays.length && strayRows > 0.02 * readRows;
  if (distinct.size <= FEW_VALUES ? areFew && !recur : areFew || strays.length <= 3) return kind;
  return isFreeText(survey) ? 'text' : 'category';
}

/** A 1 for yes and a blank for no. As numbers, the blanks would be filled with 1. */
function isTicked(survey: Survey): boolean {
  if (rowsWhere(survey, (i) => survey.values[i] === '') === 0) return false;
  const distinct = [...distinctQuantities(survey)].filter((value) => !Number.isNaN(value));
  return distinct.length === 1 && distinct[0] === 1;
}

/** Stops soon after there are more than a few. */
function distinctQuantities({ cells, numbers, dates, rowCount }: Survey): Set<number> {
  const distinct = new Set<number>();
  for (let row = 0; row < rowCount && distinct.size <= FEW_VALUES; row++) {
    const i = (cells.codes?.[row] ?? 0) - 1;
    const value = i < 0 ? cells.values?.[row] : (numbers[i]?.withPoint ?? dates[i]?.dayFirst);
    if (value !== undefined) distinct.add(value);
  }
  return distinct;
}

function isFreeText(survey: Survey): boolean {
  const values = survey.values.filter((value) => !isMissing(value));
  if (values.length <= 2 || areBooleans(values)) return false;
  const filledRows = survey.plainCount + rowsWhere(survey, (i) => !isMissing(survey.values[i]));
  const words = values.reduce((sum, value) => sum + wordCount(value), 0) / values.length;
  if (values.length * 2 > filledRows) return words >= (values.length > FEW_VALUES ? 1.8 : 2.5);
  return words >= 3 && values.length > (words >= 5 ? FEW_VALUES : 50);
}

/** Enough of a cell to tell a sentence from a code. */
function wordCount(value: string): number {
  const start = value.slice(0, 60);
  return hasUnspacedScript(start) ? wordsOf(start).length / 2 : start.split(/\s+/).length;
}
