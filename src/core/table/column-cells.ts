import { type DecimalMark, parseNumber, parsePlainNumber } from './numbers';
import type { ColumnMemory } from './shared-arrays';

const NO_MARK = -1;

/**
 * A column's cells as they are read. Plain numbers go straight into `values`. Every other cell is
 * kept once, in `spellings`, until the whole column has been seen and its kind can be decided.
 */
export class ColumnCells {
  /** Absent in a column that keeps every cell as it is spelled. */
  readonly values?: Float64Array;
  /** For each row, 1 + its index in `spellings`, or 0 for a plain number. */
  codes?: Int32Array;
  readonly spellings: string[] = [];
  readonly counts: number[] = [];
  private readonly codeOf = new Map<string, number>();
  private markCode: number;

  /** Without a `mark`, only whole numbers are plain until a cell proves which mark is in use. */
  constructor(
    private readonly memory: ColumnMemory,
    keepSpellings: boolean,
    public mark?: DecimalMark,
  ) {
    this.values = keepSpellings ? undefined : memory.floats();
    this.markCode = mark?.charCodeAt(0) ?? NO_MARK;
  }

  add(row: number, cell: string): void {
    if (this.values !== undefined) {
      const value = parsePlainNumber(cell, this.markCode);
      this.values[row] = value;
      if (!Number.isNaN(value)) return;
    }
    const code = this.codeOf.get(cell) ?? this.addSpelling(cell);
    (this.codes ??= this.memory.ints())[row] = code;
    this.counts[code - 1]++;
  }

  /** What `parsePlainNumber` is given for this column now; undefined if it keeps every spelling. */
  get plainMark(): number | undefined {
    return this.values && this.markCode;
  }

  /** Forgets the last row. */
  remove(row: number): void {
    const code = this.codes?.[row] ?? 0;
    if (code > 0) this.counts[code - 1]--;
  }

  private addSpelling(cell: string): number {
    if (this.values !== undefined && this.mark === undefined) {
      this.mark = parseNumber(cell.trim())?.proves;
      this.markCode = this.mark?.charCodeAt(0) ?? NO_MARK;
    }
    this.counts.push(0);
    this.codeOf.set(cell, this.spellings.push(cell));
    return this.spellings.length;
  }
}
