import type { Choices } from '../../core/choices';
import type { Finding, PathPoint, Validation } from '../../core/evaluation/results';
import type { Notice } from '../../core/outcome';
import type { FitReport, Progress, TableReport } from '../../protocol/results';

/**
 * Only under `current` do `table` and `fit` answer to the text and the choices as they are now.
 * `stale`: the text changed, and a refit is too slow to start unasked.
 */
export type Phase = 'working' | 'current' | 'stale' | 'cancelled' | 'failed';

/** All that is known of one trained file. A part that did not change keeps its identity. */
export interface DocumentState {
  readonly phase: Phase;
  /** The newest that were asked for; `fit.choices` are those on show. */
  readonly choices: Choices;
  /** Of the fit or the search under way. */
  readonly progress?: Progress;
  /** Why the phase is `failed`. */
  readonly problem?: Notice;
  /** The last that succeeded, kept through every phase. */
  readonly table?: TableReport;
  readonly fit?: FitReport;
  /** Always of `fit`: dropped when it is replaced. */
  readonly validation?: Validation;
  readonly validating: boolean;
  /** Why `fit` has no validation, when it was tried and refused. */
  readonly validationProblem?: Notice;
  readonly findings: readonly Finding[];
  /** Points over C, in order of arrival. Dropped when anything but C changes. */
  readonly path: readonly PathPoint[];
  readonly tuning: boolean;
  /** The choices are a search's winner, so the held-out score is slightly optimistic. */
  readonly tuned: boolean;
  /** The file is too large for VS Code to show to extensions: no marks, but predictions can be written. */
  readonly fromDisk: boolean;
}
