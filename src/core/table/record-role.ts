import { SEPARATOR_LINE } from './dialect';
import { parseNumber } from './numbers';
import { type ColumnProfile, type Fit, fitOf, isRule } from './profile';
import { isComment, type Sample } from './sample';

/** What a record at the top of a file looks like. `names` may also be units or a title. */
export type Role = 'note' | 'names' | 'data';

export function roleOf(
  cells: readonly string[],
  sample: Sample,
  profiles: readonly ColumnProfile[],
): Role {
  const { syntax, width } = sample;
  if (SEPARATOR_LINE.test(cells.join(syntax.delimiter)) || isRule(cells) || isUnits(cells)) {
    return 'note';
  }
  const fit = fitOf(cells, profiles);
  const isNumberSign = cells[0] === '#' && syntax.delimiter !== ' ';
  const hasValues = fit.quantities + fit.familiar > 0 && cells.length === width;
  if ((isComment(cells) && !isNumberSign && !hasValues) || isTitle(cells, fit, sample))
    return 'note';
  return looksLikeNames(cells, fit, profiles) ? 'names' : 'data';
}

/** As in `[cm],(kg),-`. */
function isUnits(cells: readonly string[]): boolean {
  return cells.every((cell) => /^(?:\[.*\]|\(\D.*\)|-?)$/.test(cell));
}

/** Far from the table's width, and not made of its values. */
function isTitle(cells: readonly string[], fit: Fit, { records, width, syntax }: Sample): boolean {
  const { quantities, misfits, familiar, novel, filled } = fit;
  if (width === 1) return false;
  if (cells.length === 1) return quantities === 0 || width > 2;
  const isShort = cells.length < width;
  if (familiar > 0 || (quantities > 0 && misfits === 0 && !isShort)) return false;
  if (isShort && quantities > 0 && misfits >= quantities) return true;
  // Spaces split a title into any number of cells.
  const isAskew = cells.length > width || cells.length < width - (quantities > 0 ? 0 : 1);
  if (isAskew && syntax.delimiter === ' ' && misfits + novel > 0) return true;

  if (cells[0] === '') return false;
  const usual = Math.max(...records.slice(-5).map((row) => row.cells.filter(Boolean).length));
  if (filled === 1) return usual > (misfits > 0 ? 1 : 2);
  return filled * 2 < Math.min(usual, width) && quantities <= 1;
}

function looksLikeNames(cells: readonly string[], fit: Fit, profiles: readonly ColumnProfile[]) {
  const { quantities, misfits, familiar, novel } = fit;
  if (quantities > 0) {
    return familiar === 0 && (misfits > quantities || namesAreNumbers(cells, fit, profiles));
  }
  if (misfits > 0) return misfits + novel > familiar;
  const missingQuantities = profiles.filter(({ isQuantity }, j) => isQuantity && cells[j]).length;
  if (familiar + missingQuantities === 0) {
    return novel > 0 || cells.every((cell) => cell.length <= LONGEST_NAME);
  }
  // A label called y may well hold y and n.
  const isCalledY = cells.at(-1) === 'y' && novel === cells.length - 1;
  return isCalledY || novel > familiar + missingQuantities;
}

const LONGEST_NAME = 80;
const YEAR = /^(19|20)\d\d$/;

/** Headers such as `0,1,2` and `country,2023,2024,label`: evenly spaced, and unlike the values. */
function namesAreNumbers(cells: readonly string[], fit: Fit, profiles: readonly ColumnProfile[]) {
  const numbers: (ColumnProfile & { value: number; cell: string })[] = [];
  for (const [j, cell] of cells.entries()) {
    const value = profiles.at(j)?.isQuantity ? parseNumber(cell)?.withPoint : undefined;
    if (value === undefined) continue;
    const count = numbers.push({ value, cell, ...profiles[j] });
    if (count < 2) continue;
    const [firstStep, step] = [1, count - 1].map((i) => numbers[i].value - numbers[i - 1].value);
    if (!(Math.abs(step - firstStep) < Math.abs(step) / 20)) return false;
  }
  if (numbers.length < 2) return false;

  const areTheOnlyYears = numbers.every(
    ({ cell, counts }) =>
      counts.size > 2 && [...counts.keys()].filter((key) => YEAR.test(key)).join() === cell,
  );
  if (areTheOnlyYears) return true;
  const countsFromZero = numbers.every(({ cell }, i) => cell === String(i));
  if (fit.misfits + fit.novel > 0) return countsFromZero || numbers.length > 3;
  const hasOutsider = numbers.some(
    ({ cell, repeats, counts }) => repeats && counts.get(cell) === 1 && counts.size > 2,
  );
  return countsFromZero && numbers.length > 2 && hasOutsider;
}
