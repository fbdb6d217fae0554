import type { ExtraRow } from '../../math/packed-rows';
import { sumRows } from '../../math/row-sums';
import { evenlySpread } from '../../math/sampling';
import type { BinaryProblem } from '../problem';
import type { Subproblem } from './hinge-subproblem';

/** The bits of a row's place. Rows fall on either side at random, so no loop here branches on it. */
const INSIDE_MARGIN = 1;
const POSITIVE = 2;
const WORKING = 4;
const HELD_OUT = 8;

const QUANTILE_SAMPLE = 1024;

interface Pool extends ExtraRow {
  readonly members: Int32Array;
  readonly cost: number;
}

/**
 * The rows near the margin. Rows well beyond it are left out, and each class's rows well inside it
 * are pooled into one row at their weighted mean. That can only lower the optimum, and lowers it by
 * nothing when no row set aside crosses the margin (after Portnoy and Koenker, 1997).
 */
export class WorkingSet {
  private readonly places: Uint8Array;
  private members: Int32Array = new Int32Array(0);
  private pools: Pool[] = [];

  constructor(
    private readonly problem: BinaryProblem,
    private readonly costs: Float64Array,
  ) {
    const { signs } = problem;
    const places = new Uint8Array(costs.length);
    for (let i = 0; i < places.length; i++) {
      places[i] = Number(signs[i] > 0) * POSITIVE + Number(costs[i] === 0) * HELD_OUT;
    }
    this.places = places;
  }

  admitAll(): void {
    const { places } = this;
    for (let i = 0; i < places.length; i++) places[i] |= WORKING;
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
      const shortfall = 1 - signs[i] * scores[i];
      const near = Number(Math.abs(shortfall) <= reach);
      places[i] = (places[i] & ~INSIDE_MARGIN) | Number(shortfall > 0) | (near * WORKING);
    }
    return reach;
  }

  /** Admits up to `limit` rows that have crossed the margin, and returns how many had crossed. */
  admitCrossed(scores: Float64Array, limit: number): number {
    const { places } = this;
    const { signs } = this.problem;
    const crossed = [];
    for (let i = 0; i < places.length; i++) {
      const opposite = INSIDE_MARGIN - Number(signs[i] * scores[i] < 1);
      if ((places[i] & ~POSITIVE) === opposite) crossed.push(i);
    }
    for (let k = 0; k < crossed.length; k++) {
      if (evenlySpread(k) * crossed.length <= limit) places[crossed[k]] |= WORKING;
    }
    return crossed.length;
  }

  subproblem(): Subproblem {
    const { problem, places, costs } = this;
    this.members = positionsOf(places, WORKING | HELD_OUT, WORKING);
    this.pools = [INSIDE_MARGIN, INSIDE_MARGIN | POSITIVE]
      .map((place) => positionsOf(places, ~0, place))
      .filter(({ length }) => length > 0)
      .map((members) => poolOf(problem, costs, members));
    return {
      ...restrict(problem, this.members),
      extras: this.pools,
      costs: this.narrow((position) => costs[position]),
    };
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

  /** Per-row values for the subproblem's rows; a pool gets its whole cost. */
  narrow(valueAt: (position: number) => number): Float64Array {
    const { members, pools } = this;
    const narrowed = new Float64Array(members.length + pools.length);
    pools.forEach(({ cost }, k) => (narrowed[members.length + k] = cost));
    for (let k = 0; k < members.length; k++) narrowed[k] = valueAt(members[k]);
    return narrowed;
  }
}

function positionsOf(places: Uint8Array, mask: number, wanted: number): Int32Array {
  let count = 0;
  for (let i = 0; i < places.length; i++) count += Number((places[i] & mask) === wanted);
  const positions = new Int32Array(count);
  for (let i = 0, k = 0; k < count; i++) {
    positions[k] = i;
    k += Number((places[i] & mask) === wanted);
  }
  return positions;
}

function poolOf(problem: BinaryProblem, costs: Float64Array, members: Int32Array): Pool {
  const { design, rows, signs } = problem;
  const pooledRows = new Int32Array(members.length);
  const shares = new Float64Array(members.length);
  let cost = 0;
  for (let k = 0; k < members.length; k++) {
    pooledRows[k] = rows[members[k]];
    cost += shares[k] = costs[members[k]];
  }
  const features = sumRows(design, pooledRows, shares).map((value) => value / cost);
  return { members, cost, features, sign: signs[members[0]] };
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
