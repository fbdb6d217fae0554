import type { BinaryFit, Bounds, Monitor } from './problem';

/** The relative gaps at which a fit is called optimal. */
export const LINEAR_GAP = 1e-6;
export const KERNEL_GAP = 1e-3;

type Verdict = Pick<BinaryFit, 'objective' | 'lowerBound' | 'status' | 'gap' | 'trace'>;

/** The best objective and lower bound seen so far, and their history. */
export class BoundsTrace implements Bounds {
  objective = Infinity;
  lowerBound = 0;
  private readonly trace: Bounds[] = [];

  constructor(private readonly monitor?: Monitor) {}

  get gap(): number {
    return 1 - this.lowerBound / this.objective;
  }

  /** Concludes a linear fit, whose dual point is the best one recorded. */
  concludeLinear(objective: number): Verdict {
    const bounds = { objective, lowerBound: this.lowerBound };
    return this.conclude(bounds, relativeGap(bounds) <= LINEAR_GAP);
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

  /** Takes the bounds of the very model and dual point being returned. */
  conclude({ objective, lowerBound }: Bounds, proven: boolean): Verdict {
    const last = { objective, lowerBound: Math.min(lowerBound, objective) };
    const earlier = this.trace.map((bounds) => ({
      objective: Math.max(bounds.objective, last.objective),
      lowerBound: Math.min(bounds.lowerBound, last.lowerBound),
    }));
    const status = proven ? 'optimal' : this.stopRequested ? 'cancelled' : 'stalled';
    return {
      ...last,
      status,
      gap: relativeGap({ objective, lowerBound }),
      trace: [...earlier, last],
    };
  }
}

/** A lower bound above the objective proves only that rounding has taken over, so it counts too. */
export function relativeGap({ objective, lowerBound }: Bounds): number {
  return objective === lowerBound ? 0 : Math.abs(1 - lowerBound / objective);
}
