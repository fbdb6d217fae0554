import type { Cholesky } from './cholesky';
import { type Design, featureCount, storedValueCount } from './design';
import type { Heap } from './heap';
import type { ListedRows } from './row-list';
import { denseCentre } from './row-sums';

/** A row that is not in the design, with a value for every feature. */
export interface ExtraRow {
  readonly features: Float64Array;
  readonly sign: number;
}

/** One category's features. */
export interface LevelBlock {
  /** Where they start in θ. */
  readonly first: number;
  readonly levelCount: number;
  /** Of each packed row; -1 for none. */
  gatherLevels(): Int32Array;
  /** The same rows without this category. */
  packOthers(): PackedRows;
}

/**
 * Signed rows s·(1, x − centre) in SIMD memory, so that a row times θ = (bias, weights) is its
 * margin. With the bias free, centring moves nothing but the bias.
 */
export class PackedRows {
  readonly count: number;
  /** The length of θ. */
  readonly width: number;
  readonly signs: Int8Array;
  /** Of x − centre. */
  readonly squaredNorms: Float64Array;
  readonly meanSquaredNorm: number;
  readonly valuesPerRow: number;
  readonly address: number;
  /** Absent with extra rows, which hold a share of every level. */
  readonly largestCategory?: LevelBlock;
  private readonly centre: Float64Array;

  constructor(
    readonly heap: Heap,
    design: Design,
    rows: Int32Array,
    signs: Int8Array,
    extras: readonly ExtraRow[] = [],
  ) {
    this.count = rows.length + extras.length;
    this.width = 1 + featureCount(design);
    this.centre = denseCentre(design, rows);
    this.signs = new Int8Array(this.count);
    this.signs.set(signs);
    extras.forEach(({ sign }, k) => (this.signs[rows.length + k] = sign));
    this.squaredNorms = heap.float64(this.count);
    const dense = this.packDense(design, rows, extras);
    const sparse = this.packSparse(design, rows, extras);
    const addresses = [dense, ...sparse].map((array) => array.byteOffset);
    this.address = heap.copyIntegers([design.denseCount + 1, ...addresses]).byteOffset;
    this.valuesPerRow = design.denseCount + 1 + sparse[0][this.count] / this.count;
    let total = 0;
    for (let i = 0; i < this.count; i++) total += this.squaredNorms[i];
    this.meanSquaredNorm = total / this.count;
    if (extras.length === 0) this.largestCategory = largestCategory(heap, design, rows, signs);
  }

  multiply(vector: Float64Array, out: Float64Array): void {
    this.heap.simd.multiplyRows(this.address, this.count, vector.byteOffset, out.byteOffset);
    // The routine works four rows at a time, and other loops rely on zeros past the end.
    this.heap.simd.clear(out.byteOffset + out.byteLength, 24);
  }

  /** target += Σ factor·row */
  addRows({ rows, factors, count }: ListedRows, target: Float64Array): void {
    this.heap.simd.addRows(
      this.address,
      rows.byteOffset,
      factors.byteOffset,
      count,
      target.byteOffset,
    );
  }

  /** out[k] = factor · (listed row k)·vector */
  multiplyListed(
    { rows, factors, count }: ListedRows,
    vector: Float64Array,
    out: Float64Array,
  ): void {
    this.heap.simd.multiplyListedRows(
      this.address,
      rows.byteOffset,
      factors.byteOffset,
      count,
      vector.byteOffset,
      out.byteOffset,
    );
  }

  /** matrix += Σ factor·row·rowᵀ */
  addOuterProducts({ rows, factors, count }: ListedRows, { matrix, stride }: Cholesky): void {
    this.heap.simd.addOuterProducts(
      this.address,
      rows.byteOffset,
      factors.byteOffset,
      count,
      matrix.byteOffset,
      stride,
    );
  }

  /** Sets θ from a hyperplane in the design's own coordinates. */
  toTheta(weights: Float64Array, bias: number, theta: Float64Array): void {
    theta.set(weights, 1);
    theta[0] = bias + this.offsetTerms(theta).sum;
  }

  fromTheta(theta: Float64Array): { weights: Float64Array; bias: number } {
    return { weights: theta.slice(1), bias: theta[0] - this.offsetTerms(theta).sum };
  }

  /** How far rounding can move a margin once the centre is put back. */
  marginError(theta: Float64Array): number {
    return Number.EPSILON * (1000 + 1.5 * this.offsetTerms(theta).magnitude);
  }

  private offsetTerms(theta: Float64Array) {
    let sum = 0;
    let magnitude = 0;
    for (let j = 0; j < this.centre.length; j++) {
      sum += theta[j + 1] * this.centre[j];
      magnitude += Math.abs(theta[j + 1] * this.centre[j]);
    }
    return { sum, magnitude };
  }

  private packDense({ dense, denseCount }: Design, rows: Int32Array, extras: readonly ExtraRow[]) {
    const { centre, signs, squaredNorms, count } = this;
    const packed = this.heap.float64(count * (denseCount + 1));
    for (let i = 0, to = 0; i < count; i++) {
      const source = i < rows.length ? dense : extras[i - rows.length].features;
      const from = i < rows.length ? rows[i] * denseCount : 0;
      const sign = signs[i];
      let norm = 0;
      packed[to++] = sign;
      for (let j = 0; j < denseCount; j++) {
        const value = source[from + j] - centre[j];
        packed[to++] = sign * value;
        norm += value * value;
      }
      squaredNorms[i] = norm;
    }
    return packed;
  }

  private packSparse(design: Design, rows: Int32Array, extras: readonly ExtraRow[]) {
    const { heap, signs, squaredNorms, width } = this;
    const { categories, sparse, denseCount } = design;
    const capacity =
      storedValueCount(design, rows) -
      rows.length * denseCount +
      extras.length * (width - 1 - denseCount);
    const starts = heap.int32(this.count + 1);
    const columns = heap.int32(capacity);
    const values = heap.float64(capacity);
    for (let i = 0, end = 0; capacity > 0 && i < this.count; i++) {
      let offset = 1 + denseCount;
      if (i < rows.length) {
        const row = rows[i];
        for (let c = 0; c < categories.length; offset += categories[c++].levelCount) {
          if (categories[c].levels[row] < 0) continue;
          columns[end] = offset + categories[c].levels[row];
          values[end++] = 1;
        }
        for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) {
          columns[end] = offset + sparse.features[k];
          values[end++] = sparse.values[k];
        }
      } else {
        for (; offset < width; offset++) {
          columns[end] = offset;
          values[end++] = extras[i - rows.length].features[offset - 1];
        }
      }
      for (let k = starts[i]; k < end; k++) {
        squaredNorms[i] += values[k] * values[k];
        values[k] *= signs[i];
      }
      starts[i + 1] = end;
    }
    return [starts, columns, values] as const;
  }
}

function largestCategory(
  heap: Heap,
  design: Design,
  rows: Int32Array,
  signs: Int8Array,
): LevelBlock | undefined {
  const counts = design.categories.map(({ levelCount }) => levelCount);
  const levelCount = counts.reduce((most, count) => Math.max(most, count), 0);
  if (levelCount === 0) return undefined;
  const index = counts.indexOf(levelCount);
  const { levels } = design.categories[index];
  const others = { ...design, categories: design.categories.toSpliced(index, 1) };
  return {
    first: counts.slice(0, index).reduce((sum, count) => sum + count, 1 + design.denseCount),
    levelCount,
    gatherLevels: () => rows.map((row) => levels[row]),
    packOthers: () => new PackedRows(heap, others, rows, signs),
  };
}
