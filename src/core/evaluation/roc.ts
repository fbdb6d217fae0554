import type { Roc } from './results';

/** A point nearer than this to the last one drawn is left out. The area counts every row. */
const SMALLEST_STEP = 1 / 400;

/** Higher scores speak for the second class. Tied scores move the curve diagonally. */
export function rocOf(
  classes: readonly [number, number],
  negativeScores: Float32Array,
  positiveScores: Float32Array,
): Roc {
  const negatives = negativeScores.toSorted();
  const positives = positiveScores.toSorted();
  const falsePositiveRates = [0];
  const truePositiveRates = [0];
  let [n, p] = [negatives.length, positives.length];
  let [x, y, auc, drawnAt] = [0, 0, 0, 0];
  while (n + p > 0) {
    const cut = Math.max(negatives[n - 1] ?? -Infinity, positives[p - 1] ?? -Infinity);
    while (n > 0 && !(negatives[n - 1] < cut)) n--;
    while (p > 0 && !(positives[p - 1] < cut)) p--;
    const nextX = 1 - n / negatives.length;
    const nextY = 1 - p / positives.length;
    auc += ((nextX - x) * (y + nextY)) / 2;
    x = nextX;
    y = nextY;
    if (x + y - drawnAt >= SMALLEST_STEP || n + p === 0) {
      drawnAt = x + y;
      falsePositiveRates.push(x);
      truePositiveRates.push(y);
    }
  }
  return { classes, falsePositiveRates, truePositiveRates, auc };
}
