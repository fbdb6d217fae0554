const MAX_TRIALS = 60;
const SLOPE_REDUCTION = 0.05;

/**
 * Nearly minimises a convex function of t ≥ 0 that starts at `firstSlope` < 0: Newton's method on
 * the slope from t = 1, kept inside a bracket. `rise` gives the slope's gain since t = 0.
 */
export function searchLine(
  firstSlope: number,
  measure: (t: number) => { rise: number; curvature: number },
): number {
  let [low, lowSlope] = [0, firstSlope];
  let [high, highSlope] = [Infinity, Infinity];
  let t = 1;
  for (let trial = 0; trial < MAX_TRIALS; trial++) {
    const { rise, curvature } = measure(t);
    const slope = firstSlope + rise;
    if (Math.abs(slope) <= -SLOPE_REDUCTION * firstSlope) return t;
    if (slope < 0) [low, lowSlope] = [t, slope];
    else [high, highSlope] = [t, slope];

    const newton = t - slope / curvature;
    if (newton > low && newton < high) t = newton;
    else if (high === Infinity) t *= 10;
    else {
      const secant = lowSlope / (lowSlope - highSlope) || 0;
      t = low + (high - low) * Math.min(Math.max(secant, 0.02), 0.5);
    }
  }
  return low;
}
