// Per-row arrays are padded with zeros, so these loops run two rows at a time with no remainder.
import { addRow, rowDot, rowSign } from './rows';
import { addProduct, at, indexAt, put, sumLanes } from './vectors';

function clip(values: v128, costs: v128): v128 {
  return f64x2.pmin(f64x2.pmax(values, f64x2.splat(0)), costs);
}

function isInside(values: v128, costs: v128): v128 {
  return v128.and(f64x2.gt(values, f64x2.splat(0)), f64x2.lt(values, costs));
}

/**
 * For the move u → u − step·q, writes to `out` Σ q·(clip(u) − clip(u − step·q)) and that sum's
 * derivative by `step`. Summing changes, not totals, keeps a small slope accurate.
 */
export function hingeSlope(
  u: usize,
  q: usize,
  costs: usize,
  count: usize,
  step: f64,
  out: usize,
): void {
  const back = f64x2.splat(-step);
  let slope = f64x2.splat(0);
  let curvature = slope;
  for (let k: usize = 0; k < count << 3; k += 16) {
    const before = v128.load(u + k);
    const rate = v128.load(q + k);
    const cost = v128.load(costs + k);
    const after = addProduct<f64>(before, back, rate);
    slope = addProduct<f64>(slope, rate, f64x2.sub(clip(before, cost), clip(after, cost)));
    curvature = addProduct<f64>(curvature, rate, v128.and(rate, isInside(after, cost)));
  }
  put(out, 0, sumLanes(slope));
  put(out, 1, sumLanes(curvature));
}

/**
 * Makes that move, writes clip(u) to `clipped` and 1 or 0 to `free` for a row inside or outside
 * its bounds, and returns ‖clipped − alpha‖².
 */
export function moveMultipliers(
  u: usize,
  q: usize,
  costs: usize,
  count: usize,
  step: f64,
  alpha: usize,
  clipped: usize,
  free: usize,
): f64 {
  const back = f64x2.splat(-step);
  const one = f64x2.splat(1);
  let distance = f64x2.splat(0);
  for (let k: usize = 0; k < count << 3; k += 16) {
    const cost = v128.load(costs + k);
    const after = addProduct<f64>(v128.load(u + k), back, v128.load(q + k));
    const next = clip(after, cost);
    const change = f64x2.sub(next, v128.load(alpha + k));
    distance = addProduct<f64>(distance, change, change);
    v128.store(u + k, after);
    v128.store(clipped + k, next);
    v128.store(free + k, v128.and(one, isInside(after, cost)));
  }
  return sumLanes(distance);
}

/**
 * One pass of dual coordinate descent over the listed rows, in an order shuffled from `seed`. The
 * bias moves by `stiffness` times each change in Σαs. Returns the total of those changes.
 */
export function sweepCoordinates(
  rows: usize,
  list: usize,
  count: usize,
  squaredNorms: usize,
  costs: usize,
  alpha: usize,
  theta: usize,
  stiffness: f64,
  seed: u32,
): f64 {
  let imbalance: f64 = 0;
  for (let k: usize = 0; k < count; k++) {
    seed = seed * 1664525 + 1013904223;
    const pick = k + <usize>((<u64>seed * <u64>(count - k)) >> 32);
    const row = indexAt(list, pick);
    store<u32>(list + (pick << 2), <u32>indexAt(list, k));
    store<u32>(list + (k << 2), <u32>row);

    const before = at(alpha, row);
    const move =
      (1 - inline.always(rowDot(rows, row, theta))) / (at(squaredNorms, row) + stiffness);
    const after = min(max(before + move, 0), at(costs, row));
    if (after == before) continue;
    const change = (after - before) * rowSign(rows, row);
    const bias = at(theta, 0) + stiffness * change;
    put(alpha, row, after);
    inline.always(addRow(rows, row, after - before, theta));
    put(theta, 0, bias);
    imbalance += change;
  }
  return imbalance;
}
