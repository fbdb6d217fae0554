import { evenlySpread } from '../../math/sampling';
import type { BinaryFit, BinaryProblem } from '../problem';
import { type HingeSolution, solveSubproblem } from './hinge-subproblem';
import { restrict } from './working-set';

/** A sample is itself a few per cent off, so solving it more finely gains nothing. */
const SAMPLE_GOAL = 0.05;
/** About how far a start's margins are from the optimum's, as a share of the band around them. */
export const START_SPREAD = 0.3;

/** Where a subproblem starts, whichever rows it has. */
export interface Guess extends Omit<HingeSolution, 'alpha'> {
  readonly alphaAt: (position: number) => number;
  readonly spread: number;
}

export function guessOf({ weights, bias, alpha }: HingeSolution, spread: number): Guess {
  return { weights, bias, spread, alphaAt: (position) => alpha[position] };
}

/** `fill` is the largest share of its cost that any row's α took. */
export function solveSample(
  problem: BinaryProblem,
  costs: Float64Array,
  size: number,
  stopRequested: () => boolean,
) {
  const { signs } = problem;
  const rates = countSides(signs, costs).map((count) => Math.min(1, size / 2 / count));
  const positions = sampleSides(signs, costs, rates);
  const sampleCosts = new Float64Array(positions.length);
  positions.forEach((i, k) => (sampleCosts[k] = costs[i] / rates[sideOf(signs[i])]));
  const { weights, bias, alpha } = solveSubproblem(
    { ...restrict(problem, positions), extras: [], costs: sampleCosts },
    { goal: SAMPLE_GOAL, stopRequested },
  );
  const fill = alpha.reduce((most, value, k) => Math.max(most, value / sampleCosts[k]), 0);
  return { weights, bias, fill };
}

/** α falls from `fill` times a row's cost to 0 as the row crosses the margin. */
export function guessFromSample(
  { signs }: BinaryProblem,
  costs: Float64Array,
  { weights, bias, scores }: Pick<BinaryFit, 'weights' | 'bias' | 'scores'>,
  fill: number,
  reach: number,
): Guess {
  const spread = Math.min(1, Math.max(START_SPREAD * reach, 0.01));
  const alphaAt = (i: number) => {
    const ramp = 0.5 + (1 - signs[i] * scores[i]) / spread;
    return costs[i] * fill * Math.min(1, Math.max(0, ramp));
  };
  return { weights, bias, spread, alphaAt };
}

function sideOf(sign: number): number {
  return (sign + 1) >> 1;
}

function countSides(signs: Int8Array, costs: Float64Array): Float64Array {
  let [rows, positives] = [0, 0];
  for (let i = 0; i < signs.length; i++) {
    const counts = Number(costs[i] > 0);
    rows += counts;
    positives += counts * sideOf(signs[i]);
  }
  return Float64Array.of(rows - positives, positives);
}

/** Each class at its own rate, so that a rare one is seen. */
function sampleSides(signs: Int8Array, costs: Float64Array, rates: Float64Array): Int32Array {
  const positions = new Int32Array(signs.length);
  const seen = new Int32Array(2);
  let count = 0;
  for (let i = 0; i < signs.length; i++) {
    const side = sideOf(signs[i]);
    const counts = Number(costs[i] > 0);
    positions[count] = i;
    count += counts & Number(evenlySpread(seen[side]) < rates[side]);
    seen[side] += counts;
  }
  return positions.subarray(0, count);
}
