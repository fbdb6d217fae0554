import type { Heap } from './heap';

const SMALLEST_WORTH_HELP = 300;

/** Factors diag(ridge) + scale·matrix, and solves with it. Only lower triangles are used. */
export class Cholesky {
  /** Between rows of `matrix`. The spare column takes what SIMD writes past the diagonal. */
  readonly stride: number;
  readonly matrix: Float64Array;
  readonly ridge: Float64Array;
  private readonly lower: number;
  private readonly scratch: Float64Array;
  private size = 0;

  constructor(
    private readonly heap: Heap,
    capacity: number,
  ) {
    if (capacity >= SMALLEST_WORTH_HELP) heap.callHelpers();
    this.stride = capacity + 1;
    this.matrix = heap.float64(capacity * this.stride);
    this.ridge = heap.float64(capacity);
    this.lower = heap.reserve(this.matrix.byteLength);
    this.scratch = heap.float64(capacity);
  }

  factor(size: number, scale: number): void {
    const { matrix, ridge, stride, lower, scratch } = this;
    this.size = size;
    this.heap.simd.factorCholesky(
      matrix.byteOffset,
      scale,
      ridge.byteOffset,
      size,
      stride,
      lower,
      scratch.byteOffset,
    );
  }

  solveInPlace(vector: Float64Array): void {
    this.heap.simd.solveCholesky(this.lower, this.size, this.stride, vector.byteOffset);
  }
}
