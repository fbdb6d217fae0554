// `cache` is the address of the header that src/core/solvers/kernel/cached-set.ts writes.
// With β = αs between `lower` and `upper`, the residual of row i is sᵢ − Σ βⱼK(i, j).
import { addLines } from './kernel-sums';
import {
  applyKernel,
  blockBytes,
  isDouble,
  item,
  lanes,
  LINE_BYTES,
  packBlock,
  spreadSparse,
  writeArguments,
} from './kernel-values';
import { addProduct, at, indexAt, put } from './vectors';

const ROWS: usize = 0;
const MEMBERS: usize = 1;
const COUNT: usize = 2;
const ROW_BYTES: usize = 3;
const BLOCKS: usize = 4;
const SLOTS: usize = 5;
const VALUES: usize = 6;
const SLOTS_USED: usize = 7;
const BETA: usize = 8;
const LOWER: usize = 9;
const UPPER: usize = 10;
const RESIDUALS: usize = 11;
const DIAGONAL: usize = 12;
/** 0 where β can rise, else −∞: added to a residual, it hides the rows that cannot. */
const RISE_MASK: usize = 13;
/** 0 where β can fall, else +∞. */
const FALL_MASK: usize = 14;
const VIOLATION: usize = 15;

/** Stands in for the curvature between identical rows. */
const LEAST_CURVATURE: f64 = 1e-12;

function blockOf<T>(cache: usize, first: usize): usize {
  return indexAt(cache, BLOCKS) + (first / lanes<T>()) * blockBytes(indexAt(cache, ROWS));
}

/** The diagonal is computed like any value: an exact 1 beside rounded neighbours can make steps cycle. */
function prepare<T>(cache: usize): void {
  const rows = indexAt(cache, ROWS);
  const diagonal = indexAt(cache, DIAGONAL);
  const spareLine = indexAt(cache, VALUES);
  for (let first: usize = 0; first < indexAt(cache, COUNT); first += lanes<T>()) {
    const list = item<u32>(indexAt(cache, MEMBERS), first);
    const count = min(lanes<T>(), indexAt(cache, COUNT) - first);
    packBlock<T>(rows, list, count, blockOf<T>(cache, first));
    spreadSparse<T>(rows, list, count, <T>1);
    for (let k: usize = 0; k < count; k++) {
      writeArguments<T>(rows, indexAt(list, k), blockOf<T>(cache, first), spareLine);
      store<T>(item<T>(diagonal, first + k), load<T>(item<T>(spareLine, k)));
    }
    spreadSparse<T>(rows, list, count, <T>0);
  }
  applyKernel<T>(rows, diagonal, indexAt(cache, ROW_BYTES));
}

/** The slot of a member's kernel row, computed on first use. Slots count from 1. */
function slotOf<T>(cache: usize, member: usize): usize {
  const known = indexAt(indexAt(cache, SLOTS), member);
  if (known) return known;
  const slot = indexAt(cache, SLOTS_USED) + 1;
  store<u32>(item<u32>(cache, SLOTS_USED), <u32>slot);
  store<u32>(item<u32>(indexAt(cache, SLOTS), member), <u32>slot);

  const rows = indexAt(cache, ROWS);
  const members = indexAt(cache, MEMBERS);
  const count = indexAt(cache, COUNT);
  const out = indexAt(cache, VALUES) + slot * indexAt(cache, ROW_BYTES);
  for (let first: usize = 0; first < count; first += lanes<T>()) {
    const list = item<u32>(members, first);
    const filled = min(lanes<T>(), count - first);
    spreadSparse<T>(rows, list, filled, <T>1);
    inline.always(
      writeArguments<T>(
        rows,
        indexAt(members, member),
        blockOf<T>(cache, first),
        item<T>(out, first),
      ),
    );
    spreadSparse<T>(rows, list, filled, <T>0);
  }
  applyKernel<T>(rows, out, indexAt(cache, ROW_BYTES));
  return slot;
}

function kernelRow<T>(cache: usize, member: usize): usize {
  return indexAt(cache, VALUES) + slotOf<T>(cache, member) * indexAt(cache, ROW_BYTES);
}

function valueAt<T>(array: usize, index: usize): f64 {
  return <f64>load<T>(item<T>(array, index));
}

function setBeta<T>(cache: usize, member: usize, beta: f64): void {
  put(indexAt(cache, BETA), member, beta);
  const canRise = beta < at(indexAt(cache, UPPER), member);
  const canFall = beta > at(indexAt(cache, LOWER), member);
  store<T>(item<T>(indexAt(cache, RISE_MASK), member), <T>(canRise ? 0 : -Infinity));
  store<T>(item<T>(indexAt(cache, FALL_MASK), member), <T>(canFall ? 0 : Infinity));
}

function largestLane<T>(values: v128): v128 {
  const halves = v128.pmax<T>(values, v128.shuffle<u64>(values, values, 1, 0));
  if (sizeof<T>() == 8) return halves;
  return v128.pmax<T>(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2));
}

function firstEqual<T>(values: v128, wanted: v128): usize {
  return <usize>ctz(i8x16.bitmask(v128.eq<T>(values, wanted)) | 0x8000) / sizeof<T>();
}

/** Applies a step to the residuals, and returns the member with the largest that can rise. */
function stepAndFindRiser<T>(cache: usize, rising: usize, falling: usize, step: f64): usize {
  const residuals = indexAt(cache, RESIDUALS);
  const mask = indexAt(cache, RISE_MASK);
  const steps = v128.splat<T>(<T>step);
  let best = v128.splat<T>(<T>-Infinity);
  let found: usize = 0;
  for (let k: usize = 0, end = indexAt(cache, ROW_BYTES); k < end; k += 16) {
    const change = v128.sub<T>(v128.load(falling + k), v128.load(rising + k));
    const residual = addProduct<T>(v128.load(residuals + k), steps, change);
    v128.store(residuals + k, residual);
    const masked = v128.add<T>(residual, v128.load(mask + k));
    if (!v128.any_true(v128.gt<T>(masked, best))) continue;
    best = inline.always(largestLane<T>(masked));
    found = k / sizeof<T>() + inline.always(firstEqual<T>(masked, best));
  }
  return found;
}

/** The partner that promises the most gain, drop² / curvature. Notes the largest drop. */
function findFaller<T>(cache: usize, riser: usize, row: usize): usize {
  const residuals = indexAt(cache, RESIDUALS);
  const diagonal = indexAt(cache, DIAGONAL);
  const mask = indexAt(cache, FALL_MASK);
  const top = v128.splat<T>(
    <T>(valueAt<T>(residuals, riser) + valueAt<T>(indexAt(cache, RISE_MASK), riser)),
  );
  const own = v128.load_splat<T>(item<T>(diagonal, riser));
  const least = v128.splat<T>(<T>LEAST_CURVATURE);
  const zero = v128.sub<T>(least, least);
  let best = zero;
  let largestDrop = zero;
  let found: usize = 0;
  for (let k: usize = 0, end = indexAt(cache, ROW_BYTES); k < end; k += 16) {
    const masked = v128.add<T>(v128.load(residuals + k), v128.load(mask + k));
    const drop = v128.pmax<T>(zero, v128.sub<T>(top, masked));
    const value = v128.load(row + k);
    const sum = v128.add<T>(own, v128.load(diagonal + k));
    const curvature = v128.pmax<T>(least, v128.sub<T>(sum, v128.add<T>(value, value)));
    const square = v128.mul<T>(drop, drop);
    largestDrop = v128.pmax<T>(largestDrop, drop);
    if (!v128.any_true(v128.gt<T>(square, v128.mul<T>(best, curvature)))) continue;
    const gains = v128.div<T>(square, curvature);
    best = inline.always(largestLane<T>(gains));
    found = k / sizeof<T>() + inline.always(firstEqual<T>(gains, best));
  }
  put(indexAt(cache, VIOLATION), 0, <f64>v128.extract_lane<T>(largestLane<T>(largestDrop), 0));
  return found;
}

function run<T>(cache: usize, tolerance: f64, maxSteps: usize): usize {
  const beta = indexAt(cache, BETA);
  const residuals = indexAt(cache, RESIDUALS);
  const diagonal = indexAt(cache, DIAGONAL);
  for (let k: usize = 0; k < indexAt(cache, ROW_BYTES) / sizeof<T>(); k++)
    setBeta<T>(cache, k, at(beta, k));

  let i = stepAndFindRiser<T>(cache, diagonal, diagonal, 0);
  for (let steps: usize = 0; steps < maxSteps; steps++) {
    const row = kernelRow<T>(cache, i);
    const j = findFaller<T>(cache, i, row);
    if (!(at(indexAt(cache, VIOLATION), 0) > tolerance)) return steps;

    const curvature = valueAt<T>(diagonal, i) + valueAt<T>(diagonal, j) - 2 * valueAt<T>(row, j);
    const wanted =
      (valueAt<T>(residuals, i) - valueAt<T>(residuals, j)) / max(curvature, LEAST_CURVATURE);
    const upper = at(indexAt(cache, UPPER), i);
    const lower = at(indexAt(cache, LOWER), j);
    const roomUp = upper - at(beta, i);
    const roomDown = at(beta, j) - lower;
    const step = min(wanted, min(roomUp, roomDown));
    if (!(step > 0)) return steps;
    // Rounding must not leave a row a hair inside its bound, where it would count as free.
    const reach = step * (1 + 1e-12);
    setBeta<T>(cache, i, reach >= roomUp ? upper : at(beta, i) + step);
    setBeta<T>(cache, j, reach >= roomDown ? lower : at(beta, j) - step);
    i = stepAndFindRiser<T>(cache, row, kernelRow<T>(cache, j), step);
  }
  return maxSteps;
}

function addSums<T>(
  cache: usize,
  members: usize,
  coefficients: usize,
  count: usize,
  out: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    store<u32>(item<u32>(members, k), <u32>slotOf<T>(cache, indexAt(members, k)));
  }
  const stride = indexAt(cache, ROW_BYTES);
  for (let k: usize = 0; k < stride; k += LINE_BYTES) {
    addLines<T>(
      indexAt(cache, VALUES) + k,
      stride,
      members,
      coefficients,
      0,
      count,
      item<f64>(out, k / sizeof<T>()),
    );
  }
}

export function prepareCache(cache: usize): void {
  if (isDouble(indexAt(cache, ROWS))) prepare<f64>(cache);
  else prepare<f32>(cache);
}

/** Steps on pairs until no pair's residuals differ by over `tolerance`. Returns the steps taken. */
export function runSmo(cache: usize, tolerance: f64, maxSteps: usize): usize {
  if (isDouble(indexAt(cache, ROWS))) return run<f64>(cache, tolerance, maxSteps);
  return run<f32>(cache, tolerance, maxSteps);
}

/** out += Σ coefficient·(the listed member's kernel row). Overwrites the list. */
export function addCachedSums(
  cache: usize,
  members: usize,
  coefficients: usize,
  count: usize,
  out: usize,
): void {
  if (isDouble(indexAt(cache, ROWS))) addSums<f64>(cache, members, coefficients, count, out);
  else addSums<f32>(cache, members, coefficients, count, out);
}
