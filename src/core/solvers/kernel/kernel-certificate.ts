import { bestShift, hingeLoss } from '../hinge-terms';
import type { BinaryFit } from '../problem';
import type { DualPoint } from './dual-point';

export type Assessment = Pick<
  BinaryFit,
  'objective' | 'lowerBound' | 'penalty' | 'bias' | 'alpha' | 'scores'
> & {
  /** How far rounding in the kernel could have moved the gap, as a share of the objective. */
  readonly doubt: number;
  /** What to multiply β by to clear the loss of a separating model; 1 where that does not pay. */
  readonly stretch: number;
};

const WORST_PER_TYPICAL_ERROR = 10;

/** The primal and dual objectives of a dual point, with the best bias for it. */
export function assess(point: DualPoint, signs: Int8Array, costs: Float64Array): Assessment {
  const { beta, residuals } = point;
  const scores = new Float64Array(beta.length);
  const alpha = new Float64Array(beta.length);
  let [penalty, total] = [0, 0];
  for (let i = 0; i < beta.length; i++) {
    scores[i] = signs[i] - residuals[i];
    alpha[i] = Math.abs(beta[i]);
    penalty += (beta[i] * scores[i]) / 2;
    total += alpha[i];
  }
  const bias = bestShift(scores, signs, costs);
  const error = Math.sqrt(point.squaredError);
  const worst = WORST_PER_TYPICAL_ERROR * error;
  let [smallest, fullest, onMargin, squaredCosts] = [Infinity, 0, 0, 0];
  for (let i = 0; i < beta.length; i++) {
    scores[i] += bias;
    const margin = signs[i] * scores[i];
    if (margin > 1 + worst || costs[i] === 0) continue;
    smallest = Math.min(smallest, margin);
    if (margin > 1 - worst) onMargin += costs[i];
    else squaredCosts += costs[i] * costs[i];
  }
  let squaredAlpha = 0;
  for (let i = 0; i < beta.length; i++) {
    squaredAlpha += alpha[i] * alpha[i];
    if (alpha[i] > fullest * costs[i]) fullest = alpha[i] / costs[i];
  }

  const objective = penalty + hingeLoss(scores, signs, costs);
  // Errors in rows clearly inside the margin cancel at random; at its edge they can only add.
  const doubt = error * (onMargin + Math.sqrt(squaredCosts) + Math.sqrt(squaredAlpha));
  const stretch = 1 / (smallest - 1.1 * worst);
  const pays = stretch > 1 && stretch * fullest < 1 && penalty * stretch ** 2 < objective + doubt;
  return {
    objective,
    lowerBound: total - penalty,
    penalty,
    bias,
    alpha,
    scores,
    doubt: doubt / objective,
    stretch: pays ? stretch : 1,
  };
}
