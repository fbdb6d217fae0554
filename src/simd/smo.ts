// `cache` is the address of the header that src/core/solvers/kernel/cached-set.ts writes.
// With β = αs between `lower` and `upper`, the residual of row i is sᵢ − Σ βⱼK(i, j).
import { DIAGONAL, kernelRow, ROW_BYTES, ROWS } from './kernel-cache';
import { isDouble, item } from './kernel-values';
import {
  FALL_MASK,
  findFaller,
  largestDrop,
  LEAST_CURVATURE,
  RESIDUALS,
  RISE_MASK,
  stepAndFindRiser,
} from './pair-search';
import { at, indexAt, put } from './vectors';

const BETA: usize = 11;
const LOWER: usize = 12;
const UPPER: usize = 13;

/** Going past the best point for each pair takes a fifth fewer steps where they zigzag. */
const OVER_RELAXATION: f64 = 1.3;
/** A smaller problem is quick anyway, and exact steps end nearer to its optimum. */
const FEWEST_BYTES_TO_RELAX: usize = 1024;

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

function run<T>(cache: usize, tolerance: f64, maxSteps: usize): usize {
  const beta = indexAt(cache, BETA);
  const residuals = indexAt(cache, RESIDUALS);
  const diagonal = indexAt(cache, DIAGONAL);
  for (let k: usize = 0; k < indexAt(cache, ROW_BYTES) / sizeof<T>(); k++)
    setBeta<T>(cache, k, at(beta, k));

  const relaxation = indexAt(cache, ROW_BYTES) < FEWEST_BYTES_TO_RELAX ? 1.0 : OVER_RELAXATION;
  let i = stepAndFindRiser<T>(cache, diagonal, diagonal, 0);
  for (let steps: usize = 0; steps < maxSteps; steps++) {
    const row = kernelRow(cache, i);
    const j = findFaller<T>(cache, i, row);
    if (!(largestDrop(cache) > tolerance)) return steps;

    const curvature = valueAt<T>(diagonal, i) + valueAt<T>(diagonal, j) - 2 * valueAt<T>(row, j);
    const wanted =
      (valueAt<T>(residuals, i) - valueAt<T>(residuals, j)) / max(curvature, LEAST_CURVATURE);
    const upper = at(indexAt(cache, UPPER), i);
    const lower = at(indexAt(cache, LOWER), j);
    const roomUp = upper - at(beta, i);
    const roomDown = at(beta, j) - lower;
    const step = min(relaxation * wanted, min(roomUp, roomDown));
    if (!(step > 0)) return steps;
    // Rounding must not leave a row a hair inside its bound, where it would count as free.
    const reach = step * (1 + 1e-12);
    setBeta<T>(cache, i, reach >= roomUp ? upper : at(beta, i) + step);
    setBeta<T>(cache, j, reach >= roomDown ? lower : at(beta, j) - step);
    i = stepAndFindRiser<T>(cache, row, kernelRow(cache, j), step);
  }
  return maxSteps;
}

/** Steps on pairs until no pair's residuals differ by over `tolerance`. Returns the steps taken. */
export function runSmo(cache: usize, tolerance: f64, maxSteps: usize): usize {
  if (isDouble(indexAt(cache, ROWS))) return run<f64>(cache, tolerance, maxSteps);
  return run<f32>(cache, tolerance, maxSteps);
}
