// The linear SVM. A tall problem is solved roughly, on a sample if it can be, then exactly on the
// rows near that margin, admitting more until the gap, measured on every row, is closed.
import { featureCount } from '../../math/design';
import { linearScores } from '../../math/linear-scores';
import { BoundsTrace, LINEAR_GAP } from '../bounds';
import { classTotals, hingeLoss } from '../hinge-terms';
import type { BinaryFit, BinaryProblem, SolveOptions } from '../problem';
import { rescaleAlpha } from '../warm-start';
import { guessFromSample, guessOf, solveSample, START_SPREAD } from './hinge-start';
import { solveSubproblem } from './hinge-subproblem';
import { WorkingSet } from './working-set';

/** Under the certified gap, to leave room for rounding when the centre is put back. */
const GOAL = LINEAR_GAP / 4;
/** For problems too broad to sample. With more features, the pools' full rows cost too much. */
const ROUGH_PASS = { goal: 0.02, rowsPerFeature: 10, features: [31, 500], keptShare: 0.15 };

type Evaluated = Pick<BinaryFit, 'weights' | 'bias' | 'scores' | 'penalty' | 'objective'>;
type Candidate = Omit<Evaluated, 'scores'> & Partial<Evaluated>;

export function solveLinearHinge(problem: BinaryProblem, options: SolveOptions): BinaryFit {
  const { costs, start } = options;
  const bounds = new BoundsTrace(options.monitor);
  const stopRequested = () => bounds.stopRequested;
  const rowCount = problem.rows.length;
  const width = featureCount(problem.design);
  // The size at which a sample's error and the band that covers it cost the same.
  let size = 0.7 * ((width + 1) * rowCount) ** (2 / 3) + 100;
  const tall = size < rowCount / 2;

  let best: Candidate = flatSolution(problem, costs);
  let guess = start && guessOf({ ...start, alpha: rescaleAlpha(start, costs) }, START_SPREAD);
  let workingSet = new WorkingSet(problem, costs);
  let anchor: Evaluated | undefined;
  if (tall) {
    const rough = start ?? solveSample(problem, costs, size, stopRequested);
    anchor = evaluate(problem, costs, rough);
    const reach = workingSet.admitNearest(anchor.scores, size / rowCount);
    if ('fill' in rough) guess = guessFromSample(problem, costs, anchor, rough.fill, reach);
    bounds.record(Math.min(anchor.objective, best.objective), 0);
  } else workingSet.admitAll();

  let isWhole = !tall;
  let isRough = isWhole && !start && repaysRoughPass(rowCount, width);
  let alpha: Float64Array | undefined;
  while (!stopRequested()) {
    const subproblem = workingSet.subproblem();
    const solution = solveSubproblem(subproblem, {
      goal: GOAL,
      newtonGoal: isRough ? ROUGH_PASS.goal : GOAL,
      start: guess && { ...guess, alpha: workingSet.narrow(guess.alphaAt) },
      // With rows set aside, only the subproblem's lower bound holds for the whole.
      onBounds: ({ objective, lowerBound }) =>
        bounds.record(isWhole ? objective : Infinity, lowerBound),
      stopRequested,
    });
    // Judging the solution on every row of a tall table would hold up the stop.
    if (tall && stopRequested()) break;
    const widened = workingSet.widen(solution.alpha);
    if (solution.lowerBound >= bounds.lowerBound) alpha = widened;
    const found = evaluate(problem, costs, solution);
    if (found.objective < best.objective) best = found;
    if (!anchor || found.objective < anchor.objective) anchor = found;
    if (1 - bounds.lowerBound / best.objective <= 2 * GOAL || stopRequested()) break;
    bounds.record(best.objective, 0);

    if (isRough) {
      isRough = isWhole = false;
      workingSet = new WorkingSet(problem, costs);
      size = ROUGH_PASS.keptShare * rowCount;
    } else {
      const crossed = workingSet.admitCrossed(found.scores, size);
      if (crossed === 0) break;
      if (crossed > size / 4) size *= 2;
    }
    workingSet.admitNearest(anchor.scores, size / rowCount);
    const spread = Math.sqrt(1 - solution.lowerBound / found.objective);
    guess = guessOf({ ...solution, alpha: widened }, Math.min(1, Math.max(spread, 1e-3)));
  }
  return {
    ...best,
    scores: best.scores ?? new Float64Array(rowCount).fill(best.bias),
    alpha: alpha ?? new Float64Array(rowCount),
    costs,
    ...bounds.concludeLinear(best.objective),
  };
}

function repaysRoughPass(rowCount: number, width: number): boolean {
  const [fewest, most] = ROUGH_PASS.features;
  return width >= fewest && width <= most && rowCount > ROUGH_PASS.rowsPerFeature * width;
}

function evaluate(
  { design, rows, signs }: BinaryProblem,
  costs: Float64Array,
  { weights, bias }: Pick<BinaryFit, 'weights' | 'bias'>,
): Evaluated {
  const [scores] = linearScores(design, rows, [{ weights, bias }]);
  let penalty = 0;
  for (let j = 0; j < weights.length; j++) penalty += (weights[j] * weights[j]) / 2;
  return { weights, bias, scores, penalty, objective: penalty + hingeLoss(scores, signs, costs) };
}

/** The best model with w = 0. When it is the optimum, a solver only comes close to it. */
function flatSolution({ design, signs }: BinaryProblem, costs: Float64Array): Candidate {
  const { positive, negative } = classTotals(costs, signs);
  const bias = Math.sign(positive - negative);
  return {
    weights: new Float64Array(featureCount(design)),
    bias,
    penalty: 0,
    objective: 2 * Math.min(positive, negative),
  };
}
