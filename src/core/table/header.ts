import { SEPARATOR_LINE } from './dialect';
import { foldCase } from './levels';
import { parseNumber } from './numbers';
import { type ColumnProfile, type Fit, fitOf, isRule } from './profile';
import { cellShape, isComment, type Sample, type SampleRecord } from './sample';

export interface Layout {
  /** Its cells stand over their columns. */
  readonly header?: SampleRecord;
  /** Records before this line are titles, comments, the header and units. */
  readonly firstDataLine: number;
}

/** `true` and `false` are the user's word. Names come from a model that expects them. */
export type HeaderHint = boolean | ReadonlySet<string> | undefined;

type Role = 'note' | 'names' | 'data';

/** Lines that look like data, such as `Year,2026`, may stand this far above a header. */
const LONGEST_METADATA = 30;
const LONGEST_NAME = 80;

export function findLayout(
  sample: Sample,
  profiles: readonly ColumnProfile[],
  hint: HeaderHint,
): Layout {
  const { records } = sample;
  const aligned = (i: number) => alignedWithData(records[i], sample);
  const roles: Role[] = [];
  const roleAt = (i: number) => (roles[i] ??= roleOf(records[i], sample, profiles));

  let start = records.findIndex((_, i) => roleAt(i) !== 'note');
  if (start < 0)
    start = Math.max(
      0,
      records.findIndex(({ cells }) => !isComment(cells)),
    );

  if (hint === false) return { firstDataLine: records[start].line };
  start = afterMetadata(start, sample, profiles, roleAt);

  // Without numbers to contradict them, rows of words can pass for names: only one is the header.
  let end = start;
  while (end < records.length && roleAt(end) !== 'data') {
    const isWords = roleAt(end) === 'names' && fitOf(aligned(end).cells, profiles).misfits === 0;
    if (end > start && isWords && !isUnits(records[end].cells)) break;
    end++;
  }
  if (end === records.length) end = Math.min(end, start + 1);

  const candidates = [...records.keys()].slice(start, end).filter((i) => roleAt(i) === 'names');
  const merits = candidates.map((i) => meritAsHeader(aligned(i), records[i + 1], sample));
  let header = candidates.at(merits.indexOf(Math.max(...merits)));
  if (typeof hint === 'object') {
    const named = records.findIndex(
      (_, i) =>
        i <= end && aligned(i).cells.some((c) => cellShape(c) === 'word' && hint.has(foldCase(c))),
    );
    if (named >= 0) header = named;
    else if (header !== undefined && !hasEvidence(fitOf(aligned(header).cells, profiles))) {
      return { firstDataLine: records[start].line };
    }
  }
  header ??= hint === true ? start : commentedHeader(start, sample, profiles);
  if (header === undefined) return { firstDataLine: records[start].line };
  return {
    header: aligned(header),
    firstDataLine: records[Math.max(header, end - 1)].lastLine + 1,
  };
}

function roleOf(record: SampleRecord, sample: Sample, profiles: readonly ColumnProfile[]): Role {
  const { cells } = record;
  const isSeparator = record.line === 1 && SEPARATOR_LINE.test(cells.join(sample.syntax.delimiter));
  if (isSeparator || /^sep=$/i.test(cells[0]) || isRule(cells)) return 'note';
  const fit = fitOf(cells, profiles);
  if (isComment(cells) && (cells[0] !== '#' || sample.syntax.delimiter === ' ')) {
    if (fit.quantities + fit.familiar === 0 || cells.length !== sample.width) return 'note';
  }
  if (isTitle(cells, fit, sample)) return 'note';
  return looksLikeNames(cells, fit, profiles) ? 'names' : 'data';
}

/** Far fewer cells than the table has, and they do not read as values. */
function isTitle(cells: readonly string[], fit: Fit, { records, width, syntax }: Sample): boolean {
  if (width === 1) return false;
  if (cells.length === 1) return fit.quantities === 0 || width > 2;
  if (fit.familiar > 0 || (fit.quantities > 0 && fit.misfits === 0 && cells.length >= width)) {
    return false;
  }
  // Spaces split a title into any number of cells.
  const isAskew = cells.length > width || cells.length < width - (fit.quantities > 0 ? 0 : 1);
  if (isAskew && syntax.delimiter === ' ' && fit.misfits + fit.novel > 0) return true;
  if (cells.length < width && fit.quantities > 0 && fit.misfits >= fit.quantities) return true;
  const usual = Math.max(...records.slice(-5).map(({ cells }) => cells.filter(Boolean).length));
  if (fit.filled === 1) return usual > 1 && cells[0] !== '' && (usual > 2 || fit.misfits > 0);
  return fit.filled * 2 < Math.min(usual, width) && fit.quantities <= 1 && cells[0] !== '';
}

function hasEvidence(fit: Fit): boolean {
  return fit.misfits + fit.novel > 0;
}

function looksLikeNames(cells: readonly string[], fit: Fit, profiles: readonly ColumnProfile[]) {
  const { quantities, misfits, familiar, novel } = fit;
  if (quantities > 0) {
    return familiar === 0 && (misfits > quantities || namesAreNumbers(cells, fit, profiles));
  }
  if (misfits > 0) return misfits + novel > familiar;
  if (profiles.some(({ isQuantity }, j) => isQuantity && cells[j] !== '') || familiar > 0) {
    // A label called y may well hold y and n.
    const against = familiar - (cells.at(-1) === 'y' && novel === cells.length - 1 ? 1 : 0);
    return novel > against + profiles.filter(({ isQuantity }) => isQuantity).length;
  }
  return novel > 0 || cells.every((cell) => cell.length <= LONGEST_NAME);
}

/** Headers such as `0,1,2` and `country,2023,2024,label`: evenly rising, and unlike the values. */
function namesAreNumbers(cells: readonly string[], fit: Fit, profiles: readonly ColumnProfile[]) {
  const numbers = cells.flatMap((cell, j) => {
    const value = profiles[j]?.isQuantity ? parseNumber(cell)?.withPoint : undefined;
    return value === undefined ? [] : [{ value, cell, profile: profiles[j] }];
  });
  if (numbers.length < 2) return false;
  const step = numbers[1].value - numbers[0].value;
  const isEven = numbers.every(
    ({ value }, i) =>
      i === 0 || Math.abs(value - numbers[i - 1].value - step) < Math.abs(step) / 20,
  );
  if (!isEven) return false;
  const isYear = (cell: string) => /^(19|20)\d\d$/.test(cell);
  const isOnlyYear = ({ cell, profile }: (typeof numbers)[number]) =>
    isYear(cell) &&
    profile.counts.size > 2 &&
    [...profile.counts.keys()].filter(isYear).length === 1;
  if (numbers.every(isOnlyYear)) return true;
  if (hasEvidence(fit)) return numbers.length > 3 || (numbers[0].cell === '0' && step === 1);
  const isOutsider = ({ cell, profile }: (typeof numbers)[number]) =>
    profile.repeats && profile.counts.get(cell) === 1 && profile.counts.size > 2;
  return (
    numbers.length > 2 && cells.every((cell, j) => cell === String(j)) && numbers.some(isOutsider)
  );
}

function isUnits(cells: readonly string[]): boolean {
  return cells.every((cell) => /^(?:[[(].*[\])]|-?)$/.test(cell));
}

/** Passes over a block of `key,value` lines when a true header follows it. */
function afterMetadata(
  start: number,
  { records }: Sample,
  profiles: readonly ColumnProfile[],
  roleAt: (i: number) => Role,
): number {
  let sawValues = false;
  for (let i = start; i < Math.min(records.length - 1, start + LONGEST_METADATA); i++) {
    const fit = fitOf(records[i].cells, profiles);
    const afterBlank = i > start && records[i].line > records[i - 1].lastLine + 1;
    const isHeader = roleAt(i) === 'names' && fit.misfits > 0 && fit.filled * 2 > profiles.length;
    if (isHeader) return afterBlank || !sawValues ? i : start;
    if (roleAt(i) === 'names' && i === start && roleAt(i + 1) === 'names') {
      // Of two rows of words, the first is a title if a blank line parts it from the second.
      const gaps = [i + 1, i + 2].map((k) => records.at(k)?.line ?? 0);
      if (gaps[0] > records[i].lastLine + 1 && gaps[1] === gaps[0] + 1) return i + 1;
    }
    if (roleAt(i) === 'data' && fit.misfits === 0 && records[i].cells.length >= profiles.length) {
      if (sawValues && fit.quantities + fit.familiar > 1) break;
      sawValues = true;
    }
  }
  return start;
}

/** Among titles, names and units, the header has the most distinct words and sits on the data. */
function meritAsHeader(record: SampleRecord, next: SampleRecord | undefined, { width }: Sample) {
  // The column of an index often has no name.
  const names = record.cells
    .slice(0, width)
    .filter((c, j) => j === 0 || cellShape(c) !== 'missing');
  const standsApart = next !== undefined && next.line > record.lastLine + 1;
  const flaws = [standsApart, record.cells.length !== width, isUnits(record.cells)];
  return Math.min(0.8, new Set(names).size / width) - flaws.filter(Boolean).length / 4;
}

/** NumPy and gnuplot write the header as the last comment. */
function commentedHeader(start: number, sample: Sample, profiles: readonly ColumnProfile[]) {
  if (start === 0 || !isComment(sample.records[start - 1].cells)) return undefined;
  const { cells } = alignedWithData(sample.records[start - 1], sample);
  const fit = fitOf(cells, profiles);
  return cells.length === sample.width && fit.quantities === 0 ? start - 1 : undefined;
}

/** Drops a comment mark, and makes room for the column of row names that R leaves unnamed. */
function alignedWithData(record: SampleRecord, { records, width, syntax }: Sample): SampleRecord {
  let { cells } = record;
  if (syntax.delimiter === ' ' && cells[0] === '#' && cells.length > width) cells = cells.slice(1);
  else if (/^# ./.test(cells[0])) {
    if (!/^# of /.test(cells[0])) cells = cells.with(0, cells[0].slice(2));
  } else if (cells.length === width - 1 && width > 2) {
    const rows = records.filter((row) => row.cells.length === width);
    const hasRowNames =
      new Set(rows.map((row) => row.cells[0])).size === rows.length &&
      rows.every(
        (row, i) => cellShape(row.cells[0]) === 'word' || /^\d+$/.test(rows[i].cells[0]),
      ) &&
      rows.filter((row) => row.cells[width - 1] !== '').length * 2 > rows.length;
    if (hasRowNames) cells = ['', ...cells];
  }
  return { ...record, cells };
}
