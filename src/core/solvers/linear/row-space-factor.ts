import { Cholesky } from '../../math/cholesky';
import { allRows } from '../../math/design';
import type { PackedRows } from '../../math/packed-rows';
import type { RowList } from '../../math/row-list';
import type { NewtonEquation } from './newton-equation';

/** The direction is a small difference of large terms; each pass wins back the digits lost. */
const PASSES = 3;

/**
 * Solves Newton equations with a row-by-row matrix, for fewer rows than features (Woodbury). With
 * D the scaled curvatures and y = D·X·direction, the weights' direction is downhill − Xᵀy, where
 * (D⁻¹ + XXᵀ)·y = X·downhill + c·s and c makes s·y equal the bias's downhill.
 */
export class RowSpaceFactor {
  private readonly cholesky: Cholesky;
  /** Row i holds the products with rows 0 to i. */
  private readonly products: Float64Array;
  private readonly ones: Float64Array;
  private readonly forDownhill: Float64Array;
  private readonly forSigns: Float64Array;

  constructor(
    private readonly rows: PackedRows,
    private readonly list: RowList,
  ) {
    const { heap, count, address } = rows;
    this.cholesky = new Cholesky(heap, count);
    this.products = heap.float64(count * count);
    [this.ones, this.forDownhill, this.forSigns] = [0, 1, 2].map(() => heap.float64(count).fill(1));
    const spread = heap.float64(rows.width);
    const each = heap.copyIntegers(allRows(count));
    for (let i = 0; i < count; i++) {
      heap.simd.clear(spread.byteOffset, spread.byteLength);
      heap.simd.addRows(
        address,
        each.byteOffset + 4 * i,
        this.ones.byteOffset,
        1,
        spread.byteOffset,
      );
      heap.simd.multiplyRows(
        address,
        i + 1,
        spread.byteOffset,
        this.products.byteOffset + 8 * i * count,
      );
    }
  }

  solve({ curvatures, scale, downhill, direction }: NewtonEquation): void {
    const { rows, cholesky, products, forDownhill, forSigns } = this;
    const { rows: listed, factors, count } = this.list.ofNonZeros(curvatures);
    for (let a = 0; a < count; a++) {
      cholesky.ridge[a] = 1 / (scale * factors[a]);
      forSigns[a] = rows.signs[listed[a]];
      for (let b = 0; b <= a; b++) {
        cholesky.matrix[a * cholesky.stride + b] = products[listed[a] * rows.count + listed[b]];
      }
    }
    cholesky.factor(count, 1);
    cholesky.solveInPlace(forSigns);
    const signedSum = (values: Float64Array) => {
      let sum = 0;
      for (let a = 0; a < count; a++) sum += rows.signs[listed[a]] * values[a];
      return sum;
    };

    const y = new Float64Array(count);
    direction.set(downhill);
    direction[0] = 0;
    for (let pass = 0; pass < PASSES; pass++) {
      rows.multiplyListed({ rows: listed, factors: this.ones, count }, direction, forDownhill);
      for (let a = 0; a < count; a++) forDownhill[a] -= cholesky.ridge[a] * y[a];
      cholesky.solveInPlace(forDownhill);
      const shortfall = downhill[0] - signedSum(y) - signedSum(forDownhill);
      const c = shortfall / (signedSum(forSigns) || scale * PASSES);
      for (let a = 0; a < count; a++) {
        factors[a] = -forDownhill[a] - c * forSigns[a];
        y[a] -= factors[a];
      }
      rows.addRows(this.list, direction);
      direction[0] += c;
    }
  }
}
