import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import type { HelperStart } from '../core/math/heap';
import { MOST_THREADS, useHelpers } from '../core/math/heap';

/** Lets this thread share its SIMD loops with the other cores. Its helpers end when it does. */
export function enlistHelpers(workerPath: string): void {
  useHelpers((heap) => {
    for (let thread = 1; thread < Math.min(MOST_THREADS, availableParallelism()); thread++) {
      const workerData: HelperStart = { ...heap, thread };
      new Worker(workerPath, { workerData }).unref();
    }
  });
}
