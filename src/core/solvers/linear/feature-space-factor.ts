import { Cholesky } from '../../math/cholesky';
import type { PackedRows } from '../../math/packed-rows';
import type { RowList } from '../../math/row-list';
import { biasRidge, type NewtonEquation } from './newton-equation';

/** Solves Newton equations with the Hessian itself, kept up to date from the rows that changed. */
export class FeatureSpaceFactor {
  private readonly cholesky: Cholesky;
  private readonly known: Float64Array;
  private rowsInMatrix = 0;
  private updatesSinceForming = 0;

  constructor(
    private readonly rows: PackedRows,
    private readonly list: RowList,
  ) {
    this.cholesky = new Cholesky(rows.heap, rows.width);
    this.cholesky.ridge.fill(1);
    this.known = rows.heap.float64(rows.count);
  }

  solve({ curvatures, scale, downhill, direction }: NewtonEquation): void {
    const { cholesky } = this;
    this.update(curvatures);
    cholesky.ridge[0] = biasRidge(cholesky.matrix[0], scale);
    cholesky.factor(this.rows.width, scale);
    direction.set(downhill);
    cholesky.solveInPlace(direction);
  }

  private update(curvatures: Float64Array): void {
    const { list, rows } = this;
    const { matrix } = this.cholesky;
    const changed = list.ofChanges(curvatures, this.known).count;
    this.updatesSinceForming += changed;
    for (let k = 0; k < changed; k++) {
      const now = curvatures[list.rows[k]];
      this.rowsInMatrix += Number(now > 0) - Number(now !== list.factors[k]);
    }
    // Forming afresh is cheaper after a large change, and sheds the rounding of many small ones.
    if (changed >= this.rowsInMatrix || this.updatesSinceForming > 20 * this.rowsInMatrix) {
      rows.heap.simd.clear(matrix.byteOffset, matrix.byteLength);
      list.ofNonZeros(curvatures);
      this.updatesSinceForming = 0;
    }
    rows.addOuterProducts(list, this.cholesky);
  }
}
