import { sumRows } from '../../math/row-sums';
import { evenlySpread } from '../../math/sampling';
import type { BinaryProblem } from '../problem';
import type { Subproblem } from './hinge-subproblem';

const BEYOND_MARGIN = 0;
const INSIDE_MARGIN = 1;
const WORKING = 2;
const HELD_OUT = 3;

const QUANTILE_SAMPLE = 1024;

/**
 * The rows near the margin. Rows well beyond it are left out, and each class's rows well inside it
 * are pooled into one row at their weighted mean. That can only lower the optimum, and lowers it by
 * nothing when no row set aside crosses the margin (after Portnoy and Koenker, 1997).
 */
export class WorkingSet {
  private readonly places: Uint8Array;
  private members: Int32Array = new Int32Array(0);
  private pools: { members: Int32Array; cost: number }[] = [];

  constructor(
    private readonly problem: BinaryProblem,
    private readonly costs: Float64Array,
  ) {
    this.places = new Uint8Array(costs.length);
    for (let i = 0; i < costs.length; i++) if (costs[i] === 0) this.places[i] = HELD_OUT;
  }

  admitAll(): void {
    const { places } = this;
    for (let i = 0; i < places.length; i++) if (places[i] !== HELD_OUT) places[i] = WORKING;
  }

  /** Admits about this share of the rows, nearest first, and returns how far from the margin. */
  admitNearest(scores: Float64Array, share: number): number {
    const { places } = this;
    const { signs } = this.problem;
    const distances = new Float64Array(QUANTILE_SAMPLE);
    for (let k = 0; k < QUANTILE_SAMPLE; k++) {
      const i = Math.floor(evenlySpread(k) * scores.length);
      distances[k] = Math.abs(1 - signs[i] * scores[i]);
    }
    const reach = share < 1 ? distances.sort()[Math.floor(share * QUANTILE_SAMPLE)] : Infinity;
    for (let i = 0; i < places.length; i++) {
      if (places[i] >= WORKING) continue;
      const shortfall = 1 - signs[i] * scores[i];
      places[i] = Math.abs(shortfall) <= reach ? WORKING : Number(shortfall > 0);
    }
    return reach;
  }

  /** Admits up to `limit` rows that have crossed the margin, and returns how many had crossed. */
  admitCrossed(scores: Float64Array, limit: number): number {
    const { places } = this;
    const { signs } = this.problem;
    const crossed = [];
    for (let i = 0; i < places.length; i++) {
      const opposite = signs[i] * scores[i] < 1 ? BEYOND_MARGIN : INSIDE_MARGIN;
      if (places[i] === opposite) crossed.push(i);
    }
    for (let k = 0; k < crossed.length; k++) {
      if (evenlySpread(k) * crossed.length <= limit) places[crossed[k]] = WORKING;
    }
    return crossed.length;
  }

  subproblem(): Subproblem {
    const { design, rows, signs } = this.problem;
    const [negatives, positives, members] = this.group();
    this.members = members;
    this.pools = [];
    const extras = [];
    for (const pooled of [negatives, positives].filter(({ length }) => length > 0)) {
      const shares = pick(this.costs, pooled, new Float64Array(pooled.length));
      let cost = 0;
      for (let k = 0; k < shares.length; k++) cost += shares[k];
      const sum = sumRows(design, pick(rows, pooled, new Int32Array(pooled.length)), shares);
      extras.push({ features: sum.map((value) => value / cost), sign: signs[pooled[0]] });
      this.pools.push({ members: pooled, cost });
    }
    return { ...restrict(this.problem, members), extras, costs: this.narrow(this.costs) };
  }

  /** Per-row values for the subproblem's rows; a pool gets its whole cost. */
  narrow(values: Float64Array): Float64Array {
    const { members, pools } = this;
    const narrowed = pick(values, members, new Float64Array(members.length + pools.length));
    pools.forEach(({ cost }, k) => (narrowed[members.length + k] = cost));
    return narrowed;
  }

  /** The subproblem's α as a dual point of the whole problem, with the same objective. */
  widen(alpha: Float64Array): Float64Array {
    const { members, costs } = this;
    const widened = new Float64Array(costs.length);
    for (let k = 0; k < members.length; k++) widened[members[k]] = alpha[k];
    this.pools.forEach(({ members: pooled, cost }, p) => {
      const share = alpha[members.length + p] / cost;
      for (let k = 0; k < pooled.length; k++) widened[pooled[k]] = share * costs[pooled[k]];
    });
    return widened;
  }

  private group(): Int32Array[] {
    const { places } = this;
    const { signs } = this.problem;
    const [negatives, positives, members] = [0, 1, 2].map(() => new Int32Array(places.length));
    let [negativeCount, positiveCount, memberCount] = [0, 0, 0];
    for (let i = 0; i < places.length; i++) {
      if (places[i] === WORKING) members[memberCount++] = i;
      else if (places[i] !== INSIDE_MARGIN) continue;
      else if (signs[i] > 0) positives[positiveCount++] = i;
      else negatives[negativeCount++] = i;
    }
    return [
      negatives.subarray(0, negativeCount),
      positives.subarray(0, positiveCount),
      members.subarray(0, memberCount),
    ];
  }
}

/** The problem on some of its rows, given by position. */
export function restrict(
  { design, rows, signs }: BinaryProblem,
  positions: Int32Array,
): BinaryProblem {
  const restricted = {
    design,
    rows: new Int32Array(positions.length),
    signs: new Int8Array(positions.length),
  };
  for (let k = 0; k < positions.length; k++) {
    restricted.rows[k] = rows[positions[k]];
    restricted.signs[k] = signs[positions[k]];
  }
  return restricted;
}

function pick<T extends Float64Array | Int32Array>(values: T, positions: Int32Array, into: T): T {
  for (let k = 0; k < positions.length; k++) into[k] = values[positions[k]];
  return into;
}
