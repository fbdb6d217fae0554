import { multiplyShared } from './shared-product';
import { addScaled, at, dot, put } from './vectors';

/** A pivot below this share of its diagonal entry is rounding noise. */
const PIVOT_FLOOR: f64 = 1e-14;

/**
 * Writes L with LLᵀ = diag(ridge) + scale·matrix, reading and writing lower triangles. Collinear
 * columns in large units round the ridge away; raising such a pivot keeps the direction downhill.
 */
export function factorCholesky(
  matrix: usize,
  scale: f64,
  ridge: usize,
  size: usize,
  stride: usize,
  factor: usize,
  scratch: usize,
): void {
  for (let j: usize = 0; j < size; j++) {
    const line = factor + ((j * stride) << 3);
    multiplyShared(line, stride, size - j, line, j, scratch);
    const diagonal = at(ridge, j) + scale * abs(at(matrix, j * stride + j));
    const pivot = sqrt(max(diagonal - at(scratch, 0), max(at(ridge, j), PIVOT_FLOOR * diagonal)));
    put(line, j, pivot);
    const inverse = 1 / pivot;
    for (let i = j + 1; i < size; i++) {
      const cell = i * stride + j;
      put(factor, cell, (scale * at(matrix, cell) - at(scratch, i - j)) * inverse);
    }
  }
}

/** Replaces `vector` by (LLᵀ)⁻¹·vector. */
export function solveCholesky(factor: usize, size: usize, stride: usize, vector: usize): void {
  for (let j: usize = 0; j < size; j++) {
    const line = factor + ((j * stride) << 3);
    put(vector, j, (at(vector, j) - dot(line, vector, j)) / at(line, j));
  }
  for (let j = size; j-- > 0;) {
    const line = factor + ((j * stride) << 3);
    put(vector, j, at(vector, j) / at(line, j));
    addScaled(vector, line, j, -at(vector, j));
  }
}
