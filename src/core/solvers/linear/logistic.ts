// Minimises ½‖w‖² + Σ Cᵢ·log(1 + e^−mᵢ), with margins mᵢ = sᵢ(w·xᵢ + b), by Newton's method. The dual
// is Σ Cᵢ·H(αᵢ/Cᵢ) − ½‖Σ αᵢsᵢxᵢ‖² over Σαs = 0, where H is the binary entropy; αᵢ = Cᵢ·σ(−mᵢ),
// balanced, is the feasible point. It stops when the certified gap reaches the goal.
import { logisticCost } from '../../math/costs';
import { withHeap } from '../../math/heap';
import { linearScores } from '../../math/linear-scores';
import { PackedRows } from '../../math/packed-rows';
import { RowList } from '../../math/row-list';
import { BoundsTrace, LINEAR_GAP } from '../bounds';
import { balance } from '../hinge-terms';
import type { BinaryFit, BinaryProblem, SolveOptions } from '../problem';
import { searchLine } from './line-search';
import { NewtonSystem } from './newton-system';

const GOAL = LINEAR_GAP / 100;
const MAX_STEPS = 200;

export function solveLogistic(problem: BinaryProblem, options: SolveOptions): BinaryFit {
  const { design, rows, signs } = problem;
  const { costs, start } = options;
  const bounds = new BoundsTrace(options.monitor);
  const solution = withHeap((heap) => {
    const packed = new PackedRows(heap, design, rows, signs);
    const theta = heap.float64(packed.width);
    if (start) packed.toTheta(start.weights, start.bias, theta);
    const alpha = minimise(packed, costs, theta, bounds);
    return { ...packed.fromTheta(theta), alpha };
  });

  const [scores] = linearScores(design, rows, [solution]);
  const penalty = solution.weights.reduce((sum, weight) => sum + (weight * weight) / 2, 0);
  let objective = penalty;
  for (let i = 0; i < scores.length; i++)
    objective += costs[i] * logisticCost(signs[i] * scores[i]);
  return { ...solution, scores, penalty, costs, ...bounds.concludeLinear(objective) };
}

/** Moves θ to the optimum and returns the best dual point. */
function minimise(rows: PackedRows, costs: Float64Array, theta: Float64Array, bounds: BoundsTrace) {
  const { heap, count, width } = rows;
  const [margins, rates, alpha, feasible, curvatures] = [0, 1, 2, 3, 4].map(() =>
    heap.float64(count),
  );
  const [downhill, direction] = [0, 1].map(() => heap.float64(width));
  const list = new RowList(heap, count);
  const system = new NewtonSystem(rows);
  const bestAlpha = new Float64Array(count);
  const squaredWeights = ({ byteOffset }: Float64Array) =>
    heap.simd.dot(byteOffset + 8, byteOffset + 8, width - 1);
  const combine = (factors: Float64Array) =>
    rows.addRows(list.ofNonZeros(factors), downhill.fill(0));

  for (let step = 0; step < MAX_STEPS; step++) {
    rows.multiply(theta, margins);
    let objective = squaredWeights(theta) / 2;
    for (let i = 0; i < count; i++) {
      const wrong = 1 / (1 + Math.exp(margins[i]));
      alpha[i] = costs[i] * wrong;
      curvatures[i] = alpha[i] * (1 - wrong);
      objective += costs[i] * logisticCost(margins[i]);
    }

    feasible.set(alpha);
    balance(feasible, rows.signs);
    combine(feasible);
    let lowerBound = -squaredWeights(downhill) / 2;
    for (let i = 0; i < count; i++) lowerBound += costs[i] * entropy(feasible[i] / costs[i]);
    if (lowerBound > bounds.lowerBound) bestAlpha.set(feasible);
    bounds.record(objective, lowerBound);
    if (bounds.gap <= GOAL || bounds.stopRequested) break;

    combine(alpha);
    heap.simd.addScaled(downhill.byteOffset + 8, theta.byteOffset + 8, width - 1, -1);
    system.solve({ curvatures, scale: 1, downhill, direction });
    const decrement = heap.simd.dot(downhill.byteOffset, direction.byteOffset, width);
    if (!(decrement > 0)) break;
    rows.multiply(direction, rates);
    const weightRate = squaredWeights(direction);
    const length = searchLine(-decrement, (t) => {
      let [rise, curvature] = [t * weightRate, weightRate];
      for (let i = 0; i < count; i++) {
        const wrong = 1 / (1 + Math.exp(margins[i] + t * rates[i]));
        rise += (alpha[i] - costs[i] * wrong) * rates[i];
        curvature += costs[i] * wrong * (1 - wrong) * rates[i] * rates[i];
      }
      return { rise, curvature };
    });
    if (length === 0) break;
    heap.simd.addScaled(theta.byteOffset, direction.byteOffset, width, length);
  }
  return bestAlpha;
}

function entropy(p: number): number {
  return p > 0 && p < 1 ? -p * Math.log(p) - (1 - p) * Math.log1p(-p) : 0;
}
