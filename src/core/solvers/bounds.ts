import type { Bounds, FitStatus, Monitor } from './problem';

/** The relative gaps at which a fit is called optimal. */
export const LINEAR_GAP = 1e-6;
export const KERNEL_GAP = 1e-3;

/** The best objective and lower bound seen so far, and their history. */
export class BoundsTrace implements Bounds {
  objective = Infinity;
  lowerBound = 0;
  private readonly trace: Bounds[] = [];

  constructor(private readonly monitor?: Monitor) {}

  get gap(): number {
    return 1 - this.lowerBound / this.objective;
  }

  get stopRequested(): boolean {
    return this.monitor?.stopRequested() ?? false;
  }

  /** NaN, from an overflow, improves neither bound. */
  record(objective: number, lowerBound: number): void {
    if (objective < this.objective) this.objective = objective;
    if (lowerBound > this.lowerBound) this.lowerBound = lowerBound;
    // At the optimum, rounding can leave the two in either order.
    const bounds = {
      objective: this.objective,
      lowerBound: Math.min(this.lowerBound, this.objective),
    };
    this.trace.push(bounds);
    this.monitor?.report(bounds);
  }

  /** `objective` is that of the very model being returned. */
  conclude(
    objective: number,
    optimalGap: number,
  ): Bounds & { status: FitStatus; gap: number; trace: Bounds[] } {
    this.objective = objective;
    this.record(objective, 0);
    // A bound well above the objective proves only that rounding has taken over.
    const closed = Math.abs(this.gap) <= optimalGap;
    const status = closed ? 'optimal' : this.stopRequested ? 'cancelled' : 'stalled';
    return {
      ...this.trace[this.trace.length - 1],
      status,
      gap: Math.abs(this.gap),
      trace: this.trace,
    };
  }
}
