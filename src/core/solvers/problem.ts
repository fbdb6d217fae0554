import type { Design } from '../math/design';

/** Two classes of rows. Every per-row array here and in a fit is parallel to `rows`. */
export interface BinaryProblem {
  readonly design: Design;
  /** Distinct rows of `design`. */
  readonly rows: Int32Array;
  /** +1 for class 1, -1 for class 0. */
  readonly signs: Int8Array;
}

/** exp(−γ‖x − y‖²), or (γ·x·y + 1) to the power `degree`. */
export type Kernel =
  | { readonly kind: 'rbf'; readonly gamma: number }
  | { readonly kind: 'poly'; readonly gamma: number; readonly degree: number };

export type Method = { readonly kind: 'hinge' } | { readonly kind: 'logistic' } | Kernel;

export interface SolveOptions {
  /** C times each row's weight. A row at 0 is held out: scored, not learned from. */
  readonly costs: Float64Array;
  /** Any earlier solution with these rows and features. It changes the time, not the optimum. */
  readonly start?: WarmStart;
  readonly monitor?: Monitor;
}

export type WarmStart = Pick<BinaryFit, 'alpha' | 'costs' | 'weights' | 'bias' | 'ticket'>;

export interface Monitor {
  /** Asked every few milliseconds of work. */
  stopRequested(): boolean;
  report(bounds: Bounds): void;
}

/** The optimal J lies between the two. */
export interface Bounds {
  readonly objective: number;
  readonly lowerBound: number;
}

/** `stalled`: rounding or the iteration limit ended the fit before the gap closed. */
export type FitStatus = 'optimal' | 'stalled' | 'cancelled';

export interface BinaryFit extends Bounds {
  readonly status: FitStatus;
  /** (objective − lowerBound) / objective. */
  readonly gap: number;
  /** B = ½‖θ‖². The rest of the objective is C·A. */
  readonly penalty: number;
  readonly bias: number;
  /** One per feature; empty for a kernel. */
  readonly weights: Float64Array;
  /** The feasible dual point behind `lowerBound`. Support vectors have α > 0. */
  readonly alpha: Float64Array;
  readonly costs: Float64Array;
  /** z for each row, held-out ones too. A kernel's differ from `kernelScores` by rounding. */
  readonly scores: Float64Array;
  /** Lets a later kernel fit of the same problem object start from these scores too. */
  readonly ticket?: object;
  /** The best bounds so far at each iteration; the last are the fit's own. */
  readonly trace: readonly Bounds[];
}
