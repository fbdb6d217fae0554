// The two passes over the members in a step of sequential minimal optimisation. Each goes a run of
// vectors at a time, and looks for the very member only in the best run.
import { share } from './crew';
import { DIAGONAL, ROW_BYTES, ROWS } from './kernel-cache';
import { isDouble, item, LINE_BYTES } from './kernel-values';
import { addProduct, at, indexAt, put } from './vectors';

export const RESIDUALS: usize = 14;
/** 0 where β can rise, else −∞: added to a residual, it hides the rows that cannot. */
export const RISE_MASK: usize = 15;
/** 0 where β can fall, else +∞. */
export const FALL_MASK: usize = 16;
/** A cache line with the question of a pass, then one with each half's answer. */
const BOARD: usize = 17;

/** Stands in for the curvature between identical rows. */
export const LEAST_CURVATURE: f64 = 1e-12;
/** With shorter rows, a second thread costs more than it saves. */
const FEWEST_BYTES_TO_SHARE: usize = 8192;
const HALF_LINE = LINE_BYTES / 2;

// The question: two kernel rows, and numbers of type T. V8 would build a vector from a number again
// in every turn of a loop, but loads one from memory only once.
const FIRST_ROW: usize = 0;
const SECOND_ROW: usize = 1;
const AMOUNT: usize = 8;
const OWN: usize = 16;
const LEAST: usize = 24;
const LOWEST: usize = 32;
// An answer.
const BEST: usize = 0;
const MEMBER: usize = 1;
const LARGEST_DROP: usize = 2;

function halfCount(cache: usize): usize {
  return indexAt(cache, ROW_BYTES) < FEWEST_BYTES_TO_SHARE ? 1 : 2;
}

function halfStart(cache: usize, half: usize): usize {
  return (((indexAt(cache, ROW_BYTES) / LINE_BYTES) * half) / halfCount(cache)) * LINE_BYTES;
}

function answerOf(cache: usize, half: usize): usize {
  return indexAt(cache, BOARD) + 64 * (1 + half);
}

/** The earlier half wins a tie, as it would in a single pass. */
function bestMember(cache: usize): usize {
  const first = answerOf(cache, 0);
  const last = answerOf(cache, halfCount(cache) - 1);
  return <usize>at(at(last, BEST) > at(first, BEST) ? last : first, MEMBER);
}

function largestLane<T>(values: v128): v128 {
  const halves = v128.pmax<T>(values, v128.shuffle<u64>(values, values, 1, 0));
  if (sizeof<T>() == 8) return halves;
  return v128.pmax<T>(halves, v128.shuffle<u32>(halves, halves, 1, 0, 3, 2));
}

/** Answers with the first member of the vector at byte `k` that has the best value, if one has. */
function answerIfBest<T>(answer: usize, values: v128, best: v128, k: usize): bool {
  const byte = <usize>ctz(i8x16.bitmask(v128.eq<T>(values, best)));
  put(answer, BEST, <f64>v128.extract_lane<T>(best, 0));
  put(answer, MEMBER, <f64>((k + (byte & 15)) / sizeof<T>()));
  return byte < 16;
}

/** Moves a vector of residuals by a step, and gives those that can rise. */
function move<T>(
  residuals: usize,
  mask: usize,
  up: usize,
  down: usize,
  step: v128,
  k: usize,
): v128 {
  const change = v128.sub<T>(v128.load(down + k), v128.load(up + k));
  const residual = addProduct<T>(v128.load(residuals + k), step, change);
  v128.store(residuals + k, residual);
  return v128.add<T>(residual, v128.load(mask + k));
}

function searchRisers<T>(cache: usize, half: usize): void {
  const residuals = indexAt(cache, RESIDUALS);
  const mask = indexAt(cache, RISE_MASK);
  const board = indexAt(cache, BOARD);
  const up = indexAt(board, FIRST_ROW);
  const down = indexAt(board, SECOND_ROW);
  const step = v128.load_splat<T>(board + AMOUNT);
  let best = v128.load_splat<T>(board + LOWEST);
  let run = halfStart(cache, half);
  for (let k = run, end = halfStart(cache, half + 1); k < end; k += HALF_LINE) {
    const a = inline.always(move<T>(residuals, mask, up, down, step, k));
    const b = inline.always(move<T>(residuals, mask, up, down, step, k + 16));
    const c = inline.always(move<T>(residuals, mask, up, down, step, k + 32));
    const largest = v128.pmax<T>(v128.pmax<T>(a, b), c);
    if (!v128.any_true(v128.gt<T>(largest, best))) continue;
    best = inline.always(largestLane<T>(largest));
    run = k;
  }
  for (let k = run; k < run + HALF_LINE; k += 16) {
    const values = v128.add<T>(v128.load(residuals + k), v128.load(mask + k));
    if (answerIfBest<T>(answerOf(cache, half), values, best, k)) return;
  }
}

function risersPiece(cache: usize, half: usize, _thread: usize): void {
  if (isDouble(indexAt(cache, ROWS))) searchRisers<f64>(cache, half);
  else searchRisers<f32>(cache, half);
}

/** Applies a step to the residuals, and returns the member with the largest that can rise. */
export function stepAndFindRiser<T>(cache: usize, up: usize, down: usize, step: f64): usize {
  const board = indexAt(cache, BOARD);
  store<u32>(item<u32>(board, FIRST_ROW), <u32>up);
  store<u32>(item<u32>(board, SECOND_ROW), <u32>down);
  store<T>(board + AMOUNT, <T>step);
  store<T>(board + LOWEST, <T>-Infinity);
  share(risersPiece, cache, halfCount(cache));
  return bestMember(cache);
}

/** How far below `top` a vector of residuals is; −∞ where they cannot fall. */
function drops<T>(residuals: usize, mask: usize, top: v128, k: usize): v128 {
  return v128.sub<T>(top, v128.add<T>(v128.load(residuals + k), v128.load(mask + k)));
}

/** What a step with each of a vector of members would gain: drop² / curvature, with drop's sign. */
function gains<T>(drop: v128, row: usize, diagonal: usize, own: v128, least: v128, k: usize): v128 {
  const value = v128.load(row + k);
  const sum = v128.add<T>(own, v128.load(diagonal + k));
  const curvature = v128.pmax<T>(least, v128.sub<T>(sum, v128.add<T>(value, value)));
  return v128.div<T>(v128.mul<T>(drop, v128.abs<T>(drop)), curvature);
}

function searchFallers<T>(cache: usize, half: usize): void {
  const residuals = indexAt(cache, RESIDUALS);
  const diagonal = indexAt(cache, DIAGONAL);
  const mask = indexAt(cache, FALL_MASK);
  const board = indexAt(cache, BOARD);
  const row = indexAt(board, FIRST_ROW);
  const top = v128.load_splat<T>(board + AMOUNT);
  const own = v128.load_splat<T>(board + OWN);
  const least = v128.load_splat<T>(board + LEAST);
  let best = v128.load_splat<T>(board + LOWEST);
  let largestDrop = best;
  let run = halfStart(cache, half);
  for (let k = run, end = halfStart(cache, half + 1); k < end; k += HALF_LINE) {
    const a = inline.always(drops<T>(residuals, mask, top, k));
    const b = inline.always(drops<T>(residuals, mask, top, k + 16));
    const c = inline.always(drops<T>(residuals, mask, top, k + 32));
    largestDrop = v128.pmax<T>(largestDrop, v128.pmax<T>(v128.pmax<T>(a, b), c));
    let gain = inline.always(gains<T>(a, row, diagonal, own, least, k));
    gain = v128.pmax<T>(gain, inline.always(gains<T>(b, row, diagonal, own, least, k + 16)));
    gain = v128.pmax<T>(gain, inline.always(gains<T>(c, row, diagonal, own, least, k + 32)));
    if (!v128.any_true(v128.gt<T>(gain, best))) continue;
    best = inline.always(largestLane<T>(gain));
    run = k;
  }
  const answer = answerOf(cache, half);
  put(answer, LARGEST_DROP, <f64>v128.extract_lane<T>(largestLane<T>(largestDrop), 0));
  for (let k = run; k < run + HALF_LINE; k += 16) {
    const values = gains<T>(drops<T>(residuals, mask, top, k), row, diagonal, own, least, k);
    if (answerIfBest<T>(answer, values, best, k)) return;
  }
}

function fallersPiece(cache: usize, half: usize, _thread: usize): void {
  if (isDouble(indexAt(cache, ROWS))) searchFallers<f64>(cache, half);
  else searchFallers<f32>(cache, half);
}

/** The partner that promises the most gain for the riser with this kernel row. */
export function findFaller<T>(cache: usize, riser: usize, row: usize): usize {
  const board = indexAt(cache, BOARD);
  const residual = <f64>load<T>(item<T>(indexAt(cache, RESIDUALS), riser));
  const mask = <f64>load<T>(item<T>(indexAt(cache, RISE_MASK), riser));
  store<u32>(item<u32>(board, FIRST_ROW), <u32>row);
  store<T>(board + AMOUNT, <T>(residual + mask));
  store<T>(board + OWN, load<T>(item<T>(indexAt(cache, DIAGONAL), riser)));
  store<T>(board + LEAST, <T>LEAST_CURVATURE);
  share(fallersPiece, cache, halfCount(cache));
  return bestMember(cache);
}

/** The most that a residual which can fall lay below the riser's, in the last `findFaller`. */
export function largestDrop(cache: usize): f64 {
  const last = answerOf(cache, halfCount(cache) - 1);
  return max(at(answerOf(cache, 0), LARGEST_DROP), at(last, LARGEST_DROP));
}
