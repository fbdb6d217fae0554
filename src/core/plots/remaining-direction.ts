import { type Design, featureCount } from '../math/design';
import { leadingEigenvector } from '../math/eigen';
import { linearScores } from '../math/linear-scores';
import { sumRows } from '../math/row-sums';
import { addMultiple, centred, dot, slope, thinned } from './vectors';

const LANCZOS_STEPS = 16;
const SAMPLE_ROWS = 2000;
const SAMPLE_VALUES = 2_000_000;

export interface Remainder {
  /** A unit vector with an entry for each feature. */
  readonly direction: Float64Array;
  /** Each row's place along it, less what its score explains. Absent if nothing remains. */
  readonly places?: Float64Array;
}

/**
 * The first principal component of what the scores leave unexplained in the rows. It has the sign
 * of `previous`, so that an edit does not turn the picture over.
 */
export function remainingDirection(
  design: Design,
  rows: Int32Array,
  scores: Float64Array,
  previous?: Float64Array,
): Remainder {
  const size = Math.min(SAMPLE_ROWS, Math.max(50, Math.floor(SAMPLE_VALUES / design.denseCount)));
  const sample = thinned(rows, size);
  const along = (weights: Float64Array, of: Int32Array) =>
    centred(linearScores(design, of, [{ weights, bias: 0 }])[0]);
  const unexplained = (values: Float64Array, centredScores: Float64Array) => {
    addMultiple(values, -slope(values, centredScores), centredScores);
    return values;
  };

  // Irregular, so that no symmetry of the columns makes it orthogonal to the answer.
  const start = new Float64Array(featureCount(design)).map((_, j) => 1.5 + Math.sin(j * j + 1));
  const whole = along(start, sample);
  const variance = dot(whole, whole) / sample.length || 1;
  const sampleScores = centred(thinned(scores, size));
  const direction = leadingDirection(start, (vector) => {
    // Dividing by the variance keeps unscaled columns from overflowing.
    const factors = unexplained(along(vector, sample), sampleScores).map((at) => at / variance);
    return sumRows(design, sample, factors);
  });
  if (dot(direction, previous?.length === start.length ? previous : start) < 0) {
    addMultiple(direction, -2, direction);
  }

  const places = along(direction, rows);
  const before = dot(places, places);
  unexplained(places, centred(scores));
  return dot(places, places) > 1e-16 * before ? { direction, places } : { direction };
}

/** Lanczos iteration. It needs only products with the covariance, so that is never formed. */
function leadingDirection(start: Float64Array, times: (vector: Float64Array) => Float64Array) {
  const basis: Float64Array[] = [];
  const products: Float64Array[] = [];
  let next: Float64Array = start.slice();
  while (basis.length < Math.min(LANCZOS_STEPS, start.length)) {
    const before = Math.sqrt(dot(next, next));
    // Twice, because one pass leaves rounding errors that grow from step to step.
    for (const vector of [...basis, ...basis]) addMultiple(next, -dot(next, vector), vector);
    const length = Math.sqrt(dot(next, next));
    if (!(length > 1e-10 * before)) break;
    const vector = next.map((value) => value / length);
    const product = times(vector);
    basis.push(vector);
    products.push(product);
    next = product.slice();
  }
  const projected = basis.map((_, i) =>
    basis.map((_, j) => dot(basis[Math.min(i, j)], products[Math.max(i, j)])),
  );
  const direction = new Float64Array(start.length);
  leadingEigenvector(projected).forEach((share, i) => addMultiple(direction, share, basis[i]));
  return direction;
}
