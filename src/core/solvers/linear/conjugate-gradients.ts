import type { PackedRows } from '../../math/packed-rows';
import type { RowList } from '../../math/row-list';
import { biasRidge, type NewtonEquation } from './newton-equation';

/** Of the squared residual. */
const REDUCTION = { usual: 1e-2, finest: 1e-10 };

/**
 * Preconditioned by the diagonal; `list` holds the rows with their curvatures. Every iterate points
 * downhill. Tells whether it converged.
 */
export function conjugateGradients(
  packed: PackedRows,
  list: RowList,
  { scale, downhill, direction }: NewtonEquation,
  maxSteps: number,
): boolean {
  const { heap, width, address, meanSquaredNorm } = packed;
  const { rows, factors, count } = list;
  const { simd } = heap;
  return heap.scope(() => {
    const residual = heap.copy(downhill);
    const [inverse, search, image] = [0, 1, 2].map(() => heap.float64(width));
    const products = heap.float64(count);
    for (let k = 0; k < count; k++) factors[k] *= scale;
    simd.addSquares(address, rows.byteOffset, factors.byteOffset, count, inverse.byteOffset);
    const ridge = biasRidge(inverse[0], scale);
    for (let j = 0; j < width; j++) inverse[j] = 1 / (inverse[j] + (j > 0 ? 1 : ridge));
    direction.fill(0);

    // The stiffer the rows' directions, the more error a small residual can hide in the others.
    const reduction = Math.max(
      REDUCTION.finest,
      REDUCTION.usual / Math.sqrt(1 + scale * meanSquaredNorm),
    );
    for (let step = 0, previous = Infinity, goal = 0; step < maxSteps; step++) {
      let size = 0;
      for (let j = 0; j < width; j++) size += residual[j] * residual[j] * inverse[j];
      if (step === 0) goal = size * reduction;
      if (!(size > goal)) return true;
      const kept = size / previous;
      for (let j = 0; j < width; j++)
        image[j] = search[j] = residual[j] * inverse[j] + kept * search[j];
      image[0] *= ridge;
      packed.multiplyListed(list, search, products);
      packed.addRows({ rows, factors: products, count }, image);
      const length = size / simd.dot(search.byteOffset, image.byteOffset, width);
      simd.addScaled(direction.byteOffset, search.byteOffset, width, length);
      simd.addScaled(residual.byteOffset, image.byteOffset, width, -length);
      previous = size;
    }
    return false;
  });
}
