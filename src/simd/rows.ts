// `rows` is the address of the header that src/core/math/packed-rows.ts writes.
import { multiplyShared } from './shared-product';
import { addProduct, addScaled, at, dot, indexAt, put } from './vectors';

function denseWidth(rows: usize): usize {
  return indexAt(rows, 0);
}

function denseRow(rows: usize, row: usize): usize {
  return indexAt(rows, 1) + ((row * denseWidth(rows)) << 3);
}

function sparseStart(rows: usize, row: usize): usize {
  return indexAt(indexAt(rows, 2), row);
}

function sparseColumns(rows: usize): usize {
  return indexAt(rows, 3);
}

function sparseValues(rows: usize): usize {
  return indexAt(rows, 4);
}

export function rowSign(rows: usize, row: usize): f64 {
  return load<f64>(denseRow(rows, row));
}

function sparseDot(rows: usize, row: usize, vector: usize): f64 {
  const columns = sparseColumns(rows);
  const values = sparseValues(rows);
  let sum: f64 = 0;
  for (let k = sparseStart(rows, row), end = sparseStart(rows, row + 1); k < end; k++) {
    sum += at(values, k) * at(vector, indexAt(columns, k));
  }
  return sum;
}

export function rowDot(rows: usize, row: usize, vector: usize): f64 {
  const dense = inline.always(dot(denseRow(rows, row), vector, denseWidth(rows)));
  return dense + inline.always(sparseDot(rows, row, vector));
}

export function addRow(rows: usize, row: usize, factor: f64, target: usize): void {
  inline.always(addScaled(target, denseRow(rows, row), denseWidth(rows), factor));
  const columns = sparseColumns(rows);
  const values = sparseValues(rows);
  for (let k = sparseStart(rows, row), end = sparseStart(rows, row + 1); k < end; k++) {
    const column = indexAt(columns, k);
    put(target, column, at(target, column) + factor * at(values, k));
  }
}

export function multiplyRows(rows: usize, count: usize, vector: usize, out: usize): void {
  const width = denseWidth(rows);
  multiplyShared(denseRow(rows, 0), width, count, vector, width, out);
  if (sparseStart(rows, count) == 0) return;
  for (let row: usize = 0; row < count; row++) {
    put(out, row, at(out, row) + inline.always(sparseDot(rows, row, vector)));
  }
}

/** out[k] = factors[k] · (listed row k)·vector */
export function multiplyListedRows(
  rows: usize,
  list: usize,
  factors: usize,
  count: usize,
  vector: usize,
  out: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    put(out, k, at(factors, k) * inline.always(rowDot(rows, indexAt(list, k), vector)));
  }
}

/** target += Σ factor·x over the listed rows. */
export function addRows(
  rows: usize,
  list: usize,
  factors: usize,
  count: usize,
  target: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    inline.always(addRow(rows, indexAt(list, k), at(factors, k), target));
  }
}

/** target += the diagonal of Σ factor·xxᵀ over the listed rows. */
export function addSquares(
  rows: usize,
  list: usize,
  factors: usize,
  count: usize,
  target: usize,
): void {
  for (let k: usize = 0; k < count; k++) {
    const row = indexAt(list, k);
    const factor = at(factors, k);
    const x = denseRow(rows, row);
    for (let j: usize = 0, width = denseWidth(rows); j < width; j++) {
      put(target, j, at(target, j) + factor * at(x, j) * at(x, j));
    }
    for (let e = sparseStart(rows, row), end = sparseStart(rows, row + 1); e < end; e++) {
      const column = indexAt(sparseColumns(rows), e);
      const value = at(sparseValues(rows), e);
      put(target, column, at(target, column) + factor * value * value);
    }
  }
}

/** The lower triangle of `matrix` += Σ factor·xxᵀ. The entry right of the diagonal is spoilt. */
export function addOuterProducts(
  rows: usize,
  list: usize,
  factors: usize,
  count: usize,
  matrix: usize,
  stride: usize,
): void {
  const width = denseWidth(rows);
  for (let k: usize = 0; k < count; k += 4) {
    const a = denseRow(rows, indexAt(list, k));
    const b = denseRow(rows, indexAt(list, min(k + 1, count - 1)));
    const c = denseRow(rows, indexAt(list, min(k + 2, count - 1)));
    const d = denseRow(rows, indexAt(list, min(k + 3, count - 1)));
    const factorA = at(factors, k);
    const factorB = k + 1 < count ? at(factors, k + 1) : 0;
    const factorC = k + 2 < count ? at(factors, k + 2) : 0;
    const factorD = k + 3 < count ? at(factors, k + 3) : 0;
    for (let j: usize = 0; j < width; j++) {
      const line = matrix + ((j * stride) << 3);
      const timesA = f64x2.splat(factorA * at(a, j));
      const timesB = f64x2.splat(factorB * at(b, j));
      const timesC = f64x2.splat(factorC * at(c, j));
      const timesD = f64x2.splat(factorD * at(d, j));
      for (let e: usize = 0; e <= j << 3; e += 16) {
        let sum = addProduct<f64>(v128.load(line + e), timesA, v128.load(a + e));
        sum = addProduct<f64>(sum, timesB, v128.load(b + e));
        sum = addProduct<f64>(sum, timesC, v128.load(c + e));
        v128.store(line + e, addProduct<f64>(sum, timesD, v128.load(d + e)));
      }
    }
  }
  for (let k: usize = 0; k < count; k++) {
    addSparseOuterProduct(rows, indexAt(list, k), at(factors, k), matrix, stride);
  }
}

function addSparseOuterProduct(
  rows: usize,
  row: usize,
  factor: f64,
  matrix: usize,
  stride: usize,
): void {
  const columns = sparseColumns(rows);
  const values = sparseValues(rows);
  const start = sparseStart(rows, row);
  for (let k = start, end = sparseStart(rows, row + 1); k < end; k++) {
    const column = indexAt(columns, k);
    const times = factor * at(values, k);
    addScaled(matrix + ((column * stride) << 3), denseRow(rows, row), denseWidth(rows), times);
    for (let e = start; e <= k; e++) {
      const other = indexAt(columns, e);
      const cell = max(column, other) * stride + min(column, other);
      put(matrix, cell, at(matrix, cell) + times * at(values, e));
    }
  }
}
