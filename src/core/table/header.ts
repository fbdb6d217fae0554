import { foldCase } from './levels';
import { type ColumnProfile, type Fit, fitOf } from './profile';
import { type Role, roleOf } from './record-role';
import { cellShape, isComment, type Sample, type SampleRecord } from './sample';

export interface Layout {
  /** Its cells stand over their columns. */
  readonly header?: SampleRecord;
  /** Records before this line are titles, comments, the header and units. */
  readonly firstDataLine: number;
}

/** `true` and `false` are the user's word. Names, in folded case, are those a model expects. */
export type HeaderHint = boolean | ReadonlySet<string> | undefined;

/** A record at the top of the file, weighed as a possible header. */
interface Candidate {
  readonly record: SampleRecord;
  readonly role: Role;
  readonly fit: Fit;
  readonly merit: number;
  readonly followsBlank: boolean;
}

/** How many records past the titles may still belong above the data. */
const LONGEST_HEAD = 30;

export function findLayout(
  sample: Sample,
  profiles: readonly ColumnProfile[],
  hint: HeaderHint,
): Layout {
  const { records } = sample;
  const first = Math.max(
    0,
    records.findIndex(({ cells }) => roleOf(cells, sample, profiles) !== 'note'),
  );
  if (hint === false) return { firstDataLine: records[first].line };

  const top = records
    .slice(first, first + LONGEST_HEAD)
    .map((_, i) => weigh(first + i, sample, profiles));
  const rest = top.slice(metadataLength(top, sample.width));
  const head = rest.slice(0, headLength(rest));
  const above = first > 0 ? weigh(first - 1, sample, profiles) : undefined;
  let header = best(
    head.filter(({ role }) => role === 'names'),
    ({ merit }) => merit,
  );
  if (typeof hint === 'object') {
    const near = [...(above ? [above] : []), ...rest.slice(0, head.length + 1)];
    // Rows of words pass for a header by default, but not where the expected names are known.
    const isEvident = header !== undefined && header.fit.misfits + header.fit.novel > 0;
    header = withNames(near, hint) ?? (isEvident ? header : undefined);
  }
  if (hint === true) header ??= rest[0];
  if (above && isComment(records[first - 1].cells) && isCommentedHeader(above, sample))
    header ??= above;
  if (header === undefined) return { firstDataLine: rest[0].record.line };
  const lastLine = Math.max(header.record.lastLine, head.at(-1)?.record.lastLine ?? 0);
  return { header: header.record, firstDataLine: lastLine + 1 };
}

/** Among titles, names and units, the header has the most distinct words and sits on the data. */
function weigh(index: number, sample: Sample, profiles: readonly ColumnProfile[]): Candidate {
  const { records, width } = sample;
  const followsBlank = (i: number) =>
    i > 0 && i < records.length && records[i].line > records[i - 1].lastLine + 1;
  const cells = alignedWithData(records[index].cells, sample);
  // The column of an index often has no name.
  const names = new Set(cells.filter((cell, j) => j === 0 || cellShape(cell) !== 'missing'));
  const flaws = [followsBlank(index + 1), cells.length !== width].filter(Boolean).length;
  return {
    record: { ...records[index], cells },
    role: roleOf(records[index].cells, sample, profiles),
    fit: fitOf(cells, profiles),
    merit: Math.min(0.8, names.size / width) - flaws / 4,
    followsBlank: followsBlank(index),
  };
}

/** Lines like `Year,2026` look like data, until a true header follows them. */
function metadataLength(top: readonly Candidate[], width: number): number {
  const isHeader = ({ role, fit }: Candidate) =>
    role === 'names' && fit.misfits > 0 && fit.filled * 2 > width;
  const header = top.slice(0, -1).findIndex(isHeader);
  if (header <= 0) return 0;
  const rows = top
    .slice(0, header)
    .filter(
      ({ role, fit, record }) =>
        role === 'data' && fit.misfits === 0 && record.cells.length >= width,
    );
  const areValues = rows.filter(({ fit }) => fit.quantities + fit.familiar > 1).length > 1;
  return rows.length === 0 || (top[header].followsBlank && !areValues) ? header : 0;
}

/** How many records come before the first data row. */
function headLength(rest: readonly Candidate[]): number {
  const length = rest.findIndex(({ role, fit, merit, record }, i) => {
    if (role !== 'names' || i === 0 || fit.misfits > 0) return role === 'data';
    // With no numbers to contradict it, any row of new words looks like names.
    const isBetterHeader = merit > rest[i - 1].merit && rest[i - 1].role === 'names';
    const phrases = record.cells.filter((cell) => cell.includes(' ')).length;
    const isDescription = Math.min(fit.novel, phrases) > 1 && rest.length === LONGEST_HEAD;
    return !(isDescription || (isBetterHeader && (fit.novel > 0 || !rest.at(i + 1)?.followsBlank)));
  });
  return length < 0 ? 1 : length;
}

function withNames(candidates: readonly Candidate[], names: ReadonlySet<string>) {
  const matches = ({ record }: Candidate) =>
    record.cells.filter((cell) => cellShape(cell) === 'word' && names.has(foldCase(cell))).length;
  const isNamed = (each: Candidate) =>
    matches(each) > (each.role === 'names' ? 0 : each.record.cells.length / 2);
  return best(candidates.filter(isNamed), matches);
}

/** The first of those that score highest. */
function best(candidates: readonly Candidate[], score: (candidate: Candidate) => number) {
  const scores = candidates.map(score);
  return candidates.at(scores.indexOf(Math.max(...scores)));
}

/** NumPy and gnuplot write the header as the last comment. */
function isCommentedHeader({ record: { cells }, fit }: Candidate, { width }: Sample): boolean {
  return cells.length === width && fit.quantities === 0 && cells[0] !== '#';
}

/** Drops a comment mark, and makes room for the column of row names that R leaves unnamed. */
function alignedWithData(cells: readonly string[], { records, width, syntax }: Sample) {
  if (syntax.delimiter === ' ' && cells[0] === '#' && cells.length > width) return cells.slice(1);
  if (/^# (?!of )/.test(cells[0])) return cells.with(0, cells[0].slice(2));
  if (cells.length !== width - 1 || width < 3) return cells;
  const rows = records.map((record) => record.cells).filter((row) => row.length === width);
  const hasRowNames =
    new Set(rows.map(([name]) => name)).size === rows.length &&
    rows.every(
      ([name], i) =>
        cellShape(name) === 'word' || (/^\d+$/.test(name) && !(+name < +rows[i - 1]?.[0])),
    ) &&
    rows.filter((row) => row[width - 1] !== '').length * 2 > rows.length;
  return hasRowNames ? ['', ...cells] : cells;
}
