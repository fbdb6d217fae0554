import {
  applyKernel,
  isDouble,
  item,
  lanes,
  LINE_BYTES,
  packBlock,
  spreadSparse,
  writeArguments,
} from './kernel-values';
import { addProduct, at, indexAt } from './vectors';

/** Sums move to double precision after this many terms, before their rounding adds up. */
const TERMS_PER_RUN: usize = 16;
/** Arguments become kernel values while they are still in the nearest cache. */
const QUERIES_PER_RUN: usize = 64;

function addToDoubles<T>(out: usize, vector: usize, sums: v128): void {
  if (sizeof<T>() == 8) {
    v128.store(out + 16 * vector, f64x2.add(v128.load(out + 16 * vector), sums));
    return;
  }
  addToDoubles<f64>(out, 2 * vector, f64x2.promote_low_f32x4(sums));
  addToDoubles<f64>(
    out,
    2 * vector + 1,
    f64x2.promote_low_f32x4(v128.shuffle<u64>(sums, sums, 1, 1)),
  );
}

/** out += Σ coefficient·line, where a term's line of kernel values is at `values + term·stride`. */
export function addLines<T>(
  values: usize,
  stride: usize,
  terms: usize,
  coefficients: usize,
  from: usize,
  to: usize,
  out: usize,
): void {
  for (let k = from; k < to;) {
    let a = v128.splat<T>(<T>0);
    let b = a;
    let c = a;
    let d = a;
    let e = a;
    let f = a;
    let g = a;
    let h = a;
    for (const end = min(k + TERMS_PER_RUN, to); k < end; k++) {
      const line = values + indexAt(terms, k) * stride;
      const x = v128.splat<T>(<T>at(coefficients, k));
      a = addProduct<T>(a, x, v128.load(line));
      b = addProduct<T>(b, x, v128.load(line, 16));
      c = addProduct<T>(c, x, v128.load(line, 32));
      d = addProduct<T>(d, x, v128.load(line, 48));
      e = addProduct<T>(e, x, v128.load(line, 64));
      f = addProduct<T>(f, x, v128.load(line, 80));
      g = addProduct<T>(g, x, v128.load(line, 96));
      h = addProduct<T>(h, x, v128.load(line, 112));
    }
    inline.always(addToDoubles<T>(out, 0, a));
    inline.always(addToDoubles<T>(out, 1, b));
    inline.always(addToDoubles<T>(out, 2, c));
    inline.always(addToDoubles<T>(out, 3, d));
    inline.always(addToDoubles<T>(out, 4, e));
    inline.always(addToDoubles<T>(out, 5, f));
    inline.always(addToDoubles<T>(out, 6, g));
    inline.always(addToDoubles<T>(out, 7, h));
  }
}

function addSums<T>(
  job: usize,
  targets: usize,
  targetList: usize,
  targetCount: usize,
  out: usize,
): void {
  const queries = indexAt(job, 0);
  const queryList = indexAt(job, 1);
  const queryCount = indexAt(job, 2);
  const sumStarts = indexAt(job, 3);
  const block = indexAt(job, 7);
  const values = indexAt(job, 8);
  for (let first: usize = 0; first < targetCount; first += lanes<T>()) {
    const list = item<u32>(targetList, first);
    const count = min(lanes<T>(), targetCount - first);
    packBlock<T>(targets, list, count, block);
    spreadSparse<T>(targets, list, count, <T>1);
    for (let run: usize = 0; run < queryCount; run += QUERIES_PER_RUN) {
      const end = min(run + QUERIES_PER_RUN, queryCount);
      for (let k = run; k < end; k++) {
        inline.always(
          writeArguments<T>(queries, indexAt(queryList, k), block, values + k * LINE_BYTES),
        );
      }
      applyKernel<T>(queries, values + run * LINE_BYTES, (end - run) * LINE_BYTES);
    }
    spreadSparse<T>(targets, list, count, <T>0);
    for (let sum: usize = 0; sum < indexAt(job, 4); sum++) {
      const line = item<f64>(out, sum * indexAt(job, 9) + first);
      addLines<T>(
        values,
        LINE_BYTES,
        indexAt(job, 5),
        indexAt(job, 6),
        indexAt(sumStarts, sum),
        indexAt(sumStarts, sum + 1),
        line,
      );
    }
  }
}

/**
 * Adds Σ coefficient·K(query, target) to `out` for each listed target and each sum of the job that
 * src/core/math/kernel-sums.ts writes. A kernel value is computed once, however many sums use it.
 */
export function addKernelSums(
  job: usize,
  targets: usize,
  targetList: usize,
  targetCount: usize,
  out: usize,
): void {
  if (isDouble(targets)) addSums<f64>(job, targets, targetList, targetCount, out);
  else addSums<f32>(job, targets, targetList, targetCount, out);
}
