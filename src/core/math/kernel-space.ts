import type { Kernel } from '../solvers/problem';
import { type Design, type Precision, storedValueCount } from './design';
import { type Heap, MOST_THREADS } from './heap';
import { largestOf } from './largest';
import { sampleOf } from './sampling';

/** One feature of a block of rows, as src/simd/kernel-values.ts lays it out. */
export const LINE_BYTES = 96;

/** For 2ˣ: the least x, what to add to round x to an integer, then a polynomial on ±½. */
const POWER_OF_TWO = {
  // Interpolated at Chebyshev points; good to 10⁻⁷.
  single: [
    -100,
    1.5 * 2 ** 23,
    1.000000075,
    0.693147188,
    0.2402210749,
    0.0555035711,
    0.0096760319,
    0.0013390863,
  ],
  double: [-900, 1.5 * 2 ** 52, ...Array.from({ length: 12 }, (_, power) => taylorTerm(power))],
};
const ROUNDING = { single: 2 ** -24, double: 2 ** -51 };
/**
 * Limits on scaled ‖x‖². Past this mean, products round so badly in single precision that their sums
 * must be redone in double. Past this largest, they cancel five of double's sixteen digits.
 */
const WIDEST_FOR_PRODUCTS = { mean: 30, largest: 1e5 };
const SAMPLE = 31;
const FEWEST_ROWS_WORTH_HELP = 1000;

export interface KernelRows {
  readonly address: number;
  /** An estimate of the rounding error in one of the row's kernel values. */
  readonly errors: Float64Array;
}

/** Each row's scaled ‖x‖², apart for the features that enter as products and as differences. */
interface SquaredNorms {
  readonly multiplied: Float64Array;
  readonly subtracted: Float64Array;
}

interface Entries {
  /** Three for each row: where its dense, category and sparse entries start. */
  readonly starts: Int32Array;
  readonly lines: Int32Array;
  readonly values: Float32Array | Float64Array;
  readonly ownTerms: Float32Array | Float64Array;
}

/**
 * Rows made ready for a kernel, as lists of their non-zero features. They are scaled so that the
 * Gaussian kernel is 2^(x·y − ‖x‖²/2 − ‖y‖²/2), and centred on the median, which removes offsets and
 * makes a column's commonest value a zero that costs nothing. For rows spread far, it squares
 * differences instead, which is slower but cancels no digits.
 */
export class KernelSpace {
  readonly lanes: number;
  readonly blockBytes: number;
  private readonly centre: Float64Array;
  private readonly usesDifferences: boolean;
  private readonly squaredScale: number;
  private readonly sparseLines: readonly number[];
  private readonly constants: number;

  /** @param areValuesKept Whether each is computed once and used often, so that care is cheap. */
  constructor(
    readonly heap: Heap,
    private readonly kernel: Kernel,
    readonly precision: Precision,
    design: Design,
    rows: Int32Array,
    areValuesKept = false,
  ) {
    const gaussian = kernel.kind === 'rbf';
    this.lanes = LINE_BYTES / (precision === 'single' ? 4 : 8);
    this.blockBytes = LINE_BYTES * (1 + design.denseCount + design.categories.length);
    this.centre = gaussian ? medians(design, rows) : new Float64Array(design.denseCount);
    this.squaredScale = gaussian ? 2 * Math.LOG2E * kernel.gamma : kernel.gamma;
    this.usesDifferences =
      gaussian &&
      (precision === 'double' || areValuesKept) &&
      this.isTooWideForProducts(design, rows);
    const { featureCount } = design.sparse;
    this.sparseLines = Array.from(
      { length: MOST_THREADS },
      () => featureCount && this.floats(featureCount * this.lanes).byteOffset,
    );
    const constants = this.floats(1 + POWER_OF_TWO[precision].length);
    constants.set([this.squaredScale, ...POWER_OF_TWO[precision]]);
    this.constants = constants.byteOffset;
  }

  floats(length: number): Float32Array | Float64Array {
    return this.precision === 'single' ? this.heap.float32(length) : this.heap.float64(length);
  }

  /** Rounds a number of rows up to whole blocks. */
  padded(count: number): number {
    return Math.ceil(count / this.lanes) * this.lanes;
  }

  prepare(design: Design, rows: Int32Array): KernelRows {
    const { heap, kernel } = this;
    if (rows.length >= FEWEST_ROWS_WORTH_HELP) heap.callHelpers();
    const capacity = storedValueCount(design, rows);
    const entries = {
      starts: heap.int32(3 * rows.length + 1),
      lines: heap.int32(capacity),
      values: this.floats(capacity),
      ownTerms: this.floats(rows.length),
    };
    const header = heap.copyIntegers([
      Number(this.precision === 'double'),
      this.blockBytes,
      ...Object.values(entries).map((array) => array.byteOffset),
      this.constants,
      kernel.kind === 'poly' ? kernel.degree : 0,
      Number(this.usesDifferences),
      ...this.sparseLines,
    ]);
    const norms = this.writeEntries(design, rows, entries);
    return { address: header.byteOffset, errors: this.errors(norms, entries.starts) };
  }

  private isTooWideForProducts(design: Design, rows: Int32Array): boolean {
    const radii = (some: Int32Array) => squaredRadii(design, some, this.centre);
    return this.precision === 'single'
      ? !(this.squaredScale * radii(sampleOf(rows, SAMPLE)).mean <= WIDEST_FOR_PRODUCTS.mean)
      : !(this.squaredScale * radii(rows).largest <= WIDEST_FOR_PRODUCTS.largest);
  }

  private writeEntries(
    design: Design,
    rows: Int32Array,
    { starts, lines, values, ownTerms }: Entries,
  ): SquaredNorms {
    const { kernel, centre, usesDifferences, squaredScale } = this;
    const { dense, denseCount, categories, sparse } = design;
    const scale = Math.sqrt(squaredScale);
    const denseScale = usesDifferences ? scale * Math.SQRT1_2 : scale;
    const keepsZeros = Number(usesDifferences);
    const [multiplied, subtracted] = [0, 1].map(() => new Float64Array(rows.length));
    for (let i = 0, end = 0; i < rows.length; i++) {
      const row = rows[i];
      let norm = 0;
      for (let j = 0, from = row * denseCount; j < denseCount; j++) {
        const value = denseScale * (dense[from + j] - centre[j]);
        lines[end] = (1 + j) * LINE_BYTES;
        values[end] = value;
        end += Number(value !== 0) | keepsZeros;
        norm += value * value;
      }
      if (usesDifferences) [subtracted[i], norm] = [norm, 0];
      starts[3 * i + 1] = end;
      for (let c = 0; c < categories.length; c++) {
        if (categories[c].levels[row] < 0) continue;
        lines[end] = (1 + denseCount + c) * LINE_BYTES;
        values[end++] = 1 + categories[c].levels[row];
        norm += squaredScale;
      }
      starts[3 * i + 2] = end;
      for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) {
        lines[end] = sparse.features[k] * LINE_BYTES;
        values[end++] = scale * sparse.values[k];
        norm += squaredScale * sparse.values[k] ** 2;
      }
      starts[3 * i + 3] = end;
      multiplied[i] = norm;
      ownTerms[i] = kernel.kind === 'rbf' ? -norm / 2 : 0.5;
    }
    return { multiplied, subtracted };
  }

  private errors({ multiplied, subtracted }: SquaredNorms, starts: Int32Array): Float64Array {
    const { kernel } = this;
    const rounding = ROUNDING[this.precision];
    const roundsValues = this.usesDifferences && this.precision === 'single';
    const errors = new Float64Array(multiplied.length);
    const largest = largestOf(multiplied);
    for (let i = 0; i < errors.length; i++) {
      const growth = Math.sqrt(1 + starts[3 * i + 3] - starts[3 * i]) / 4;
      if (kernel.kind === 'rbf') {
        const inDifferences = roundsValues ? growth + 0.6 * Math.sqrt(subtracted[i]) : 0;
        errors[i] = rounding * (1 + growth * multiplied[i] + inDifferences);
      } else {
        const largestValue = (1 + Math.sqrt(multiplied[i] * largest)) ** kernel.degree;
        errors[i] = rounding * (1 + growth * kernel.degree) * largestValue;
      }
    }
    return errors;
  }
}

function medians({ dense, denseCount }: Design, rows: Int32Array): Float64Array {
  const centre = new Float64Array(denseCount);
  const sample = sampleOf(rows, SAMPLE);
  const values = new Float64Array(sample.length);
  for (let j = 0; sample.length > 0 && j < denseCount; j++) {
    for (let k = 0; k < sample.length; k++) values[k] = dense[sample[k] * denseCount + j];
    centre[j] = values.sort()[sample.length >> 1];
  }
  return centre;
}

function squaredRadii({ dense, denseCount }: Design, rows: Int32Array, centre: Float64Array) {
  let largest = 0;
  let total = 0;
  for (let i = 0; i < rows.length; i++) {
    let sum = 0;
    for (let j = 0; j < denseCount; j++) sum += (dense[rows[i] * denseCount + j] - centre[j]) ** 2;
    largest = Math.max(largest, sum);
    total += sum;
  }
  return { largest, mean: total / rows.length };
}

function taylorTerm(power: number): number {
  return power === 0 ? 1 : (taylorTerm(power - 1) * Math.LN2) / power;
}
