import type { Kernel } from '../solvers/problem';
import { allRows, type Design, type Precision } from './design';
import { withHeap } from './heap';
import { KernelSpace } from './kernel-space';
import { type KernelSum, kernelSums, sumError } from './kernel-sums';

interface KernelExpansion {
  readonly kernel: Kernel;
  readonly vectors: Design;
  readonly machines: readonly (KernelSum & { readonly bias: number })[];
}

/** The solver's own tolerance on a score. Rounding that could exceed it calls for doubles. */
const TOLERATED_ERROR = 1e-3;

/** z for the given rows, one array for each machine. A row's score depends on no other row. */
export function kernelScores(
  design: Design,
  rows: Int32Array,
  { kernel, vectors, machines }: KernelExpansion,
): Float64Array[] {
  return withHeap((heap) => {
    const list = allRows(vectors.rowCount);
    const prepare = (precision: Precision) => {
      const space = new KernelSpace(heap, kernel, precision, vectors, list);
      return { space, queries: space.prepare(vectors, list) };
    };
    // A polynomial grows without bound, so a new row could overflow single precision.
    let { space, queries } = prepare(kernel.kind === 'rbf' ? 'single' : 'double');
    if (
      space.precision === 'single' &&
      !machines.every((machine) => sumError(queries, machine) <= TOLERATED_ERROR)
    ) {
      ({ space, queries } = prepare('double'));
    }
    const targets = { rows: space.prepare(design, rows), list: allRows(rows.length) };
    const scores = kernelSums(space, { rows: queries, list }, machines, targets);
    machines.forEach(({ bias }, k) => {
      for (let i = 0; i < rows.length; i++) scores[k][i] += bias;
    });
    return scores;
  });
}
