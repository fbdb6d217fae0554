// Maximises Σ βᵢsᵢ − ½ Σ βᵢβⱼK(i, j) over Σβ = 0 with each β = αs between 0 and its cost: the dual of
// the SVM with a free bias. It stops when LIBSVM's default rule holds and the gap, with an allowance
// for rounding, is closed. Steps use single precision; residuals are redone in double when that
// allowance grows too large.
import { BoundsTrace, KERNEL_GAP, relativeGap } from '../bounds';
import { classTotals } from '../hinge-terms';
import type { BinaryFit, BinaryProblem, Kernel, SolveOptions } from '../problem';
import { rescaleAlpha } from '../warm-start';
import type { Run } from './decomposition';
import { type DualPoint, moveBetween } from './dual-point';
import { assess } from './kernel-certificate';
import { decompositionFor, recall, remember } from './workspace';

const LIBSVM_TOLERANCE = 1e-3;
/**
 * A free row that falls short of its margin by ε costs C·ε, but one that overshoots costs only α·ε.
 * So where LIBSVM's rule leaves the gap open, aiming this far beyond the margin closes it at any C,
 * with no need of a tolerance or a precision that shrinks as C grows.
 */
const OVERSHOOT = 3e-4;
const FINEST_TOLERANCE = 1e-12;
/** Kernel values rougher than this would steer the steps wrongly. */
const LARGEST_SINGLE_ERROR = 1e-2;
/** Rounding that keeps coming back calls for steps in double precision too. */
const MOST_REFRESHES = 3;
const STEP_BUDGET = { least: 2e7, perRow: 200 };

export function solveKernel(
  problem: BinaryProblem,
  kernel: Kernel,
  options: SolveOptions,
): BinaryFit {
  const { signs } = problem;
  const { costs, start } = options;
  const earlier = recall(problem, kernel, start?.ticket);
  let decomposition = decompositionFor(problem, kernel, earlier?.precision ?? 'single');
  if (!(decomposition.largestKernelError <= LARGEST_SINGLE_ERROR))
    decomposition = decompositionFor(problem, kernel, 'double');
  const bounds = new BoundsTrace(options.monitor);
  const point = origin(signs, costs);
  let best = assess(point, signs, costs);
  let dual = 0;
  const run: Run = {
    point,
    stepsLeft: Math.max(STEP_BUDGET.least, STEP_BUDGET.perRow * signs.length),
    lastSteps: new WeakMap(),
    stopRequested: () => bounds.stopRequested,
    // With another aim, the gains are those of another dual.
    onGain: (gain) => point.aim === 1 && bounds.record(Infinity, (dual += gain)),
  };
  bounds.record(best.objective, 0);
  if (start) {
    const beta = feasibleBeta(rescaleAlpha(start, costs), signs, costs);
    if (earlier) scaleTowards(point, earlier.point, signs, beta);
    decomposition.follow(run, moveBetween(point.beta, beta));
    point.beta.set(beta);
  }

  let proven = false;
  let refreshes = 0;
  let assessedAt = Infinity;
  for (let tolerance = LIBSVM_TOLERANCE; !bounds.stopRequested;) {
    const violation = decomposition.violation(point);
    const ruleTolerance = LIBSVM_TOLERANCE - 2 * (point.aim - 1);
    tolerance = Math.min(tolerance, ruleTolerance);
    const settled = !(violation.size > tolerance);
    const spent = run.stepsLeft <= 0 || tolerance < FINEST_TOLERANCE;
    const error = Math.sqrt(point.squaredError);
    let tooRough = error > 30 * violation.size;

    // An assessment can cost as much as a round, so early ones wait for progress.
    if (spent || !(violation.size > Math.max(ruleTolerance, assessedAt / 4))) {
      assessedAt = violation.size;
      const mayEnd = spent || !(violation.size > ruleTolerance);
      const found = assess(point, signs, costs, mayEnd ? undefined : violation.bias);
      proven = violation.size <= ruleTolerance && relativeGap(found) + found.doubt <= KERNEL_GAP;
      if (proven || found.objective * (1 + found.doubt) < best.objective) best = found;
      if (proven || spent) break;
      bounds.record(found.objective, (dual = found.lowerBound));
      tooRough ||= !(violation.size > 10 * error) && !(found.doubt <= KERNEL_GAP / 2);
    }

    if (tooRough && decomposition.precision === 'single') {
      if (++refreshes > MOST_REFRESHES) decomposition = decompositionFor(problem, kernel, 'double');
      decomposition.refresh(run);
    } else if (!settled) decomposition.improve(run, violation, tolerance);
    else if (point.aim === 1) aimBeyondMargin(point, signs);
    else tolerance /= 2;
  }

  const ticket = proven
    ? remember(problem, { kernel, precision: decomposition.precision, point })
    : undefined;
  const { penalty, bias, alpha, scores } = best;
  return {
    penalty,
    bias,
    alpha,
    scores,
    costs,
    ticket,
    weights: new Float64Array(0),
    ...bounds.conclude(best, proven),
  };
}

function origin(signs: Int8Array, costs: Float64Array): DualPoint {
  const [beta, lower, upper, residuals] = [0, 1, 2, 3].map(() => new Float64Array(signs.length));
  for (let i = 0; i < signs.length; i++) {
    upper[i] = ((signs[i] + 1) >> 1) * costs[i];
    lower[i] = upper[i] - costs[i];
  }
  residuals.set(signs);
  return { beta, lower, upper, aim: 1, residuals, squaredError: 0 };
}

/** Takes the excess from the heavier class, free rows first, so that most rows keep their bound. */
function feasibleBeta(alpha: Float64Array, signs: Int8Array, costs: Float64Array): Float64Array {
  const { positive, negative } = classTotals(alpha, signs);
  const heavier = Math.sign(positive - negative);
  let excess = Math.abs(positive - negative);
  for (const bounded of [false, true]) {
    for (let i = 0; i < alpha.length && excess > 1e-14 * positive; i++) {
      if (signs[i] !== heavier || alpha[i] >= costs[i] !== bounded) continue;
      const taken = Math.min(excess, alpha[i]);
      alpha[i] -= taken;
      excess -= taken;
    }
  }
  return alpha.map((value, i) => value * signs[i]);
}

/** A change of C scales β and the scores alike, so only rows that did otherwise need kernel values. */
function scaleTowards(
  point: DualPoint,
  earlier: DualPoint,
  signs: Int8Array,
  beta: Float64Array,
): void {
  const row = beta.findLastIndex((value, i) => value !== 0 && earlier.beta[i] !== 0);
  point.beta.set(earlier.beta);
  point.aim = earlier.aim;
  point.residuals.set(earlier.residuals);
  point.squaredError = earlier.squaredError;
  scale(point, signs, row < 0 ? 0 : beta[row] / point.beta[row]);
  for (let i = 0; i < beta.length; i++) {
    if (Math.abs(point.beta[i] - beta[i]) <= 1e-14 * Math.abs(beta[i])) point.beta[i] = beta[i];
  }
}

function aimBeyondMargin(point: DualPoint, signs: Int8Array): void {
  point.aim += OVERSHOOT;
  for (let i = 0; i < signs.length; i++) point.residuals[i] += OVERSHOOT * signs[i];
}

function scale(point: DualPoint, signs: Int8Array, factor: number): void {
  const { beta, residuals, aim } = point;
  for (let i = 0; i < beta.length; i++) {
    beta[i] *= factor;
    residuals[i] = aim * signs[i] - factor * (aim * signs[i] - residuals[i]);
  }
  point.squaredError *= factor * factor;
}
