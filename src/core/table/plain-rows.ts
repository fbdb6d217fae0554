import type { ColumnCells } from './column-cells';
import type { Syntax } from './fields';
import { MAX_RECORD_LENGTH } from './limits';
import { countFilledLines } from './lines';
import { parsePlainNumber } from './numbers';
import { LineClassifier } from './other-lines';
import type { ColumnProfile } from './profile';
import { readChunk } from './records';

/** What another thread must know of a table to read a chunk of it. Plain data. */
export interface RowShape {
  readonly syntax: Syntax;
  readonly profiles: readonly ColumnProfile[];
  readonly header?: readonly string[];
  /** Each column's decimal mark as a character code; undefined where it keeps every spelling. */
  readonly marks: readonly (number | undefined)[];
}

/** A chunk in which every line is one full data row. */
export interface PlainRows {
  readonly rowCount: number;
  /** Row-major. NaN where the cell is not a plain number. */
  readonly values: Float64Array;
  /** The cells that are not, in the same order. */
  readonly others: readonly string[];
}

/** Gives undefined for a chunk with any line whose meaning could depend on the lines before it. */
export type PlainRowReader = (chunk: string) => PlainRows | undefined;

export function plainRowReader({ syntax, profiles, header, marks }: RowShape): PlainRowReader {
  const classifier = new LineClassifier(profiles, header);
  const width = marks.length;
  return (chunk) => {
    const rowCount = countFilledLines(chunk);
    if (chunk.length > MAX_RECORD_LENGTH || rowCount * width > chunk.length + 1) return undefined;
    const values = new Float64Array(rowCount * width);
    const others: string[] = [];
    const { stopped, fault } = readChunk(chunk, 0, syntax, false, (cells, row, lastLine) => {
      if (lastLine > row || cells.length !== width || classifier.kindOf(cells) !== 'data') {
        return true;
      }
      for (let j = 0; j < width; j++) {
        const mark = marks[j];
        const value = mark === undefined ? NaN : parsePlainNumber(cells[j], mark);
        values[row * width + j] = value;
        if (Number.isNaN(value)) others.push(cells[j]);
      }
      return false;
    });
    return stopped || fault ? undefined : { rowCount, values, others };
  };
}

export function storePlainRows(
  { rowCount, values, others }: PlainRows,
  columns: readonly ColumnCells[],
  firstRow: number,
): void {
  const width = columns.length;
  for (let j = 0; j < width; j++) {
    const target = columns[j].values;
    if (target) for (let i = 0; i < rowCount; i++) target[firstRow + i] = values[i * width + j];
  }
  for (let at = 0, k = 0; k < others.length; at++) {
    if (!Number.isNaN(values[at])) continue;
    columns[at % width].add(firstRow + Math.floor(at / width), others[k++]);
  }
}
