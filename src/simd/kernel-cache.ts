// `cache` is the address of the header that src/core/solvers/kernel/cached-set.ts writes.
import { share } from './crew';
import { addLines, TERMS_PER_RUN } from './kernel-sums';
import {
  applyKernel,
  blockBytes,
  isDouble,
  item,
  lanes,
  LINE_BYTES,
  packBlock,
  sparseLines,
  spreadSparse,
  writeArguments,
} from './kernel-values';
import { indexAt } from './vectors';

export const ROWS: usize = 0;
const MEMBERS: usize = 1;
const COUNT: usize = 2;
export const ROW_BYTES: usize = 3;
const BLOCKS: usize = 4;
const SLOTS: usize = 5;
const VALUES: usize = 6;
const SLOTS_USED: usize = 7;
/** The member whose row is being computed. */
const NEWEST: usize = 8;
const BLOCKS_PER_PIECE: usize = 9;
export const DIAGONAL: usize = 10;

/** Long enough for the processor to see that memory is being read in order. */
const LINES_PER_SUM_PIECE: usize = 32;

function pieceCount(cache: usize, linesPerPiece: usize): usize {
  return (indexAt(cache, ROW_BYTES) / LINE_BYTES + linesPerPiece - 1) / linesPerPiece;
}

function blockAt(cache: usize, index: usize): usize {
  return indexAt(cache, BLOCKS) + index * blockBytes(indexAt(cache, ROWS));
}

function slotAt(cache: usize, slot: usize): usize {
  return indexAt(cache, VALUES) + slot * indexAt(cache, ROW_BYTES);
}

/** The diagonal is computed like any value: an exact 1 beside rounded neighbours can make steps cycle. */
function prepareBlock<T>(cache: usize, index: usize, thread: usize): void {
  const rows = indexAt(cache, ROWS);
  const list = item<u32>(indexAt(cache, MEMBERS), index * lanes<T>());
  const count = min(lanes<T>(), indexAt(cache, COUNT) - index * lanes<T>());
  const sparse = sparseLines(rows, thread);
  const diagonal = indexAt(cache, DIAGONAL) + index * LINE_BYTES;
  const spareLine = slotAt(cache, 0) + index * LINE_BYTES;
  packBlock<T>(rows, list, count, blockAt(cache, index));
  spreadSparse<T>(rows, list, count, sparse, <T>1);
  for (let k: usize = 0; k < count; k++) {
    writeArguments<T>(rows, item<u32>(list, k), 1, blockAt(cache, index), sparse, spareLine);
    store<T>(item<T>(diagonal, k), load<T>(item<T>(spareLine, k)));
  }
  spreadSparse<T>(rows, list, count, sparse, <T>0);
  applyKernel<T>(rows, diagonal, LINE_BYTES);
}

function preparePiece(cache: usize, piece: usize, thread: usize): void {
  if (isDouble(indexAt(cache, ROWS))) prepareBlock<f64>(cache, piece, thread);
  else prepareBlock<f32>(cache, piece, thread);
}

export function prepareCache(cache: usize): void {
  share(preparePiece, cache, pieceCount(cache, 1));
}

function fillRow<T>(cache: usize, piece: usize, thread: usize): void {
  const rows = indexAt(cache, ROWS);
  const members = indexAt(cache, MEMBERS);
  const query = item<u32>(members, indexAt(cache, NEWEST));
  const out = slotAt(cache, indexAt(cache, SLOTS_USED));
  const sparse = sparseLines(rows, thread);
  const from = piece * indexAt(cache, BLOCKS_PER_PIECE);
  const to = min(from + indexAt(cache, BLOCKS_PER_PIECE), pieceCount(cache, 1));
  for (let index = from; index < to; index++) {
    const list = item<u32>(members, index * lanes<T>());
    const count = min(lanes<T>(), indexAt(cache, COUNT) - index * lanes<T>());
    if (sparse) spreadSparse<T>(rows, list, count, sparse, <T>1);
    writeArguments<T>(rows, query, 1, blockAt(cache, index), sparse, out + index * LINE_BYTES);
    if (sparse) spreadSparse<T>(rows, list, count, sparse, <T>0);
  }
  applyKernel<T>(rows, out + from * LINE_BYTES, (to - from) * LINE_BYTES);
}

function fillPiece(cache: usize, piece: usize, thread: usize): void {
  if (isDouble(indexAt(cache, ROWS))) fillRow<f64>(cache, piece, thread);
  else fillRow<f32>(cache, piece, thread);
}

/** The slot of a member's kernel row, computed on first use. Slots count from 1. */
function slotOf(cache: usize, member: usize): usize {
  const known = indexAt(indexAt(cache, SLOTS), member);
  if (known) return known;
  const slot = indexAt(cache, SLOTS_USED) + 1;
  store<u32>(item<u32>(cache, SLOTS_USED), <u32>slot);
  store<u32>(item<u32>(cache, NEWEST), <u32>member);
  store<u32>(item<u32>(indexAt(cache, SLOTS), member), <u32>slot);
  share(fillPiece, cache, pieceCount(cache, indexAt(cache, BLOCKS_PER_PIECE)));
  return slot;
}

export function kernelRow(cache: usize, member: usize): usize {
  return slotAt(cache, slotOf(cache, member));
}

function addRows<T>(job: usize, piece: usize): void {
  const cache = indexAt(job, 0);
  const slots = indexAt(job, 1);
  const coefficients = indexAt(job, 2);
  const count = indexAt(job, 3);
  const out = indexAt(job, 4);
  const values = indexAt(cache, VALUES);
  const stride = indexAt(cache, ROW_BYTES);
  const from = piece * LINES_PER_SUM_PIECE * LINE_BYTES;
  const to = min(from + LINES_PER_SUM_PIECE * LINE_BYTES, stride);
  for (let run: usize = 0; run < count; run += TERMS_PER_RUN) {
    for (let k = from; k < to; k += LINE_BYTES) {
      const sums = item<f64>(out, k / sizeof<T>());
      addLines<T>(values + k, stride, slots, coefficients, run, count, sums);
    }
  }
}

function addPiece(job: usize, piece: usize, _thread: usize): void {
  if (isDouble(indexAt(indexAt(job, 0), ROWS))) addRows<f64>(job, piece);
  else addRows<f32>(job, piece);
}

/**
 * out += Σ coefficient·(the listed member's kernel row), where `job` holds the cache, the list, the
 * coefficients, their count and out. Overwrites the list.
 */
export function addCachedSums(job: usize): void {
  const cache = indexAt(job, 0);
  const list = indexAt(job, 1);
  for (let k: usize = 0; k < indexAt(job, 3); k++) {
    store<u32>(item<u32>(list, k), <u32>slotOf(cache, indexAt(list, k)));
  }
  share(addPiece, job, pieceCount(cache, LINES_PER_SUM_PIECE));
}
