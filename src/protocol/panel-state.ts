import type { Choices } from '../core/choices';
import type { Finding, PathPoint, Quality, Remedy, Roc } from '../core/evaluation/results';
import type { FitSummary } from '../core/model/model';
import type { Notice } from '../core/outcome';
import type { Layout, PlotRequest, PlotResult } from '../core/plots/plot-data';
import type { Progress, RowExplanation, TableReport } from './results';

export type { Choices } from '../core/choices';
export type { PathPoint, Quality, Roc } from '../core/evaluation/results';
export type { Bounds } from '../core/solvers/problem';
export type * from '../core/plots/plot-data';

/** The host sends everything once, and from then on only the parts that changed. */
export type ToPanel =
  | { readonly type: 'empty' }
  | { readonly type: 'show'; readonly state: PanelState }
  | { readonly type: 'update'; readonly parts: Partial<PanelState> };

/** All that the panel shows of one file. Absent parts are null, which JSON keeps. */
export interface PanelState {
  readonly file: { readonly uri: string; readonly name: string; readonly fromDisk: boolean };
  readonly status: Status;
  /** The newest choices, and how many of the panel's `change` messages they include. */
  readonly wanted: { readonly choices: Choices; readonly changeCount: number };
  readonly table: PanelTable | null;
  readonly fit: { readonly choices: Choices; readonly summary: FitSummary } | null;
  /** It outlives its fit until the next arrives, so that dragging C does not blank the page. */
  readonly heldOut: HeldOut | null;
  readonly findings: readonly Finding[];
  readonly path: readonly PathPoint[];
  readonly view: View;
  readonly layout: Layout | null;
  readonly plot: Plot | null;
  readonly roc: Roc | null;
  /** Logistic regression's held-out accuracy at this C, while `view.logistic` is on. */
  readonly logisticAccuracy: number | null;
  /** The 0-based table row under the editor's cursor. */
  readonly cursorRow: number | null;
  readonly hovered: RowDetails | null;
  readonly cell: CellRows | null;
}

export type View = Pick<PlotRequest, 'columns' | 'pair' | 'logistic'>;
export type Plot = Omit<PlotResult, 'layout'>;

export interface Status {
  readonly phase: 'working' | 'current' | 'stale' | 'cancelled' | 'failed';
  /** The result on show is out of date, and has been for long enough to look it. */
  readonly looksStale: boolean;
  readonly progress?: Progress;
  readonly problem?: Notice;
  /** The ways out of `problem`. */
  readonly remedies: readonly Remedy[];
  /** `none`: there will be no held-out score for this fit, because of `validationProblem` if any. */
  readonly validation: 'pending' | 'done' | 'none';
  readonly validationProblem?: Notice;
  readonly tuning: boolean;
  readonly tuned: boolean;
}

export interface PanelTable extends Omit<
  TableReport,
  'lines' | 'lastLines' | 'rowClasses' | 'otherLabels'
> {
  /** What stands for each class at the start of a row in the editor. */
  readonly marks: readonly string[];
}

export interface HeldOut extends Quality {
  readonly folds: number;
  readonly suspectCount: number;
  readonly notices: readonly Notice[];
}

export interface RowText {
  readonly row: number;
  /** 1-based; absent once an edit has removed the row. */
  readonly line?: number;
  /** The start of its line; absent when the file is not open as text. */
  readonly text?: string;
}

export interface RowDetails extends RowText {
  readonly score: number;
  readonly explanation?: RowExplanation;
}

/** The first rows of one cell of the confusion matrix. */
export interface CellRows {
  readonly label: number;
  readonly prediction: number;
  readonly rows: readonly RowText[];
}
