import type { PackedRows } from '../../math/packed-rows';
import { RowList } from '../../math/row-list';
import { balance } from '../hinge-terms';
import type { Bounds } from '../problem';

/** Judges a solver's points from freshly computed margins, and keeps the best primal and dual. */
export class HingeCertificate implements Bounds {
  objective = Infinity;
  lowerBound = 0;
  readonly bestTheta: Float64Array;
  readonly bestAlpha: Float64Array;
  /** Of the last θ judged. */
  readonly margins: Float64Array;
  private readonly feasible: Float64Array;
  private readonly combination: Float64Array;
  private readonly list: RowList;

  constructor(
    readonly rows: PackedRows,
    readonly costs: Float64Array,
    private readonly onJudged?: (bounds: Bounds) => void,
  ) {
    const { heap, count, width } = rows;
    [this.bestTheta, this.combination] = [0, 1].map(() => heap.float64(width));
    [this.bestAlpha, this.margins, this.feasible] = [0, 1, 2].map(() => heap.float64(count));
    this.list = new RowList(heap, count);
  }

  get gap(): number {
    return 1 - this.lowerBound / this.objective;
  }

  judge(theta: Float64Array, alpha: Float64Array): void {
    this.judgePrimal(theta);
    this.judgeDual(alpha);
    this.onJudged?.(this);
  }

  private judgePrimal(theta: Float64Array): void {
    const { rows, margins, costs } = this;
    rows.multiply(theta, margins);
    let twiceLoss = 0;
    let smallest = Infinity;
    for (let i = 0; i < margins.length; i++) {
      const shortfall = 1 - margins[i];
      twiceLoss += costs[i] * (shortfall + Math.abs(shortfall));
      if (margins[i] < smallest) smallest = margins[i];
    }
    const penalty = this.halfSquaredWeights(theta);
    // When θ separates the rows, stretching it clears the loss, which a large C would magnify.
    const error = rows.marginError(theta);
    const cleared = smallest - error;
    const lossAtWorst = twiceLoss / 2 + error * costs[0];
    const stretchPays = cleared > 0 && penalty / cleared ** 2 < penalty + lossAtWorst;
    const stretch = stretchPays ? 1 / cleared : 1;
    const objective = stretchPays ? penalty * stretch ** 2 : penalty + twiceLoss / 2;
    if (!(objective < this.objective)) return;
    this.objective = objective;
    for (let j = 0; j < theta.length; j++) this.bestTheta[j] = stretch * theta[j];
  }

  private judgeDual(alpha: Float64Array): void {
    const { rows, feasible, combination } = this;
    feasible.set(alpha);
    const total = balance(feasible, rows.signs);
    combination.fill(0);
    rows.addRows(this.list.ofNonZeros(feasible), combination);
    const lowerBound = total - this.halfSquaredWeights(combination);
    if (!(lowerBound > this.lowerBound)) return;
    this.lowerBound = lowerBound;
    this.bestAlpha.set(feasible);
  }

  private halfSquaredWeights(theta: Float64Array): number {
    const weights = theta.byteOffset + 8;
    return this.rows.heap.simd.dot(weights, weights, theta.length - 1) / 2;
  }
}
