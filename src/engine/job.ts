import type { FitMonitor } from '../core/model/fit';
import { relativeGap } from '../core/solvers/bounds';
import type { Bounds } from '../core/solvers/problem';
import type { JobEvent } from '../protocol/jobs';
import type { Progress } from '../protocol/results';
import type { StopFlag } from './calls';
import { commit, isStopped } from './calls';

/** Unwinds a job that was cancelled. */
export class Stopped extends Error {}

const REPORT_INTERVAL_MS = 50;
/** An estimate made on less than this is noise. */
const ESTIMATE_AFTER = { ms: 500, fraction: 0.02 };
const MOST_LIVE_BOUNDS = 400;

/** A running job's side of cancellation and progress. */
export class Job implements FitMonitor {
  private stage: Progress['stage'] | undefined;
  private startedAt = 0;
  private reportedAt = 0;

  constructor(
    readonly flag: StopFlag,
    readonly emit: (event: JobEvent) => void,
  ) {}

  stopRequested(): boolean {
    return isStopped(this.flag);
  }

  checkpoint(): void {
    if (this.stopRequested()) throw new Stopped();
  }

  /** Nobody watches the bounds of a fold. See `watchFit` for those of the model. */
  report(): void {}

  /** After this the job can no longer be cancelled, so it may take effect. */
  commit(): void {
    if (!commit(this.flag)) throw new Stopped();
  }

  /** Reports progress and stops if asked to. */
  advance(stage: Progress['stage'], fraction?: number): void {
    this.checkpoint();
    this.progress(stage, fraction);
  }

  /** Reports a fit's bounds as they close, and takes its progress from the digits of the gap. */
  watchFit(optimalGap: number): FitMonitor {
    let trace: Bounds[] = [];
    let [pair, pairCount] = [0, 1];
    return {
      stopRequested: () => this.stopRequested(),
      checkpoint: () => this.checkpoint(),
      startPair: (index, count) => ([pair, pairCount] = [index, count]),
      report: (bounds) => {
        if (!Number.isFinite(bounds.objective)) return;
        if (trace.length === MOST_LIVE_BOUNDS) trace = trace.filter((_, step) => step % 2 === 0);
        trace.push(bounds);
        const digits = Math.log(relativeGap(bounds)) / Math.log(optimalGap);
        // The first digit is the slowest to come.
        const closed = Math.sqrt(Math.min(1, digits));
        // One pair's bounds say nothing of the sum over all of them.
        this.progress('fitting', (pair + closed) / pairCount, pairCount === 1 ? trace : undefined);
      },
    };
  }

  /** Within a stage, reports are thinned out. */
  progress(stage: Progress['stage'], fraction = 0, trace?: readonly Bounds[]): void {
    const now = performance.now();
    if (stage !== this.stage) [this.stage, this.startedAt] = [stage, now];
    else if (now - this.reportedAt < REPORT_INTERVAL_MS) return;
    this.reportedAt = now;
    const elapsed = now - this.startedAt;
    const telling = elapsed > ESTIMATE_AFTER.ms && fraction > ESTIMATE_AFTER.fraction;
    const secondsLeft = telling ? (elapsed / 1000) * (1 / fraction - 1) : undefined;
    this.emit({ kind: 'progress', progress: { stage, fraction, secondsLeft, trace } });
  }
}
