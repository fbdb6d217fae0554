export function sharedInts(length: number): Int32Array {
  return new Int32Array(new SharedArrayBuffer(length * 4));
}

const SLAB_BYTES = 2 ** 20;

/** Hands out columns of one length. Short ones share a buffer, as a buffer each is slow to post. */
export class ColumnMemory {
  private slab = new SharedArrayBuffer(0);
  private used = 0;

  constructor(
    private readonly rowCount: number,
    private readonly columnCount: number,
  ) {}

  floats(): Float64Array {
    const offset = this.reserve(this.rowCount * 8);
    return new Float64Array(this.slab, offset, this.rowCount);
  }

  ints(): Int32Array {
    const offset = this.reserve(Math.ceil(this.rowCount / 2) * 8);
    return new Int32Array(this.slab, offset, this.rowCount);
  }

  private reserve(bytes: number): number {
    if (this.used + bytes > this.slab.byteLength) {
      const columns = Math.min(this.columnCount, Math.ceil(SLAB_BYTES / bytes));
      this.slab = new SharedArrayBuffer(bytes * columns);
      this.used = 0;
    }
    this.used += bytes;
    return this.used - bytes;
  }
}
