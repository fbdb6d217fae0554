import { bestShift, hingeLoss } from '../hinge-terms';
import type { BinaryFit } from '../problem';
import type { DualPoint } from './dual-point';

export type Assessment = Pick<
  BinaryFit,
  'objective' | 'lowerBound' | 'penalty' | 'bias' | 'alpha' | 'scores'
> & {
  /** How far rounding in the kernel could have moved the gap, as a share of the objective. */
  readonly doubt: number;
};

const WORST_PER_TYPICAL_ERROR = 10;

/** The primal and dual objectives of a dual point, with the best bias unless one is given. */
export function assess(
  point: DualPoint,
  signs: Int8Array,
  costs: Float64Array,
  givenBias?: number,
): Assessment {
  const { beta, residuals, aim } = point;
  const scores = new Float64Array(beta.length);
  const alpha = new Float64Array(beta.length);
  let penalty = 0;
  let total = 0;
  let squaredAlpha = 0;
  for (let i = 0; i < beta.length; i++) {
    scores[i] = aim * signs[i] - residuals[i];
    alpha[i] = Math.abs(beta[i]);
    penalty += (beta[i] * scores[i]) / 2;
    total += alpha[i];
    squaredAlpha += alpha[i] * alpha[i];
  }
  const bias = givenBias ?? bestShift(scores, signs, costs);
  const error = Math.sqrt(point.squaredError);
  const worst = WORST_PER_TYPICAL_ERROR * error;
  let onMargin = 0;
  let squaredCosts = 0;
  for (let i = 0; i < beta.length; i++) {
    scores[i] += bias;
    const margin = signs[i] * scores[i];
    const isInside = Number(!(margin > 1 - worst));
    onMargin += (Number(!(margin > 1 + worst)) - isInside) * costs[i];
    squaredCosts += isInside * costs[i] * costs[i];
  }

  const objective = penalty + hingeLoss(scores, signs, costs);
  // Errors in rows clearly inside the margin cancel at random; at its edge they can only add.
  const doubt = error * (onMargin + Math.sqrt(squaredCosts) + Math.sqrt(squaredAlpha));
  return {
    objective,
    lowerBound: total - penalty,
    penalty,
    bias,
    alpha,
    scores,
    doubt: doubt / objective,
  };
}
