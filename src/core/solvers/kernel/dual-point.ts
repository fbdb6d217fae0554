/** Where the dual stands. Each array has one entry for each row of the problem. */
export interface DualPoint {
  /** αs. It sums to zero, and lies between `lower` and `upper`: 0 and ±cost. */
  readonly beta: Float64Array;
  readonly lower: Float64Array;
  readonly upper: Float64Array;
  /** The margin that free rows are steered to: 1, or a little more. */
  aim: number;
  /** aim·sᵢ − Σ βⱼK(i, j): the bias that would put row i exactly there. */
  readonly residuals: Float64Array;
  /** The square of an estimate of the rounding that the residuals have gathered. */
  squaredError: number;
}

/** Rows whose β moved, and by how much. */
export interface Move {
  /** Positions in the list of rows that was being optimised. */
  readonly positions: Int32Array;
  readonly amounts: Float64Array;
}

/** At the optimum `highest` ≤ `lowest`; LIBSVM stops when they are within 10⁻³. */
export interface Violation {
  /** The largest residual of a row whose β can rise. */
  readonly highest: number;
  /** The smallest residual of a row whose β can fall. */
  readonly lowest: number;
  readonly size: number;
  /** Midway between them: near the best bias, and free to find. */
  readonly bias: number;
  readonly freeCount: number;
}

export function measureViolation(point: DualPoint, members: Int32Array): Violation {
  const { beta, lower, upper, residuals } = point;
  let highest = -Infinity;
  let lowest = Infinity;
  let freeCount = 0;
  for (let k = 0; k < members.length; k++) {
    const i = members[k];
    const canRise = Number(beta[i] < upper[i]);
    const canFall = Number(beta[i] > lower[i]);
    if (canRise & Number(residuals[i] > highest)) highest = residuals[i];
    if (canFall & Number(residuals[i] < lowest)) lowest = residuals[i];
    freeCount += canRise & canFall;
  }
  return { highest, lowest, size: highest - lowest, bias: (highest + lowest) / 2, freeCount };
}

/** How `after` differs from `before`; both have one entry for each member. */
export function moveBetween(before: Float64Array, after: Float64Array): Move {
  const positions = new Int32Array(before.length);
  const amounts = new Float64Array(before.length);
  let count = 0;
  for (let k = 0; k < before.length; k++) {
    positions[count] = k;
    amounts[count] = after[k] - before[k];
    count += Number(after[k] !== before[k]);
  }
  return { positions: positions.subarray(0, count), amounts: amounts.subarray(0, count) };
}

export function gather(
  values: Float64Array,
  members: Int32Array,
  into: Float64Array = new Float64Array(members.length),
): Float64Array {
  for (let k = 0; k < members.length; k++) into[k] = values[members[k]];
  return into;
}
