import { withHeap } from '../../math/heap';
import { type ExtraRow, PackedRows } from '../../math/packed-rows';
import { bestShift } from '../hinge-terms';
import type { BinaryProblem, Bounds } from '../problem';
import { minimiseLagrangian } from './augmented-lagrangian';
import { descendCoordinates } from './coordinate-descent';
import { HingeCertificate } from './hinge-certificate';

/** Up to here a Newton step costs little more than a pass of coordinate descent. */
const WIDEST_WITHOUT_DESCENT = 30;

/** A hinge problem that is solved whole, in SIMD memory. Per-row arrays end with the extras. */
export interface Subproblem extends BinaryProblem {
  readonly extras: readonly ExtraRow[];
  /** All positive. */
  readonly costs: Float64Array;
}

export interface HingeSolution {
  readonly weights: Float64Array;
  readonly bias: number;
  readonly alpha: Float64Array;
}

export interface SubproblemOptions {
  /** The relative gap to stop at. */
  readonly goal: number;
  /** A larger one, if only coordinate descent is to go all the way. */
  readonly newtonGoal?: number;
  /** `spread`: about how far its margins are from the optimum's. */
  readonly start?: HingeSolution & { readonly spread: number };
  readonly onBounds?: (bounds: Bounds) => void;
  readonly stopRequested: () => boolean;
}

export function solveSubproblem(
  { design, rows, signs, extras, costs }: Subproblem,
  { goal, newtonGoal = goal, start, onBounds, stopRequested }: SubproblemOptions,
): HingeSolution & { readonly lowerBound: number } {
  return withHeap((heap) => {
    const packed = new PackedRows(heap, design, rows, signs, extras);
    const certificate = new HingeCertificate(packed, heap.copy(costs), onBounds);
    const point = { theta: heap.float64(packed.width), alpha: heap.float64(packed.count) };
    if (start) {
      packed.toTheta(start.weights, start.bias, point.theta);
      point.alpha.set(start.alpha);
    }
    certificate.judge(point.theta, point.alpha);

    let spread = start?.spread ?? 1;
    // Descent keeps only a start's α, which at a large C says little of the weights. It repays that
    // where rows are nearly orthogonal.
    const isWorthTheStart = design.sparse.featureCount > 0 || packed.count < packed.width;
    if (packed.width > WIDEST_WITHOUT_DESCENT && (!start || isWorthTheStart)) {
      descendCoordinates(certificate, point, goal, stopRequested);
      spread = Math.min(1, Math.sqrt(Math.abs(certificate.gap)));
    }
    if (certificate.gap > newtonGoal) {
      const sigma = typicalAlpha(point.alpha.subarray(0, rows.length), costs, packed) / spread;
      minimiseLagrangian(certificate, point, sigma, newtonGoal, stopRequested);
    }

    const { bestTheta, bestAlpha, margins, lowerBound } = certificate;
    packed.multiply(bestTheta, margins);
    for (let i = 0; i < margins.length; i++) margins[i] *= packed.signs[i];
    bestTheta[0] += bestShift(margins, packed.signs, costs);
    return { ...packed.fromTheta(bestTheta), alpha: bestAlpha.slice(), lowerBound };
  });
}

/** About C with a soft margin; with a hard one, far less, and set by the size of the rows. */
function typicalAlpha(alpha: Float64Array, costs: Float64Array, packed: PackedRows): number {
  let [sum, squares, totalCost] = [0, 0, 0];
  for (let i = 0; i < alpha.length; i++) {
    sum += alpha[i];
    squares += alpha[i] * alpha[i];
    totalCost += costs[i];
  }
  return squares / sum || Math.min(totalCost / alpha.length, 100 / packed.meanSquaredNorm);
}
