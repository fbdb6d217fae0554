import type { Choices } from '../../core/choices';
import type { Finding, PathPoint, Validation } from '../../core/evaluation/results';
import type { Notice } from '../../core/outcome';
import type {
  FitReport,
  LabelEdit,
  PredictionReport,
  Progress,
  TableReport,
} from '../../protocol/results';

/**
 * Only under `current` do `table` and `fit` answer to the text and the choices as they are now.
 * `stale`: the text changed, and a refit is too slow to start unasked.
 */
export type Phase = 'working' | 'current' | 'stale' | 'cancelled' | 'failed';

/** What every file with marks has. A part that did not change keeps its identity. */
export interface RunState {
  readonly phase: Phase;
  /** Of the fit or the search under way. */
  readonly progress?: Progress;
  /** Why the phase is `failed`. */
  readonly problem?: Notice;
  /** The work has gone on for long enough that the last result must look out of date. */
  readonly lagging: boolean;
  /** VS Code hides a file this large from extensions, so its rows carry no marks. */
  readonly fromDisk: boolean;
}

/** All that is known of one trained file. */
export interface DocumentState extends RunState {
  /** The newest that were asked for; `fit.choices` are those on show. */
  readonly choices: Choices;
  /** The last that succeeded, kept through every phase. */
  readonly table?: TableReport;
  readonly fit?: FitReport;
  /** Always of `fit`: dropped when it is replaced. */
  readonly validation?: Validation;
  readonly validating: boolean;
  /** Why `fit` has no validation, when it was tried and refused. */
  readonly validationProblem?: Notice;
  /** The worst of the validation's suspects, worst first. */
  readonly suspects: readonly Suspect[];
  readonly findings: readonly Finding[];
  /** Points over C, in order of arrival. Dropped when anything but C changes. */
  readonly path: readonly PathPoint[];
  readonly tuning: boolean;
  /** The choices are a search's winner, so the held-out score is slightly optimistic. */
  readonly tuned: boolean;
}

export interface Suspect {
  readonly label: string;
  /** What a model that never saw the row predicts. */
  readonly suggestion: string;
  readonly heldOutScore: number;
  readonly fix: LabelEdit;
}

/** What marks need to know, whether the model was trained on these rows or elsewhere. */
export type MarkedRows = Omit<PredictionReport, 'accuracy'>;
