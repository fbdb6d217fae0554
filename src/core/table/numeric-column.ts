import { rowsWhere, type Survey } from './column-survey';
import { isMissingNumber } from './missing';
import { type NoticeList, quoted } from './notices';
import { type DecimalMark, parsePlainNumber } from './numbers';
import type { ColumnMemory } from './shared-arrays';
import type { NumericColumn, Spelling } from './table';

/** What the cells prove of a spelling. An absent part is left open by every one of them. */
export type Evidence = Partial<Pick<Spelling, 'decimal' | 'dayFirst'>>;

export function evidenceOf(survey: Survey, kind: NumericColumn['kind']): Evidence {
  if (kind === 'date') {
    const days = rowsWhere(survey, (i) => Number.isNaN(survey.dates[i]?.monthFirst ?? 0));
    const months = rowsWhere(survey, (i) => Number.isNaN(survey.dates[i]?.dayFirst ?? 0));
    return days + months > 0 ? { dayFirst: days > months } : {};
  }
  const { mark, values, codes } = survey.cells;
  const proofs = (decimal: DecimalMark) =>
    rowsWhere(survey, (i) => survey.numbers[i]?.proves === decimal);
  const votes = { '.': proofs('.'), ',': proofs(',') };
  if (votes['.'] > 0 && votes[','] > 0 && mark && values && codes) {
    // Both marks are in use, so the plain numbers, which have the first one seen, must vote too.
    for (let row = 0; row < survey.rowCount; row++) {
      if (codes[row] === 0 && !Number.isInteger(values[row])) votes[mark]++;
    }
  }
  return votes['.'] + votes[','] === 0 ? {} : { decimal: votes[','] > votes['.'] ? ',' : '.' };
}

export interface ColumnContext {
  readonly name: string;
  readonly index: number;
  readonly lines: Int32Array;
  readonly memory: ColumnMemory;
  readonly notices: NoticeList;
}

/** `known` is what is certain of the spelling, and `likely` is used, and reported, for the rest. */
export function numericColumn(
  survey: Survey,
  kind: NumericColumn['kind'],
  { known, likely }: { known: Evidence; likely: Required<Evidence> },
  context: ColumnContext,
): NumericColumn {
  const { name, index, lines, memory, notices } = context;
  const { cells, rowCount, numbers, dates } = survey;
  const decimal = known.decimal ?? cells.mark ?? likely.decimal;
  const dayFirst = known.dayFirst ?? likely.dayFirst;
  const readings = survey.values.map((_, i) => {
    if (kind === 'date') return dates[i]?.[dayFirst ? 'dayFirst' : 'monthFirst'] ?? NaN;
    return numbers[i]?.[decimal === '.' ? 'withPoint' : 'withComma'] ?? NaN;
  });
  const isStray = readings.map((x, i) => Number.isNaN(x) && !isMissingNumber(survey.values[i]));

  const values = (cells.values ?? memory.floats()).subarray(0, rowCount);
  const { codes } = cells;
  for (let row = 0; codes !== undefined && row < rowCount; row++) {
    const i = codes[row] - 1;
    if (i < 0) continue;
    values[row] = readings[i];
    if (!isStray[i]) continue;
    notices.add('stray-value', () => ({
      message: `${quoted(survey.values[i])} on line ${lines[row]} is not a ${kind} like the rest of ${quoted(name)}, so it is read as missing.`,
      line: lines[row],
      column: index + 1,
    }));
  }

  const report = (code: string, i: number, explanation: string) => {
    if (i < 0) return;
    notices.add(code, () => {
      const line = lines[codes?.indexOf(i + 1) ?? 0];
      const message = `${quoted(survey.values[i])} on line ${line}, in ${quoted(name)}, ${explanation}`;
      return { message, line, column: index + 1 };
    });
  };
  if (kind === 'date' && known.dayFirst === undefined) {
    const i = dates.findIndex((date) => date && date.dayFirst !== date.monthFirst);
    const order = dayFirst ? 'day' : 'month';
    report(
      'ambiguous-date',
      i,
      `could have its day or its month first. The column is read ${order} first; dates like 2026-01-31 leave no doubt.`,
    );
  }
  if (kind === 'number' && known.decimal === undefined) {
    const i = numbers.findIndex((number) => number && number.withPoint !== number.withComma);
    report(
      'ambiguous-number',
      i,
      `could have a decimal mark or a thousands separator. It is read as ${readings[i]}; numbers without thousands separators leave no doubt.`,
    );
  }
  if (kind === 'number') {
    const unit = numbers.find((number) => number?.unit)?.unit;
    const other = numbers.findIndex((number) => number?.unit && number.unit !== unit);
    report('mixed-units', other, `is not in ${unit} as others are. Units are not converted.`);
    const isBare = (i: number) => numbers[i]?.unit === '' && readings[i] !== 0;
    if (unit === '%' && survey.plainCount + rowsWhere(survey, isBare) > 0) {
      const i = numbers.findIndex((number) => number?.unit);
      report('mixed-units', i, `is read as ${readings[i]}, beside numbers without a percent sign.`);
    }
  }

  const mark = decimal.charCodeAt(0);
  const isPlain = (x: number, i: number) =>
    Number.isNaN(x) || parsePlainNumber(survey.values[i], mark) === x;
  const plain = kind === 'number' && readings.every(isPlain);
  const strayCount = rowsWhere(survey, (i) => isStray[i]);
  return { name, index, kind, spelling: { decimal, dayFirst, plain }, values, strayCount };
}
