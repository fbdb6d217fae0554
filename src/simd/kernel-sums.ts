// `job` is the address of the header that src/core/math/kernel-sums.ts writes.
import { share } from './crew';
import {
  applyKernel,
  isDouble,
  item,
  lanes,
  LINE_BYTES,
  packBlock,
  sparseLines,
  spreadSparse,
  writeArguments,
} from './kernel-values';
import { addProduct, at, indexAt } from './vectors';

const QUERIES: usize = 0;
const QUERY_LIST: usize = 1;
const QUERY_COUNT: usize = 2;
const TARGETS: usize = 3;
const TARGET_LIST: usize = 4;
const TARGET_COUNT: usize = 5;
const SUM_STARTS: usize = 6;
const SUM_COUNT: usize = 7;
const TERMS: usize = 8;
const COEFFICIENTS: usize = 9;
const OUT: usize = 10;
const OUT_STRIDE: usize = 11;
const FIRST_BLOCK: usize = 12;
/** From here, for each thread: a block of targets, and a line for each query. */
const SCRATCH: usize = 13;

/** Sums move to double precision after this many terms, before their rounding adds up. */
export const TERMS_PER_RUN: usize = 16;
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

/** out += Σ coefficient·line over one run, where a term's line is at `values + term·stride`. */
export function addLines<T>(
  values: usize,
  stride: usize,
  terms: usize,
  coefficients: usize,
  from: usize,
  to: usize,
  out: usize,
): void {
  let a = v128.splat<T>(<T>0);
  let b = a;
  let c = a;
  let d = a;
  let e = a;
  let f = a;
  for (let k = from, end = min(from + TERMS_PER_RUN, to); k < end; k++) {
    const line = values + indexAt(terms, k) * stride;
    const x = v128.splat<T>(<T>at(coefficients, k));
    a = addProduct<T>(a, x, v128.load(line));
    b = addProduct<T>(b, x, v128.load(line, 16));
    c = addProduct<T>(c, x, v128.load(line, 32));
    d = addProduct<T>(d, x, v128.load(line, 48));
    e = addProduct<T>(e, x, v128.load(line, 64));
    f = addProduct<T>(f, x, v128.load(line, 80));
  }
  inline.always(addToDoubles<T>(out, 0, a));
  inline.always(addToDoubles<T>(out, 1, b));
  inline.always(addToDoubles<T>(out, 2, c));
  inline.always(addToDoubles<T>(out, 3, d));
  inline.always(addToDoubles<T>(out, 4, e));
  inline.always(addToDoubles<T>(out, 5, f));
}

function addBlock<T>(job: usize, piece: usize, thread: usize): void {
  const queries = indexAt(job, QUERIES);
  const queryList = indexAt(job, QUERY_LIST);
  const queryCount = indexAt(job, QUERY_COUNT);
  const targets = indexAt(job, TARGETS);
  const first = (indexAt(job, FIRST_BLOCK) + piece) * lanes<T>();
  const list = item<u32>(indexAt(job, TARGET_LIST), first);
  const count = min(lanes<T>(), indexAt(job, TARGET_COUNT) - first);
  const block = indexAt(job, SCRATCH + 2 * thread);
  const values = indexAt(job, SCRATCH + 2 * thread + 1);
  const sparse = sparseLines(targets, thread);

  packBlock<T>(targets, list, count, block);
  spreadSparse<T>(targets, list, count, sparse, <T>1);
  for (let run: usize = 0; run < queryCount; run += QUERIES_PER_RUN) {
    const length = min(QUERIES_PER_RUN, queryCount - run);
    const out = values + run * LINE_BYTES;
    writeArguments<T>(queries, item<u32>(queryList, run), length, block, sparse, out);
    applyKernel<T>(queries, out, length * LINE_BYTES);
  }
  spreadSparse<T>(targets, list, count, sparse, <T>0);

  const starts = indexAt(job, SUM_STARTS);
  for (let sum: usize = 0; sum < indexAt(job, SUM_COUNT); sum++) {
    const out = item<f64>(indexAt(job, OUT), sum * indexAt(job, OUT_STRIDE) + first);
    const end = indexAt(starts, sum + 1);
    for (let k = indexAt(starts, sum); k < end; k += TERMS_PER_RUN) {
      addLines<T>(values, LINE_BYTES, indexAt(job, TERMS), indexAt(job, COEFFICIENTS), k, end, out);
    }
  }
}

function addPiece(job: usize, piece: usize, thread: usize): void {
  if (isDouble(indexAt(job, TARGETS))) addBlock<f64>(job, piece, thread);
  else addBlock<f32>(job, piece, thread);
}

/**
 * Adds up Σ coefficient·K(query, target) for each of the job's sums, at the targets of some blocks.
 * A kernel value is computed once, however many sums use it.
 */
export function addKernelSums(job: usize, firstBlock: usize, blockCount: usize): void {
  store<u32>(item<u32>(job, FIRST_BLOCK), <u32>firstBlock);
  share(addPiece, job, blockCount);
}
