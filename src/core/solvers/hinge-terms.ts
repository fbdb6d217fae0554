/** Σ cost·max(0, 1 − sign·score) */
export function hingeLoss(scores: Float64Array, signs: Int8Array, costs: Float64Array): number {
  let twice = 0;
  for (let i = 0; i < scores.length; i++) {
    const shortfall = 1 - signs[i] * scores[i];
    twice += costs[i] * (shortfall + Math.abs(shortfall));
  }
  return twice / 2;
}

export function classTotals(values: Float64Array, signs: Int8Array) {
  let positive = 0;
  let negative = 0;
  for (let i = 0; i < values.length; i++) {
    positive += values[i] * (1 + signs[i]);
    negative += values[i] * (1 - signs[i]);
  }
  return { positive: positive / 2, negative: negative / 2 };
}

/** Scales the heavier class's α down until Σαs = 0, which keeps α in its bounds. Returns Σα. */
export function balance(alpha: Float64Array, signs: Int8Array): number {
  const { positive, negative } = classTotals(alpha, signs);
  const lighter = Math.min(positive, negative);
  if (positive !== negative) {
    const factors = Float64Array.of(
      negative && lighter / negative,
      0,
      positive && lighter / positive,
    );
    for (let i = 0; i < alpha.length; i++) alpha[i] *= factors[signs[i] + 1];
  }
  return 2 * lighter;
}

/**
 * What to add to every score to minimise the hinge loss. Where an interval does, its middle, so
 * that the bias does not depend on the solver's path.
 */
export function bestShift(scores: Float64Array, signs: Int8Array, costs: Float64Array): number {
  // The loss's slope starts at −Σ positive costs and gains a row's cost at that row's kink.
  const kinks = new Float64Array(scores.length);
  const weights = new Float64Array(scores.length);
  let count = 0;
  for (let i = 0; i < scores.length; i++) {
    if (costs[i] === 0) continue;
    kinks[count] = signs[i] - scores[i];
    weights[count++] = costs[i];
  }
  const { positive, negative } = classTotals(costs, signs);
  const rounding = 1e-10 * Math.min(positive, negative);
  let slope = -positive;
  let [left, right] = [-Infinity, Infinity];
  while (count > 0) {
    const pivot = kinks[count >> 1];
    if (Number.isNaN(pivot)) return 0;
    let slopeAfter = slope;
    for (let i = 0; i < count; i++) slopeAfter += weights[i] * Number(kinks[i] <= pivot);
    const flat = Math.abs(slopeAfter) <= rounding;
    const side = slopeAfter <= rounding ? 1 : -1;
    if (side < 0) right = pivot;
    else [slope, left] = [slopeAfter, flat ? pivot : -Infinity];
    let kept = 0;
    for (let i = 0; i < count; i++) {
      kinks[kept] = kinks[i];
      weights[kept] = weights[i];
      kept += Number(side * (kinks[i] - pivot) > 0);
    }
    count = kept;
  }
  return left === -Infinity ? right : (left + right) / 2;
}
