import type { Heap } from './heap';

/** Some of a `PackedRows`' rows, each with a factor. */
export interface ListedRows {
  readonly rows: Int32Array;
  readonly factors: Float64Array;
  readonly count: number;
}

export class RowList implements ListedRows {
  readonly rows: Int32Array;
  readonly factors: Float64Array;
  count = 0;
  private readonly zeros: Float64Array;

  constructor(
    private readonly heap: Heap,
    capacity: number,
  ) {
    this.rows = heap.int32(capacity);
    this.factors = heap.float64(capacity);
    this.zeros = heap.float64(capacity);
  }

  /** Lists where `next` differs from `known`, with the difference, and updates `known`. */
  ofChanges(next: Float64Array, known: Float64Array): this {
    this.count = this.heap.simd.listChanges(
      next.byteOffset,
      known.byteOffset,
      next.length,
      this.rows.byteOffset,
      this.factors.byteOffset,
    );
    return this;
  }

  ofNonZeros(values: Float64Array): this {
    this.ofChanges(values, this.zeros);
    this.heap.simd.clear(this.zeros.byteOffset, this.zeros.byteLength);
    return this;
  }

  ofNonZerosInOrder(values: Float64Array, order: Int32Array): this {
    const { rows, factors } = this;
    let count = 0;
    for (let k = 0; k < order.length; k++) {
      if (values[order[k]] === 0) continue;
      rows[count] = order[k];
      factors[count++] = values[order[k]];
    }
    this.count = count;
    return this;
  }
}
