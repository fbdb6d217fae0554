import { availableParallelism } from 'node:os';
import type { Dataset } from '../core/evaluation/fold-fitter';
import { encodedBytes, isLarge } from '../core/evaluation/fold-fitter';
import type { Outcome, Refusal } from '../core/outcome';
import { accept } from '../core/outcome';
import type { Input, Output } from './calls';
import { stop } from './calls';
import type { FoldJobs } from './fold-jobs';
import type { Job } from './job';
import { Thread } from './thread';

/** Five folds and the fit on all rows. */
const MOST_THREADS = 6;
const IDLE_MS = 20_000;
/** For the encodings of a large table that exist at one time. */
const BUDGET_BYTES = 256 * 2 ** 20;

class Lane {
  private thread: Thread<FoldJobs> | undefined;
  private dataset: Dataset | undefined;

  constructor(private readonly workerPath: string) {}

  threadWith(dataset: Dataset): Thread<FoldJobs> {
    if (!this.thread?.alive) {
      this.thread = new Thread(this.workerPath, 'folds');
      this.dataset = undefined;
    }
    if (this.dataset !== dataset) void this.thread.call('share', dataset);
    this.dataset = dataset;
    return this.thread;
  }

  async release(): Promise<void> {
    const { thread } = this;
    this.thread = this.dataset = undefined;
    await thread?.dispose();
  }
}

/** The threads that fit one document's folds. They start on demand, and end when idle. */
export class FoldPool {
  private readonly lanes: readonly Lane[];
  private runCount = 0;
  private idleTimer: NodeJS.Timeout | undefined;

  constructor(private readonly workerPath: string) {
    const length = Math.min(MOST_THREADS, availableParallelism());
    this.lanes = Array.from({ length }, () => new Lane(workerPath));
  }

  /** How many chains to divide the folds among: one for each thread, or each fold by itself. */
  groupCount(dataset: Dataset): number {
    return isLarge(dataset) ? Infinity : this.lanes.length;
  }

  /**
   * Runs each chain's inputs in order on one thread. The same chain always meets the same thread,
   * and so finds its folds encoded and their last solutions. The first failure stops the rest.
   */
  async run<Name extends Exclude<keyof FoldJobs, 'share'>>(
    dataset: Dataset,
    name: Name,
    chains: readonly (readonly Input<FoldJobs[Name]>[])[],
    job: Job,
    onResult: (result: Output<FoldJobs[Name]>, input: Input<FoldJobs[Name]>) => void,
  ): Promise<Outcome<void>> {
    const large = isLarge(dataset);
    const affordable = Math.max(1, Math.floor(BUDGET_BYTES / encodedBytes(dataset)));
    const lanes = this.lanes
      .slice(0, affordable)
      .map((lane) => (large ? new Lane(this.workerPath) : lane));
    let refusal: Refusal | undefined;

    const work = async (lane: Lane, first: number) => {
      for (let index = first; index < chains.length && !refusal; index += lanes.length) {
        for (const input of chains[index]) {
          const outcome = await lane.threadWith(dataset).call(name, input, { flag: job.flag });
          if (!outcome.ok) {
            refusal ??= outcome;
            stop(job.flag);
            break;
          }
          onResult(outcome.value, input);
        }
        // Ending the thread frees the fold's memory now, and not at some later collection.
        if (large) await lane.release();
      }
    };

    clearTimeout(this.idleTimer);
    this.runCount++;
    await Promise.all(lanes.map(work));
    if (--this.runCount === 0) {
      this.idleTimer = setTimeout(() => this.lanes.forEach((lane) => void lane.release()), IDLE_MS);
    }
    return refusal ?? accept(undefined);
  }
}
