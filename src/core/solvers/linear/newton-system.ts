import { type PackedRows, RowList } from '../../math/packed-rows';

/** Past this, the matrix and its factor would take over 250 MB. */
const MAX_FACTORED_WIDTH = 4000;
/** Factoring wins outright when it costs fewer conjugate-gradient steps than this. */
const FEWEST_STEPS_WORTH_TRYING = 40;
const MAX_STEPS = 2000;
const RESIDUAL_REDUCTION = 0.03;

export const work = {
  cg: 0,
  chol: 0,
  outer: 0,
  steps: 0,
  ls: 0,
  rowsteps: 0,
  sweeps: 0,
  rounds: 0,
  hess: 0,
};

/**
 * Solves (diag(0, 1, …, 1) + scale·Σ curvatureᵢ·xᵢxᵢᵀ)·direction = downhill.
 *
 * Conjugate gradients, which never form the matrix, get as much work as a factorisation would take.
 * Once they need more, the matrix is factored, and kept up to date from the rows that changed.
 */
export class NewtonSystem {
  private readonly list: RowList;
  private readonly ridge: Float64Array;
  private readonly scratch: Float64Array;
  private formed?: { matrix: Float64Array; factor: number; curvatures: Float64Array };
  private updatesSinceForming = 0;

  constructor(private readonly rows: PackedRows) {
    this.list = new RowList(rows.heap, rows.count);
    this.ridge = rows.heap.float64(rows.width).fill(1);
    this.scratch = rows.heap.float64(rows.width);
  }

  solve(curvatures: Float64Array, scale: number, downhill: Float64Array, direction: Float64Array) {
    const { width, valuesPerRow, heap, count } = this.rows;
    if (!this.formed) {
      const listed = this.list.ofNonZeros(curvatures).count;
      const factoringWork = width ** 3 / 6 + (listed * valuesPerRow ** 2) / 8;
      const stepWork = 4 * listed * valuesPerRow + 16 * width;
      const canFactor = width <= MAX_FACTORED_WIDTH;
      const steps = Math.min(canFactor ? factoringWork / stepWork : Infinity, MAX_STEPS);
      if (steps >= FEWEST_STEPS_WORTH_TRYING) {
        const converged = heap.scope(() => this.iterate(scale, downhill, direction, steps));
        if (converged || !canFactor) return;
      }
      const matrix = heap.float64(width * (width + 1));
      this.formed = {
        matrix,
        factor: heap.reserve(matrix.byteLength),
        curvatures: heap.float64(count),
      };
    }

    const { matrix, factor } = this.formed;
    this.updateMatrix(curvatures, matrix, this.formed.curvatures);
    this.ridge[0] = biasRidge(matrix[0], scale);
    work.chol++;
    heap.simd.factorCholesky(
      matrix.byteOffset,
      scale,
      this.ridge.byteOffset,
      width,
      width + 1,
      factor,
      this.scratch.byteOffset,
    );
    direction.set(downhill);
    heap.simd.solveCholesky(factor, width, width + 1, direction.byteOffset);
  }

  private updateMatrix(curvatures: Float64Array, matrix: Float64Array, known: Float64Array) {
    const { list, rows } = this;
    const changed = list.ofChanges(curvatures, known).count;
    this.updatesSinceForming += changed;
    // The corner entry is the total curvature: for the hinge, the number of rows in the matrix.
    let remaining = matrix[0];
    for (let k = 0; k < changed; k++) remaining += list.factors[k];
    // Forming afresh is cheaper after a large change, and sheds the rounding of many small ones.
    if (changed > remaining || this.updatesSinceForming > 20 * remaining) {
      rows.heap.simd.clear(matrix.byteOffset, matrix.byteLength);
      list.ofNonZeros(curvatures);
      this.updatesSinceForming = 0;
    }
    work.hess += list.count;
    rows.heap.simd.addOuterProducts(
      rows.address,
      list.rows.byteOffset,
      list.factors.byteOffset,
      list.count,
      matrix.byteOffset,
      rows.width + 1,
    );
  }

  /** Conjugate gradients, preconditioned by the diagonal. Every iterate points downhill. */
  private iterate(scale: number, downhill: Float64Array, direction: Float64Array, steps: number) {
    const { heap, width, address } = this.rows;
    const { simd } = heap;
    const { count, factors } = this.list;
    const listed = this.list.rows.byteOffset;
    const residual = heap.copy(downhill);
    const [inverse, search, image] = [0, 1, 2].map(() => heap.float64(width));
    const products = heap.float64(count).byteOffset;

    simd.addSquares(address, listed, factors.byteOffset, count, inverse.byteOffset);
    const { ridge } = this;
    ridge[0] = biasRidge(inverse[0], scale);
    for (let j = 0; j < width; j++) inverse[j] = 1 / (ridge[j] + scale * inverse[j]);
    for (let k = 0; k < count; k++) factors[k] *= scale;
    direction.fill(0);

    for (let step = 0, previous = Infinity, goal = 0; step < steps; step++) {
      let size = 0;
      for (let j = 0; j < width; j++) size += residual[j] * residual[j] * inverse[j];
      if (step === 0) goal = size * RESIDUAL_REDUCTION ** 2;
      if (!(size > goal)) return true;
      work.cg++;
      const kept = size / previous;
      for (let j = 0; j < width; j++) {
        search[j] = residual[j] * inverse[j] + kept * search[j];
        image[j] = ridge[j] * search[j];
      }
      simd.multiplyListedRows(
        address,
        listed,
        factors.byteOffset,
        count,
        search.byteOffset,
        products,
      );
      simd.addRows(address, listed, products, count, image.byteOffset);
      const length = size / simd.dot(search.byteOffset, image.byteOffset, width);
      simd.addScaled(direction.byteOffset, search.byteOffset, width, length);
      simd.addScaled(residual.byteOffset, image.byteOffset, width, -length);
      previous = size;
    }
    return false;
  }
}

/** With no curvature at all the bias would have no Newton step; it gets that of one row. */
function biasRidge(totalCurvature: number, scale: number): number {
  return totalCurvature > 0 ? 0 : scale;
}
