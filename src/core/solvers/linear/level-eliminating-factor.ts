import { Cholesky } from '../../math/cholesky';
import { allRows } from '../../math/design';
import type { LevelBlock, PackedRows } from '../../math/packed-rows';
import { RowList } from '../../math/row-list';
import { biasRidge, type NewtonEquation } from './newton-equation';

/**
 * Solves Newton equations for a table with a category of very many levels. A row has one level, so
 * their part of the Hessian is a diagonal D, and they can be eliminated: with A the other features'
 * part and B the cross terms, only A − BᵀD⁻¹B is factored.
 */
export class LevelEliminatingFactor {
  private readonly others: PackedRows;
  private readonly levels: Int32Array;
  private readonly byLevel: Int32Array;
  private readonly cholesky: Cholesky;
  /** Over the other features: one level's row of B, and then the direction. */
  private readonly vector: Float64Array;
  private readonly entries: RowList;
  private readonly diagonal: Float64Array;
  private readonly products: Float64Array;

  constructor(
    rows: PackedRows,
    private readonly block: LevelBlock,
    private readonly list: RowList,
  ) {
    const { heap } = rows;
    this.others = block.packOthers();
    const levels = (this.levels = block.gatherLevels());
    this.byLevel = allRows(rows.count).sort((a, b) => levels[a] - levels[b] || a - b);
    this.cholesky = new Cholesky(heap, this.others.width);
    this.cholesky.ridge.fill(1);
    this.vector = heap.float64(this.others.width);
    this.entries = new RowList(heap, this.others.width);
    this.diagonal = new Float64Array(block.levelCount);
    this.products = heap.float64(rows.count);
  }

  solve({ curvatures, scale, downhill, direction }: NewtonEquation): void {
    const { others, levels, list, vector, diagonal, products } = this;
    const { first, levelCount } = this.block;
    const { rows: listed, factors, count } = list.ofNonZerosInOrder(curvatures, this.byLevel);
    this.factor(scale);

    const ofLevels = direction.subarray(first, first + levelCount);
    for (let level = 0; level < levelCount; level++) {
      ofLevels[level] = downhill[first + level] / diagonal[level];
    }
    vector.set(downhill.subarray(0, first));
    vector.set(downhill.subarray(first + levelCount), first);
    for (let k = 0; k < count; k++) {
      const level = levels[listed[k]];
      products[k] = level < 0 ? 0 : -scale * factors[k] * ofLevels[level];
    }
    others.addRows({ rows: listed, factors: products, count }, vector);
    this.cholesky.solveInPlace(vector);

    direction.set(vector.subarray(0, first));
    direction.set(vector.subarray(first), first + levelCount);
    others.multiplyListed(list, vector, products);
    for (let k = 0; k < count; k++) {
      const level = levels[listed[k]];
      if (level >= 0) ofLevels[level] -= (scale * products[k]) / diagonal[level];
    }
  }

  /** Takes the list in the order of the levels, and leaves each curvature times its sign in it. */
  private factor(scale: number): void {
    const { others, levels, list, cholesky, vector, diagonal } = this;
    const { rows: listed, factors, count } = list;
    others.heap.simd.clear(cholesky.matrix.byteOffset, cholesky.matrix.byteLength);
    others.addOuterProducts(list, cholesky);
    cholesky.ridge[0] = biasRidge(cholesky.matrix[0], scale);

    for (let k = 0; k < count; k++) factors[k] *= others.signs[listed[k]];
    diagonal.fill(1);
    for (let from = 0, to = 0; from < count; from = to) {
      const level = levels[listed[from]];
      while (to < count && levels[listed[to]] === level) to++;
      if (level < 0) continue;
      const group = {
        rows: listed.subarray(from),
        factors: factors.subarray(from),
        count: to - from,
      };
      others.heap.simd.clear(vector.byteOffset, vector.byteLength);
      others.addRows(group, vector);
      // The bias's feature is 1 in every row, so its entry is the level's total curvature.
      diagonal[level] += scale * vector[0];
      this.subtractOuterProduct(scale / diagonal[level]);
    }
    cholesky.factor(others.width, scale);
  }

  private subtractOuterProduct(factor: number): void {
    const { matrix, stride } = this.cholesky;
    const { rows: features, factors: values, count } = this.entries.ofNonZeros(this.vector);
    for (let a = 0; a < count; a++) {
      const line = features[a] * stride;
      const times = factor * values[a];
      for (let b = 0; b <= a; b++) matrix[line + features[b]] -= times * values[b];
    }
  }
}
