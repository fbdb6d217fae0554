import { type Design, featureCount } from './design';

/** Σ factor·x over the given rows, one entry for each feature. */
export function sumRows(design: Design, rows: Int32Array, factors: Float64Array): Float64Array {
  const { dense, denseCount } = design;
  const { starts, features, values } = design.sparse;
  const sum = new Float64Array(featureCount(design));
  const sparseOffset = sum.length - design.sparse.featureCount;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    const factor = factors[i];
    for (let j = 0, from = row * denseCount; j < denseCount; j++)
      sum[j] += factor * dense[from + j];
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

const CENTRE_SAMPLE = 256;

/** A point amid the rows' dense features. Subtracting it keeps large offsets from eating digits. */
export function denseCentre({ dense, denseCount }: Design, rows: Int32Array): Float64Array {
  const centre = new Float64Array(denseCount);
  const count = Math.min(rows.length, CENTRE_SAMPLE);
  for (let k = 0; k < count; k++) {
    const from = rows[Math.floor(((k + 0.5) * rows.length) / count)] * denseCount;
    for (let j = 0; j < denseCount; j++) centre[j] += dense[from + j];
  }
  for (let j = 0; j < denseCount; j++) centre[j] /= count;
  return centre;
}
