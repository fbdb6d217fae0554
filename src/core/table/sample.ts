import type { Notice } from '../outcome';
import { parseDate } from './dates';
import type { Syntax } from './fields';
import { trimCell } from './levels';
import { isMissingNumber } from './missing';
import { parseNumber, parsePlainNumber, POINT } from './numbers';
import { forEachRecord } from './records';

export interface SampleRecord {
  /** Trimmed. */
  readonly cells: readonly string[];
  readonly line: number;
  readonly lastLine: number;
}

/** The first records of a file that are not blank. */
export interface Sample {
  readonly syntax: Syntax;
  readonly records: readonly SampleRecord[];
  /** The commonest number of cells, titles and comments aside. */
  readonly width: number;
  /** The share of the records that have that number. */
  readonly agreement: number;
  readonly problem?: Notice;
}

const SAMPLE_RECORDS = 200;
const SAMPLE_CELLS = 20_000;
const FEWEST_RECORDS = 6;
const LONGEST_PREAMBLE = 5000;
const COMMENT = /^(?:#+(?:\s|$)|##|\/\/|%(?:\s\s*[^\s\d]|%|$)|@(?:relation|attribute|data)\b)/i;

/** A line that only a comment starts like. `#ff0000` and `#N/A` are data. */
export function isComment(cells: readonly string[]): boolean {
  return COMMENT.test(cells[0]) && !isMissingNumber(cells[0].trim());
}

export function takeSample(text: string, syntax: Syntax): Sample {
  const records: SampleRecord[] = [];
  const widths = new Map<number, number>();
  let [counted, cellCount] = [0, 0];
  const problem = forEachRecord(text, syntax, (raw, line, lastLine) => {
    const cells = raw.map(trimCell);
    if (cells.every((cell) => cell === '')) return false;
    records.push({ cells, line, lastLine });
    if (isComment(cells)) return records.length > LONGEST_PREAMBLE;
    widths.set(cells.length, (widths.get(cells.length) ?? 0) + 1);
    cellCount += cells.length;
    return ++counted >= (cellCount > SAMPLE_CELLS ? FEWEST_RECORDS : SAMPLE_RECORDS);
  });
  // Single cells are mostly titles and notes, so they outvote a table only in large numbers.
  const votes = ([width, count]: [number, number]) => (width === 1 ? count / 5 : count);
  const [[width, count] = [1, 0]] = [...widths].sort((a, b) => votes(b) - votes(a) || b[0] - a[0]);
  return { syntax, records, width, agreement: count / Math.max(1, counted), problem };
}

/** `quantity`: a number or a date. */
export function cellShape(cell: string): 'missing' | 'quantity' | 'word' {
  if (!Number.isNaN(parsePlainNumber(cell, POINT))) return 'quantity';
  if (isMissingNumber(cell)) return 'missing';
  return /\p{Nd}/u.test(cell) && (parseNumber(cell) ?? parseDate(cell)) ? 'quantity' : 'word';
}
