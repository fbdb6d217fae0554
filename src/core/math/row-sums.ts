import { type Design, featureCount } from './design';
import { sampleOf } from './sampling';

/** Σ factor·x over the given rows, one entry for each feature. */
export function sumRows(design: Design, rows: Int32Array, factors: Float64Array): Float64Array {
  const { denseCount } = design;
  const { starts, features, values } = design.sparse;
  const sum = addDenseRows(design, rows, factors, new Float64Array(featureCount(design)));
  const sparseOffset = sum.length - design.sparse.featureCount;
  for (let i = 0; values.length > 0 && i < rows.length; i++) {
    const row = rows[i];
    const factor = factors[i];
    for (let k = starts[row]; k < starts[row + 1]; k++) {
      sum[sparseOffset + features[k]] += factor * values[k];
    }
  }
  let offset = denseCount;
  for (const { levels, levelCount } of design.categories) {
    for (let i = 0; i < rows.length; i++) {
      if (levels[rows[i]] >= 0) sum[offset + levels[rows[i]]] += factors[i];
    }
    offset += levelCount;
  }
  return sum;
}

/** Four rows at a time, so that their reads from memory overlap. */
function addDenseRows(
  { dense, denseCount }: Design,
  rows: Int32Array,
  factors: Float64Array,
  sum: Float64Array,
): Float64Array {
  const startOf = (i: number) => rows[Math.min(i, rows.length - 1)] * denseCount;
  const factorOf = (i: number) => (i < rows.length ? factors[i] : 0);
  for (let i = 0; i < rows.length; i += 4) {
    const [a, b, c, d] = [startOf(i), startOf(i + 1), startOf(i + 2), startOf(i + 3)];
    const [p, q, r, s] = [factorOf(i), factorOf(i + 1), factorOf(i + 2), factorOf(i + 3)];
    for (let j = 0; j < denseCount; j++) {
      sum[j] += p * dense[a + j] + q * dense[b + j] + r * dense[c + j] + s * dense[d + j];
    }
  }
  return sum;
}

const CENTRE_SAMPLE = 256;

/** A point amid the rows' dense features. Subtracting it keeps large offsets from eating digits. */
export function denseCentre(design: Design, rows: Int32Array): Float64Array {
  const sample = sampleOf(rows, CENTRE_SAMPLE);
  const ones = new Float64Array(sample.length).fill(1);
  const sum = addDenseRows(design, sample, ones, new Float64Array(design.denseCount));
  for (let j = 0; j < sum.length; j++) sum[j] /= sample.length;
  return sum;
}
