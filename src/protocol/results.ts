import type { Choices, ColumnKind } from '../core/choices';
import type { CellEdit } from '../core/features/label-edits';
import type { Label } from '../core/features/task';
import type { FitSummary, Predictions } from '../core/model/model';
import type { Notice } from '../core/outcome';
import type { Bounds } from '../core/solvers/problem';
import type { Dialect } from '../core/table/table';

/** How a table was read. It does not change with C. */
export interface TableReport {
  readonly dialect: Dialect;
  readonly rowCount: number;
  readonly labelledRowCount: number;
  /** 1-based first and last line of each row. */
  readonly lines: Int32Array;
  readonly lastLines: Int32Array;
  readonly columns: readonly ColumnReport[];
  readonly label: Label;
  readonly otherLabels: readonly string[];
  /** -1 where the label is missing. */
  readonly rowClasses: Int32Array;
  readonly notices: readonly Notice[];
}

export interface ColumnReport {
  readonly name: string;
  readonly kind: ColumnKind;
  readonly role: 'label' | 'feature' | 'excluded';
  /** Why it is excluded. */
  readonly reason?: string;
  readonly missingCount: number;
}

/** What a fit changes. */
export interface FitReport {
  readonly choices: Choices;
  readonly summary: FitSummary;
  readonly predictions: Predictions;
  readonly supportVectors: Uint8Array;
}

export interface Training {
  /** The same object as last time when the text and its reading did not change. */
  readonly table: TableReport;
  readonly fit: FitReport;
  readonly timings: Timings;
}

export interface Timings {
  /** From the source to encoded features. */
  readonly readMs: number;
  /** The part of `readMs` that ends with typed columns. */
  readonly tableMs: number;
  readonly fitMs: number;
  readonly predictMs: number;
}

/** A file's rows under a model that was trained elsewhere. */
export interface PredictionReport {
  readonly dialect: Dialect;
  readonly rowCount: number;
  readonly labelledRowCount: number;
  readonly lines: Int32Array;
  readonly lastLines: Int32Array;
  /** The model's. */
  readonly label: Label;
  /** -1 where the label is missing or is none of the model's classes. */
  readonly rowClasses: Int32Array;
  readonly predictions: Predictions;
  /** On the labelled rows; absent when there are none. */
  readonly accuracy?: number;
  readonly notices: readonly Notice[];
}

/** A linear model of two classes, in the file's units. */
export interface Hyperplane {
  readonly bias: number;
  readonly weights: readonly (readonly [feature: string, weight: number])[];
}

export interface LabelEdit extends CellEdit {
  /** 0-based table row. */
  readonly row: number;
}

export interface Progress {
  readonly stage: 'reading' | 'fitting' | 'predicting' | 'validating' | 'tuning' | 'writing';
  /** From 0 to 1, where it can be told. */
  readonly fraction?: number;
  readonly secondsLeft?: number;
  /** The bounds so far, during a fit. */
  readonly trace?: readonly Bounds[];
}

export type { RowExplanation } from '../core/model/model';
