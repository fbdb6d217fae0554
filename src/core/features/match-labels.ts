import type { Notice } from '../outcome';
import { parseDate } from '../table/dates';
import { foldCase, truthOf } from '../table/levels';
import { quoted } from '../table/notices';
import { parseNumber } from '../table/numbers';
import { sharedInts } from '../table/shared-arrays';
import { isNumeric, type Table } from '../table/table';
import { counted } from '../wording';
import { classesOfLevels, splitAt } from './classes';
import type { Label } from './task';

/** Ways to call two values the same, strictest first. Only the last two are worth a mention. */
const LIKENESSES: readonly ((value: string) => string | number | boolean | undefined)[] = [
  (value) => value,
  foldCase,
  (value) => parseNumber(value)?.withPoint ?? parseDate(value)?.dayFirst,
  truthOf,
  (value) => foldCase(value).replace(/^['"]|[\s.;'"]+$/g, ''),
];
const FIRST_LOOSE = 3;

/** Gives the rows of another file the model's classes, and reports the labels that have none. */
export function matchLabels(
  table: Table,
  labelIndex: number | undefined,
  { classes, threshold }: Label,
): { rowClasses: Int32Array; notices: Notice[] } {
  const column = labelIndex === undefined ? undefined : table.columns[labelIndex];
  if (column === undefined) return { rowClasses: sharedInts(table.rowCount).fill(-1), notices: [] };
  if (isNumeric(column)) {
    if (threshold === undefined) throw new Error('A label of classes is read as a category');
    const rowClasses = splitAt(column, threshold);
    const isSwapped = classes[1].startsWith('<');
    if (isSwapped) rowClasses.forEach((k, row) => (rowClasses[row] = k < 0 ? k : 1 - k));
    return { rowClasses, notices: [] };
  }

  const keys = LIKENESSES.map((keyOf) => classes.map(keyOf));
  const matches = column.levels.map((level) => {
    for (const [strictness, keyOf] of LIKENESSES.entries()) {
      const key = keyOf(level);
      const k = key === undefined ? -1 : keys[strictness].indexOf(key);
      const isOnly = k >= 0 && keys[strictness].lastIndexOf(key) === k;
      if (isOnly) return { k, isLoose: strictness >= FIRST_LOOSE };
    }
    return { k: -1, isLoose: false };
  });

  const { levels, codes, index } = column;
  const notices: Notice[] = [];
  const report = (
    code: string,
    test: (level: number) => boolean,
    say: (level: number) => string,
  ) => {
    const rows = codes.filter((level) => level >= 0 && test(level));
    if (rows.length === 0) return;
    const line = table.lines[codes.indexOf(rows[0])];
    const message = `The label ${quoted(levels[rows[0]])} on line ${line} ${say(rows[0])} This concerns ${counted(rows.length, 'row')}.`;
    notices.push({ code, message, line, column: index + 1 });
  };
  report(
    'respelled-label',
    (level) => matches[level].isLoose,
    (level) =>
      `is spelled unlike the model's classes, and is scored as ${quoted(classes[matches[level].k])}.`,
  );
  report(
    'unknown-label',
    (level) => matches[level].k < 0,
    () =>
      `is none of the model's classes (${classes.slice(0, 10).map(quoted).join(', ')}), and is not scored.`,
  );
  return {
    rowClasses: classesOfLevels(
      column,
      matches.map(({ k }) => k),
    ),
    notices,
  };
}
