// The linear SVM. A tall problem is solved roughly on a sample, then exactly on the rows near that
// margin, admitting more until the gap, measured on every row, is closed.
import { featureCount } from '../../math/design';
import { linearScores } from '../../math/linear-scores';
import { evenlySpread } from '../../math/sampling';
import { BoundsTrace, LINEAR_GAP } from '../bounds';
import { classTotals, hingeLoss } from '../hinge-terms';
import type { BinaryFit, BinaryProblem, SolveOptions } from '../problem';
import { rescaleAlpha } from '../warm-start';
import { type HingeSolution, solveSubproblem } from './hinge-subproblem';
import { restrict, WorkingSet } from './working-set';

/** Under the certified gap, to leave room for rounding when the centre is put back. */
const GOAL = LINEAR_GAP / 4;
/** A sample is itself a few per cent off, so solving it more finely gains nothing. */
const SAMPLE_GOAL = 0.05;
/** About how far a start's margins are from the optimum's, as a share of the band around them. */
const START_SPREAD = 0.3;

export function solveLinearHinge(problem: BinaryProblem, options: SolveOptions): BinaryFit {
  const { costs, start } = options;
  const bounds = new BoundsTrace(options.monitor);
  const stopRequested = () => bounds.stopRequested;
  const rowCount = problem.rows.length;
  // The size at which a sample's error and the band that covers it cost the same.
  let size = 0.7 * ((featureCount(problem.design) + 1) * rowCount) ** (2 / 3) + 100;
  const tall = size < rowCount / 2;

  let best = flatSolution(problem, costs);
  let guess: HingeSolution | undefined = start && { ...start, alpha: rescaleAlpha(start, costs) };
  let spread = START_SPREAD;
  const workingSet = new WorkingSet(problem, costs);
  let anchor = best;
  if (tall) {
    const rough = guess ?? solveSample(problem, costs, size, stopRequested);
    anchor = evaluate(problem, costs, rough);
    const reach = workingSet.admitNearest(anchor.scores, size / rowCount);
    if ('fill' in rough) {
      spread = Math.min(1, Math.max(START_SPREAD * reach, 0.01));
      guess = {
        ...rough,
        alpha: guessAlpha(problem, costs, anchor.scores, rough.fill, spread),
      };
    }
    bounds.record(Math.min(anchor.objective, best.objective), 0);
  } else workingSet.admitAll();

  let alpha: Float64Array = new Float64Array(rowCount);
  while (!stopRequested()) {
    const subproblem = workingSet.subproblem();
    const solution = solveSubproblem(subproblem, {
      goal: GOAL,
      start: guess && { ...guess, alpha: workingSet.narrow(guess.alpha), spread },
      // With rows set aside, only the subproblem's lower bound holds for the whole.
      onBounds: ({ objective, lowerBound }) =>
        bounds.record(tall ? Infinity : objective, lowerBound),
      stopRequested,
    });
    // Judging the solution on every row of a tall table would hold up the stop.
    if (tall && stopRequested()) break;
    guess = { ...solution, alpha: workingSet.widen(solution.alpha) };
    if (solution.lowerBound >= bounds.lowerBound) alpha = guess.alpha;
    const found = evaluate(problem, costs, solution);
    if (found.objective < best.objective) best = found;
    if (found.objective < anchor.objective) anchor = found;
    if (1 - bounds.lowerBound / best.objective <= 2 * GOAL || stopRequested()) break;
    bounds.record(best.objective, 0);

    const crossed = workingSet.admitCrossed(found.scores, size);
    if (crossed === 0) break;
    if (crossed > size / 4) size *= 2;
    workingSet.admitNearest(anchor.scores, size / rowCount);
    spread = Math.min(1, Math.max(Math.sqrt(1 - solution.lowerBound / found.objective), 1e-3));
  }
  return { ...best, alpha, costs, ...bounds.concludeLinear(best.objective) };
}

function evaluate(
  { design, rows, signs }: BinaryProblem,
  costs: Float64Array,
  { weights, bias }: Pick<HingeSolution, 'weights' | 'bias'>,
) {
  const [scores] = linearScores(design, rows, [{ weights, bias }]);
  let penalty = 0;
  for (let j = 0; j < weights.length; j++) penalty += (weights[j] * weights[j]) / 2;
  return { weights, bias, scores, penalty, objective: penalty + hingeLoss(scores, signs, costs) };
}

/** The best model with w = 0. When it is the optimum, a solver only comes close to it. */
function flatSolution(
  { design, signs }: BinaryProblem,
  costs: Float64Array,
): ReturnType<typeof evaluate> {
  const { positive, negative } = classTotals(costs, signs);
  const bias = Math.sign(positive - negative);
  return {
    weights: new Float64Array(featureCount(design)),
    bias,
    scores: new Float64Array(signs.length).fill(bias),
    penalty: 0,
    objective: 2 * Math.min(positive, negative),
  };
}

/**
 * Samples the classes equally, so that a rare one is seen, and weights them back. `fill` is the
 * largest share of its cost that any row's α took.
 */
function solveSample(
  problem: BinaryProblem,
  costs: Float64Array,
  size: number,
  stopRequested: () => boolean,
) {
  const { signs } = problem;
  const counts = [0, 0];
  for (let i = 0; i < signs.length; i++) if (costs[i] > 0) counts[(signs[i] + 1) >> 1]++;
  const rates = counts.map((count) => Math.min(1, size / 2 / count));
  const positions = [];
  const sampleCosts = [];
  const seen = [0, 0];
  for (let i = 0; i < signs.length; i++) {
    const side = (signs[i] + 1) >> 1;
    if (costs[i] === 0 || evenlySpread(seen[side]++) >= rates[side]) continue;
    positions.push(i);
    sampleCosts.push(costs[i] / rates[side]);
  }
  const sample = {
    ...restrict(problem, Int32Array.from(positions)),
    extras: [],
    costs: Float64Array.from(sampleCosts),
  };
  const solution = solveSubproblem(sample, { goal: SAMPLE_GOAL, stopRequested });
  let fill = 0;
  for (let k = 0; k < sampleCosts.length; k++)
    fill = Math.max(fill, solution.alpha[k] / sampleCosts[k]);
  return { weights: solution.weights, bias: solution.bias, fill };
}

/** α falls from `fill` times a row's cost to 0 as the row crosses the margin. */
function guessAlpha(
  { signs }: BinaryProblem,
  costs: Float64Array,
  scores: Float64Array,
  fill: number,
  spread: number,
) {
  const alpha = new Float64Array(costs.length);
  for (let i = 0; i < alpha.length; i++) {
    const ramp = 0.5 + (1 - signs[i] * scores[i]) / spread;
    alpha[i] = costs[i] * fill * Math.min(1, Math.max(0, ramp));
  }
  return alpha;
}
