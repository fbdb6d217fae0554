// `rows` is the address of the header that src/core/math/kernel-space.ts writes. T is f32 or f64.
// Target rows are laid out in blocks: one line of six vectors for each feature, one lane a row.
import { addProduct, indexAt } from './vectors';

/** Six sums and their six operands are as many as stay in registers. */
export const LINE_BYTES: usize = 96;

// Kinds of term. As types, each gets a loop of its own; as values, the optimiser merges the loops.
class Differences {}
class Products {}
class Matches {}

export function isDouble(rows: usize): bool {
  return indexAt(rows, 0) != 0;
}

export function blockBytes(rows: usize): usize {
  return indexAt(rows, 1);
}

export function lanes<T>(): usize {
  return LINE_BYTES / sizeof<T>();
}

export function item<T>(array: usize, index: usize): usize {
  return array + index * sizeof<T>();
}

/** Where a row's dense (0), category (1) or sparse (2) entries start, or where they all end (3). */
function entry(rows: usize, row: usize, part: usize): usize {
  return indexAt(indexAt(rows, 2), 3 * row + part);
}

function entryLines(rows: usize): usize {
  return indexAt(rows, 3);
}

function entryValues(rows: usize): usize {
  return indexAt(rows, 4);
}

/** Each row's own term in the argument of the exponential or the power. */
function ownTerms(rows: usize): usize {
  return indexAt(rows, 5);
}

/** A thread's line for each sparse feature: zeros, except while a block's rows are spread in it. */
export function sparseLines(rows: usize, thread: usize): usize {
  return indexAt(rows, 9 + thread);
}

/** What a shared category adds, then the coefficients of 2ˣ. */
function constants(rows: usize): usize {
  return indexAt(rows, 6);
}

/** 0 for the Gaussian kernel. */
function degree(rows: usize): usize {
  return indexAt(rows, 7);
}

function usesDifferences(rows: usize): bool {
  return indexAt(rows, 8) != 0;
}

function spread<T>(rows: usize, from: usize, to: usize, lane: usize, factor: T): void {
  const lines = entryLines(rows);
  const values = entryValues(rows);
  for (let k = from; k < to; k++) {
    store<T>(lane + indexAt(lines, k), <T>(<f64>factor * <f64>load<T>(item<T>(values, k))));
  }
}

export function packBlock<T>(rows: usize, list: usize, count: usize, block: usize): void {
  memory.fill(block, 0, blockBytes(rows));
  for (let k: usize = 0; k < count; k++) {
    const row = indexAt(list, k);
    store<T>(item<T>(block, k), load<T>(item<T>(ownTerms(rows), row)));
    spread<T>(rows, entry(rows, row, 0), entry(rows, row, 2), item<T>(block, k), <T>1);
  }
}

/** A factor of 1 spreads a block's sparse features, and 0 takes them out again. */
export function spreadSparse<T>(
  rows: usize,
  list: usize,
  count: usize,
  sparse: usize,
  factor: T,
): void {
  if (!sparse) return;
  for (let k: usize = 0; k < count; k++) {
    const row = indexAt(list, k);
    spread<T>(rows, entry(rows, row, 2), entry(rows, row, 3), item<T>(sparse, k), factor);
  }
}

function addTerm<T, Term>(sum: v128, query: v128, targets: v128, match: v128): v128 {
  if (idof<Term>() == idof<Products>()) return addProduct<T>(sum, query, targets);
  if (idof<Term>() == idof<Matches>())
    return v128.add<T>(sum, v128.and(match, v128.eq<T>(query, targets)));
  const difference = v128.sub<T>(query, targets);
  return v128.sub<T>(sum, v128.mul<T>(difference, difference));
}

/** out = the line at `start` + `offset` + one term for each entry in a part of the query row. */
function addTerms<T, Term>(
  lines: usize,
  values: usize,
  match: usize,
  from: usize,
  to: usize,
  block: usize,
  start: usize,
  offset: v128,
  out: usize,
): void {
  const worth = v128.load_splat<T>(match);
  let a = v128.add<T>(offset, v128.load(start));
  let b = v128.add<T>(offset, v128.load(start, 16));
  let c = v128.add<T>(offset, v128.load(start, 32));
  let d = v128.add<T>(offset, v128.load(start, 48));
  let e = v128.add<T>(offset, v128.load(start, 64));
  let f = v128.add<T>(offset, v128.load(start, 80));
  for (let k = from; k < to; k++) {
    const line = block + indexAt(lines, k);
    const x = v128.load_splat<T>(item<T>(values, k));
    a = inline.always(addTerm<T, Term>(a, x, v128.load(line), worth));
    b = inline.always(addTerm<T, Term>(b, x, v128.load(line, 16), worth));
    c = inline.always(addTerm<T, Term>(c, x, v128.load(line, 32), worth));
    d = inline.always(addTerm<T, Term>(d, x, v128.load(line, 48), worth));
    e = inline.always(addTerm<T, Term>(e, x, v128.load(line, 64), worth));
    f = inline.always(addTerm<T, Term>(f, x, v128.load(line, 80), worth));
  }
  v128.store(out, a);
  v128.store(out, b, 16);
  v128.store(out, c, 32);
  v128.store(out, d, 48);
  v128.store(out, e, 64);
  v128.store(out, f, 80);
}

/** Writes a line for each listed query row: the kernel's argument with each row of a block. */
export function writeArguments<T>(
  rows: usize,
  list: usize,
  count: usize,
  block: usize,
  sparse: usize,
  out: usize,
): void {
  const lines = entryLines(rows);
  const values = entryValues(rows);
  const match = constants(rows);
  const zero = v128.splat<T>(<T>0);
  for (const last = out + count * LINE_BYTES; out < last; out += LINE_BYTES, list += 4) {
    const row = indexAt(list, 0);
    const own = v128.load_splat<T>(item<T>(ownTerms(rows), row));
    const parts = item<u32>(indexAt(rows, 2), 3 * row);
    let from = indexAt(parts, 0);
    let to = indexAt(parts, 1);
    if (usesDifferences(rows)) {
      inline.always(
        addTerms<T, Differences>(lines, values, match, from, to, block, block, own, out),
      );
    } else
      inline.always(addTerms<T, Products>(lines, values, match, from, to, block, block, own, out));
    from = to;
    to = indexAt(parts, 2);
    if (from < to)
      inline.always(addTerms<T, Matches>(lines, values, match, from, to, block, out, zero, out));
    from = to;
    to = indexAt(parts, 3);
    if (from < to)
      inline.always(addTerms<T, Products>(lines, values, match, from, to, sparse, out, zero, out));
  }
}

/** Turns arguments into kernel values, in place. */
export function applyKernel<T>(rows: usize, values: usize, bytes: usize): void {
  const power = degree(rows);
  if (power == 0) return raiseTwo<T>(item<T>(constants(rows), 1), values, bytes);
  for (let k = values; k < values + bytes; k += 16) {
    const base = v128.load(k);
    let product = base;
    for (let p: usize = 1; p < power; p++) product = v128.mul<T>(product, base);
    v128.store(k, product);
  }
}

function constant<T>(table: usize, index: usize): v128 {
  return v128.load_splat<T>(item<T>(table, index));
}

/** 2ˣ: a polynomial in x's distance from the nearest integer, with that integer as exponent. */
function raiseTwo<T>(table: usize, values: usize, bytes: usize): void {
  const floor = constant<T>(table, 0);
  const rounder = constant<T>(table, 1);
  const c0 = constant<T>(table, 2);
  const c1 = constant<T>(table, 3);
  const c2 = constant<T>(table, 4);
  const c3 = constant<T>(table, 5);
  const c4 = constant<T>(table, 6);
  const c5 = constant<T>(table, 7);
  for (let k = values, end = values + bytes; k < end; k += 16) {
    // In this order a NaN, from rows too far apart to represent, takes the floor.
    const x = v128.pmax<T>(floor, v128.load(k));
    const rounded = v128.add<T>(x, rounder);
    const f = v128.sub<T>(x, v128.sub<T>(rounded, rounder));
    const f2 = v128.mul<T>(f, f);
    let high = addProduct<T>(c4, c5, f);
    if (sizeof<T>() == 8) {
      const top = addProduct<T>(constant<T>(table, 12), constant<T>(table, 13), f);
      const upper = addProduct<T>(constant<T>(table, 10), constant<T>(table, 11), f);
      const lower = addProduct<T>(constant<T>(table, 8), constant<T>(table, 9), f);
      high = addProduct<T>(high, f2, addProduct<T>(lower, f2, addProduct<T>(upper, f2, top)));
    }
    const middle = addProduct<T>(addProduct<T>(c2, c3, f), f2, high);
    const fraction = addProduct<T>(addProduct<T>(c0, c1, f), f2, middle);
    if (sizeof<T>() == 8) v128.store(k, i64x2.add(fraction, i64x2.shl(rounded, 52)));
    else v128.store(k, i32x4.add(fraction, i32x4.shl(rounded, 23)));
  }
}
