import type { Design } from './design';
import { withHeap } from './heap';

interface Hyperplane {
  readonly weights: Float64Array;
  readonly bias: number;
}

/** Rows pass through SIMD memory in pieces that stay in the processor's cache. */
const VALUES_PER_PIECE = 16_384;

/** θᵀx for the given rows, one array for each hyperplane. */
export function linearScores(
  design: Design,
  rows: Int32Array,
  hyperplanes: readonly Hyperplane[],
): Float64Array[] {
  const scores = denseProducts(design, rows, hyperplanes);
  hyperplanes.forEach((hyperplane, k) => addOtherTerms(design, rows, hyperplane, scores[k]));
  return scores;
}

function denseProducts(design: Design, rows: Int32Array, hyperplanes: readonly Hyperplane[]) {
  const scores = hyperplanes.map(() => new Float64Array(rows.length));
  const width = design.denseCount;
  if (width === 0) return scores;
  return withHeap((heap) => {
    const pieceRows = Math.min(rows.length, 4 * Math.ceil(VALUES_PER_PIECE / width / 4));
    const piece = heap.float64(pieceRows * width);
    const products = heap.float64(pieceRows);
    const vectors = hyperplanes.map(({ weights }) => heap.copy(weights.subarray(0, width)));
    for (let from = 0; from < rows.length; from += pieceRows) {
      const pieceOfRows = rows.subarray(from, from + pieceRows);
      const count = pieceOfRows.length;
      copyDenseRows(design, pieceOfRows, piece);
      vectors.forEach((vector, k) => {
        heap.simd.multiplyDense(
          piece.byteOffset,
          width,
          count,
          vector.byteOffset,
          width,
          products.byteOffset,
        );
        scores[k].set(products.subarray(0, count), from);
      });
    }
    return scores;
  });
}

function copyDenseRows({ dense, denseCount }: Design, rows: Int32Array, target: Float64Array) {
  for (let i = 0, run; i < rows.length; i += run) {
    run = 1;
    while (i + run < rows.length && rows[i + run] === rows[i] + run) run++;
    const from = rows[i] * denseCount;
    const length = run * denseCount;
    // A block copy pays for its set-up only on longer runs of neighbouring rows.
    if (length > 64) target.set(dense.subarray(from, from + length), i * denseCount);
    else for (let j = 0; j < length; j++) target[i * denseCount + j] = dense[from + j];
  }
}

function addOtherTerms(
  design: Design,
  rows: Int32Array,
  { weights, bias }: Hyperplane,
  scores: Float64Array,
) {
  let offset = design.denseCount;
  for (const { levels, levelCount } of design.categories) {
    for (let i = 0; i < rows.length; i++) {
      const level = levels[rows[i]];
      if (level >= 0) scores[i] += weights[offset + level];
    }
    offset += levelCount;
  }
  const { starts, features, values } = design.sparse;
  for (let i = 0; values.length > 0 && i < rows.length; i++) {
    let sum = scores[i];
    for (let k = starts[rows[i]], end = starts[rows[i] + 1]; k < end; k++) {
      sum += values[k] * weights[offset + features[k]];
    }
    scores[i] = sum;
  }
  for (let i = 0; i < rows.length; i++) scores[i] += bias;
}
