import { Worker } from 'node:worker_threads';
import type { Outcome, Refusal } from '../core/outcome';
import type { JobEvent } from '../protocol/jobs';
import type { Call, Input, Output, Reply, StopFlag } from './calls';
import { CANCELLED, failure, newStopFlag, stop } from './calls';

export type Role = 'document' | 'folds';

interface CallOptions {
  /** Any of them cancels the call. */
  readonly signals?: readonly AbortSignal[];
  /** That of the job which this call is a part of. */
  readonly flag?: StopFlag;
  /** A cancelled call then settles only once the job has unwound. */
  readonly cleansUp?: boolean;
  readonly onEvent?: (event: JobEvent) => void;
}

interface Pending {
  readonly settle: (outcome: Outcome<unknown>) => void;
  readonly onEvent?: (event: JobEvent) => void;
}

/** A worker thread. Every call settles, whatever becomes of the worker. */
export class Thread<Jobs> {
  private readonly worker: Worker;
  private readonly pending = new Map<number, Pending>();
  private nextId = 0;
  private ending: Refusal | undefined;

  constructor(workerPath: string, role: Role) {
    this.worker = new Worker(workerPath, { workerData: role });
    this.worker.on('message', (reply: Reply) => {
      const call = this.pending.get(reply.id);
      if ('event' in reply) call?.onEvent?.(reply.event);
      else call?.settle(reply.outcome);
    });
    this.worker.on('error', (error) => this.end(failure(error)));
    this.worker.on('exit', (code) => this.end(failure(new Error(`exit code ${code}`))));
    this.worker.unref();
  }

  get alive(): boolean {
    return this.ending === undefined;
  }

  call<Job extends keyof Jobs & string>(
    job: Job,
    input: Input<Jobs[Job]>,
    { signals = [], flag = newStopFlag(), cleansUp, onEvent }: CallOptions = {},
  ): Promise<Outcome<Output<Jobs[Job]>>> {
    if (this.ending) return Promise.resolve(this.ending);
    if (signals.some((signal) => signal.aborted)) return Promise.resolve(CANCELLED);
    const id = this.nextId++;
    return new Promise((resolve) => {
      const cancel = () => {
        if (stop(flag) && !cleansUp) settle(CANCELLED);
      };
      const settle = (outcome: Outcome<unknown>) => {
        for (const signal of signals) signal.removeEventListener('abort', cancel);
        this.pending.delete(id);
        if (this.pending.size === 0) this.worker.unref();
        resolve(outcome as Outcome<Output<Jobs[Job]>>);
      };
      this.worker.postMessage({ id, job, input, flag } satisfies Call);
      this.worker.ref();
      this.pending.set(id, { settle, onEvent });
      for (const signal of signals) signal.addEventListener('abort', cancel);
    });
  }

  /** Ending the thread is the only way to give back its WebAssembly memory. */
  async dispose(): Promise<void> {
    this.end(CANCELLED);
    await this.worker.terminate();
  }

  private end(reason: Refusal): void {
    this.ending ??= reason;
    for (const call of this.pending.values()) call.settle(this.ending);
  }
}
