import type { Outcome, Refusal } from '../core/outcome';
import { refuse } from '../core/outcome';
import type { JobEvent } from '../protocol/jobs';

export type Input<Job> = Job extends (input: infer Value) => unknown ? Value : never;
export type Output<Job> = Job extends (input: never) => infer Value ? Value : never;

export interface Call {
  readonly id: number;
  readonly job: string;
  readonly input: unknown;
  readonly flag: StopFlag;
}

export type Reply =
  | { readonly id: number; readonly event: JobEvent }
  | { readonly id: number; readonly outcome: Outcome<unknown> };

export const CANCELLED: Refusal = refuse({ code: 'cancelled', message: 'Cancelled.' });

/** One word of shared memory, because a message cannot interrupt a busy loop. */
export type StopFlag = Int32Array;

const RUNNING = 0;
const STOPPED = 1;
const COMMITTED = 2;

export function newStopFlag(): StopFlag {
  return new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
}

export function isStopped(flag: StopFlag): boolean {
  return Atomics.load(flag, 0) === STOPPED;
}

/** False if the job has committed: its result is then on its way and must be taken. */
export function stop(flag: StopFlag): boolean {
  return Atomics.compareExchange(flag, 0, RUNNING, STOPPED) !== COMMITTED;
}

/** Only one of `stop` and `commit` succeeds, so both threads agree on whether a job took effect. */
export function commit(flag: StopFlag): boolean {
  return Atomics.compareExchange(flag, 0, RUNNING, COMMITTED) !== STOPPED;
}

const ALLOCATION_FAILED = /allocat|out of memory|memory limit|maximum memory|invalid \w* ?array/i;

export function failure({ message }: Error): Refusal {
  return refuse(
    ALLOCATION_FAILED.test(message)
      ? {
          code: 'out-of-memory',
          message: 'SVM Lens ran out of memory. Leave out some columns, or use fewer rows.',
        }
      : { code: 'worker-failed', message: `The computation stopped unexpectedly: ${message}` },
  );
}
