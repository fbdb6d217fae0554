import { MOST_THREADS } from './heap';
import { type KernelRows, type KernelSpace, LINE_BYTES } from './kernel-space';

/** Σ coefficient·K(query, target), where `vectorRows` are positions in the list of queries. */
export interface KernelSum {
  readonly vectorRows: Int32Array;
  readonly coefficients: Float64Array;
}

interface ListedRows {
  readonly rows: KernelRows;
  readonly list: Int32Array;
}

/** About ten milliseconds of work. */
const BYTES_BETWEEN_CHECKS = 4e8;
const MOST_BLOCKS_SHARED = 0xffff;

/** Each sum at each target. When asked to stop, it leaves the rest at zero. */
export function kernelSums(
  space: KernelSpace,
  queries: ListedRows,
  sums: readonly KernelSum[],
  targets: ListedRows,
  stopRequested?: () => boolean,
): Float64Array[] {
  const { heap } = space;
  return heap.scope(() => {
    const starts = heap.int32(sums.length + 1);
    sums.forEach(({ vectorRows }, k) => (starts[k + 1] = starts[k] + vectorRows.length));
    const terms = heap.int32(starts[sums.length]);
    const coefficients = heap.float64(terms.length);
    sums.forEach((sum, k) => {
      terms.set(sum.vectorRows, starts[k]);
      coefficients.set(sum.coefficients, starts[k]);
    });
    const count = targets.list.length;
    const stride = space.padded(count);
    const out = heap.float64(sums.length * stride);
    const scratch = Array.from({ length: MOST_THREADS }, () => [
      heap.reserve(space.blockBytes),
      heap.reserve(queries.list.length * LINE_BYTES),
    ]);
    const job = heap.copyIntegers([
      ...[queries, targets].flatMap(({ rows, list }) => [
        rows.address,
        heap.copyIntegers(list).byteOffset,
        list.length,
      ]),
      starts.byteOffset,
      sums.length,
      terms.byteOffset,
      coefficients.byteOffset,
      out.byteOffset,
      stride,
      0,
      ...scratch.flat(),
    ]);
    const blockCount = stride / space.lanes;
    const affordable = BYTES_BETWEEN_CHECKS / (queries.list.length + 1) / space.blockBytes;
    const step = Math.min(MOST_BLOCKS_SHARED, MOST_THREADS * Math.ceil(affordable / MOST_THREADS));
    for (let first = 0; first < blockCount && !stopRequested?.(); first += step) {
      heap.simd.addKernelSums(job.byteOffset, first, Math.min(step, blockCount - first));
    }
    return sums.map((_, k) => out.slice(k * stride, k * stride + count));
  });
}

/** An estimate of the rounding error in a sum whose `vectorRows` are rows of `rows`. */
export function sumError({ errors }: KernelRows, { vectorRows, coefficients }: KernelSum): number {
  let squares = 0;
  for (let k = 0; k < vectorRows.length; k++)
    squares += (coefficients[k] * errors[vectorRows[k]]) ** 2;
  return Math.sqrt(squares);
}
