import { positionalName } from '../table/column-names';
import { type CodedColumn, type Column, isNumeric, missingCount, type Table } from '../table/table';
import { nameWords } from '../table/words';

const ID_WORDS = new Set('id uuid guid key pk sku isbn ssn شناسه'.split(' '));
/** These also end the names of measurements, so the values must look the part too. */
const NUMBERING_WORDS = new Set(
  'index idx row rownames number num no nr code serial ref phone unnamed ردیف'.split(' '),
);
const NAME_WORDS = new Set('name fullname surname nom nombre email نام'.split(' '));

/** Fewer rows than this can all differ, or count upwards, by chance. */
const ENOUGH_ROWS = 10;

/** Why the column seems to be no feature, though its values differ. */
export function unusableReason(column: Column, { columns, rowCount }: Table): string | undefined {
  const { name, index } = column;
  // Stray delimiters push the ends of a few cells into columns that have no name.
  const isUnnamed = index > 1 && name === positionalName(index);
  if (isUnnamed && missingCount(column) > rowCount * 0.95) return 'unnamed and almost empty';
  const isPair = (j: number) =>
    /^prediction\b/.test(columns[j]?.name) && /^(score|probability)\b/.test(columns[j + 1]?.name);
  const isThird = /^probability\b/.test(name) && isPair(index - 2);
  const isPrediction = isPair(index) || isPair(index - 1) || isThird;
  return isPrediction ? 'an earlier prediction' : identifierReason(column);
}

/** Why the column names its rows instead of describing them, if it does. */
function identifierReason(column: Column): string | undefined {
  const words = nameWords(column.name);
  const last = words.at(-1) ?? '';
  const isCalledId =
    ID_WORDS.has(last) || words[0] === 'id' || /^(user|customer|row)id$/.test(last);
  if (!isNumeric(column)) return codedReason(column, isCalledId, NAME_WORDS.has(last));
  if (column.kind === 'date') return undefined;

  const { values } = column;
  let [low, high, count] = [Infinity, -Infinity, 0];
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    if (Number.isNaN(value)) continue;
    if (!Number.isInteger(value)) return undefined;
    if (value < low) low = value;
    if (value > high) high = value;
    count++;
  }
  const span = high - low + 1;
  if (isCalledId && span > 20 && distinctIntegers(values) > 20) return 'an identifier';
  if (span < count * 0.9) return undefined;

  const isFirst = column.index === 0;
  const isUnnamed = column.name === positionalName(column.index);
  // A price index or a quality index is a measurement.
  const isMeasure =
    last === 'index' && words.length > 1 && words[0] !== 'row' && span > count * 1.1 + 1;
  const isCalledNumber =
    (NUMBERING_WORDS.has(last) && !isMeasure) || words[0] === 'unnamed' || column.name === '#';
  const countsRows =
    count >= ENOUGH_ROWS &&
    span <= count * 1.1 + 1 &&
    (low === 0 || low === 1 || (isFirst && count >= 100));
  const isLongCode = isFirst && isUnnamed && count >= 50 && high >= 1e6 && low >= 1000;
  if (!(isCalledId || isCalledNumber || countsRows || isLongCode)) return undefined;
  const share = distinctIntegers(values) / count;
  if (countsRows && share >= 0.98) return 'row numbers';
  const isTrusted = isCalledId || isLongCode || (isCalledNumber && (isFirst || count >= 50));
  return isTrusted && share >= 0.9 ? 'an identifier' : undefined;
}

function distinctIntegers(values: Float64Array): number {
  const sorted = values.slice().sort();
  let count = 0;
  for (let i = 0; i < sorted.length && !Number.isNaN(sorted[i]); i++) {
    if (sorted[i] !== sorted[i - 1]) count++;
  }
  return count;
}

function codedReason(column: CodedColumn, isCalledId: boolean, isCalledName: boolean) {
  const { levels, codes, kind } = column;
  const filled = codes.length - missingCount(column);
  const share = levels.length / filled;
  if (isCalledId && (share > 0.9 || (share > 0.2 && levels.length > 20))) return 'an identifier';
  if (kind === 'text') {
    const isNames = share > 0.9 && capitalisedShare(levels, isCalledName ? 8 : 3) > 0.8;
    return isNames && (isCalledName || filled >= ENOUGH_ROWS)
      ? 'names that identify rows'
      : undefined;
  }
  if (share === 1 && (filled >= ENOUGH_ROWS || isCalledName))
    return 'a different value in every row';
  return share > 0.5 && filled >= 5 * ENOUGH_ROWS ? 'values that seldom repeat' : undefined;
}

/** The share of cells that are a few words, all capitalised, as the names of people are. */
function capitalisedShare(levels: readonly string[], mostWords: number): number {
  const isName = (level: string) =>
    level.split(' ', mostWords + 1).length <= mostWords &&
    !/(^|\s)\p{Ll}{4}/u.test(level) &&
    /\p{Lu}\p{Ll}/u.test(level);
  return levels.filter(isName).length / levels.length;
}
