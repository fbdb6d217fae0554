import type { Precision } from '../../math/design';
import { Heap } from '../../math/heap';
import type { BinaryProblem, Kernel } from '../problem';
import { Decomposition } from './decomposition';
import type { DualPoint } from './dual-point';

export interface Finished {
  readonly kernel: Kernel;
  readonly precision: Precision;
  readonly point: DualPoint;
}

let heap: Heap | undefined;
let last: { problem: BinaryProblem; kernel: Kernel; decomposition: Decomposition } | undefined;
const finished = new WeakMap<BinaryProblem, WeakMap<object, Finished>>();

/**
 * This thread's last decomposition if it fits, with the kernel values that it has cached. They are
 * the same whenever they were computed, so reuse never changes a result.
 */
export function decompositionFor(
  problem: BinaryProblem,
  kernel: Kernel,
  precision: Precision,
): Decomposition {
  if (
    last?.problem !== problem ||
    !sameKernel(last.kernel, kernel) ||
    last.decomposition.precision !== precision
  ) {
    last = undefined;
    (heap ??= new Heap()).freeAll();
    last = { problem, kernel, decomposition: new Decomposition(heap, problem, kernel, precision) };
  }
  return last.decomposition;
}

/** Keeps a fit's final point for as long as both its problem and the returned ticket live. */
export function remember(problem: BinaryProblem, fit: Finished): object {
  const ticket = {};
  finished.set(
    problem,
    (finished.get(problem) ?? new WeakMap<object, Finished>()).set(ticket, fit),
  );
  return ticket;
}

export function recall(
  problem: BinaryProblem,
  kernel: Kernel,
  ticket?: object,
): Finished | undefined {
  const fit = ticket && finished.get(problem)?.get(ticket);
  return fit && sameKernel(fit.kernel, kernel) ? fit : undefined;
}

function sameKernel(a: Kernel, b: Kernel): boolean {
  const degree = (kernel: Kernel) => (kernel.kind === 'poly' ? kernel.degree : 0);
  return a.gamma === b.gamma && degree(a) === degree(b);
}
