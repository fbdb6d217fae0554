import type { Notice } from '../outcome';

/** Plain data. Its typed arrays are in shared memory, so posting it to a worker copies no rows. */
export interface Table {
  readonly dialect: Dialect;
  readonly rowCount: number;
  /** The first line of each data row, 1-based and ascending. */
  readonly lines: Int32Array;
  /** The last line of each data row: later than its first where a cell holds a line break. */
  readonly lastLines: Int32Array;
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
  /** NaN where missing. Dates are days since 1970-01-01. */
  readonly values: Float64Array;
}

export interface CodedColumn extends ColumnIdentity {
  readonly kind: 'category' | 'text';
  /** The distinct values, spelled as in the file. */
  readonly levels: readonly string[];
  /** An index into `levels`, or -1 where missing. */
  readonly codes: Int32Array;
}
