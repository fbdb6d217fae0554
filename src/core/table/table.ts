import type { Notice } from '../outcome';

/** Plain data. Its typed arrays are in shared memory, so posting it to a worker copies no rows. */
export interface Table {
  readonly dialect: Dialect;
  readonly rowCount: number;
  /** The first line of each data row, 1-based and ascending. */
  readonly lines: Int32Array;
  /** The last line of each data row: later than its first where a cell holds a line break. */
  readonly lastLines: Int32Array;
  /** How many cells each row has. */
  readonly cellCounts: Int32Array;
  /** Rows with too few or too many cells, whose values may sit in the wrong columns. */
  readonly raggedRows: readonly number[];
  /** A row with more cells in the file than `cellCounts` says has them joined in this column. */
  readonly proseColumn?: number;
  /** Where the header ends, and how many columns it reaches across. */
  readonly header?: { readonly lastLine: number; readonly cellCount: number };
  readonly columns: readonly Column[];
  /** What was skipped, ragged, stray or ambiguous. */
  readonly notices: readonly Notice[];
}

export interface Dialect {
  /** A space stands for any run of spaces. */
  readonly delimiter: string;
  readonly quote: '"' | "'";
  /** 1-based; absent when the table has no header. */
  readonly headerLine?: number;
}

export type Column = NumericColumn | CodedColumn;

interface ColumnIdentity {
  /** Unique and never empty. */
  readonly name: string;
  /** 0-based position in the file and in `Table.columns`. */
  readonly index: number;
}

export interface NumericColumn extends ColumnIdentity {
  readonly kind: 'number' | 'date';
  readonly spelling: Spelling;
  /** NaN where missing, else finite. Dates are days since 1970-01-01. */
  readonly values: Float64Array;
  /** How many cells are missing because they hold something else. */
  readonly strayCount: number;
}

/** How a column writes its numbers or dates. */
export interface Spelling {
  /** Settles 1,234 and 1.234. */
  readonly decimal: '.' | ',';
  /** Settles 01/02/2024. */
  readonly dayFirst: boolean;
  /** Every value is bare digits with at most a sign, the decimal mark and an exponent. */
  readonly plain: boolean;
}

export interface CodedColumn extends ColumnIdentity {
  readonly kind: 'category' | 'text';
  readonly folding: Folding;
  /** The distinct values, each in its commonest spelling, trimmed. */
  readonly levels: readonly string[];
  /** An index into `levels`, or -1 where missing. */
  readonly codes: Int32Array;
}

/** Which spellings are one value: identical ones, any case, or any word for yes (or for no). */
export type Folding = 'exact' | 'case' | 'boolean';

export function isNumeric(column: Column): column is NumericColumn {
  return column.kind === 'number' || column.kind === 'date';
}

export function isMissingAt(column: Column, row: number): boolean {
  return isNumeric(column) ? Number.isNaN(column.values[row]) : column.codes[row] < 0;
}

export function missingCount(column: Column): number {
  let count = 0;
  if (isNumeric(column)) {
    const { values } = column;
    for (let row = 0; row < values.length; row++) if (Number.isNaN(values[row])) count++;
  } else {
    const { codes } = column;
    for (let row = 0; row < codes.length; row++) if (codes[row] < 0) count++;
  }
  return count;
}
