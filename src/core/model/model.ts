import type { ModelChoices } from '../choices';
import type { Encoder } from '../features/encoder';
import type { Label, Task } from '../features/task';
import type { Design } from '../math/design';
import type { Bounds, FitStatus, Kernel } from '../solvers/problem';
import type { Dialect, Table } from '../table/table';

/** Everything that predicting a new table needs. */
export interface Model {
  readonly label: Label;
  readonly dialect: Dialect;
  readonly choices: ModelChoices;
  readonly encoder: Encoder;
  readonly classifier: Classifier;
}

/** One machine for each pair of classes, in the order (0,1), (0,2), …, (1,2), … */
export type Classifier =
  | { readonly kind: 'linear'; readonly machines: readonly LinearMachine[] }
  | {
      readonly kind: 'kernel';
      readonly kernel: Kernel;
      /** The encoded rows that are a support vector of any machine. */
      readonly vectors: Design;
      readonly machines: readonly KernelMachine[];
    };

interface Machine {
  /** z ≥ 0 votes for the second class. */
  readonly classes: readonly [number, number];
  readonly bias: number;
}

export interface LinearMachine extends Machine {
  /** One per encoded feature. */
  readonly weights: Float64Array;
}

export interface KernelMachine extends Machine {
  /** Rows of the classifier's `vectors`. */
  readonly vectorRows: Int32Array;
  /** αᵢ·sᵢ, parallel to `vectorRows`. */
  readonly coefficients: Float64Array;
}

/** The certificate and the terms of J = C·A + B, summed over the pairs of classes. */
export interface FitSummary extends Bounds {
  readonly status: FitStatus;
  readonly gap: number;
  readonly C: number;
  /** A. */
  readonly loss: number;
  /** B. */
  readonly penalty: number;
  /** As used; absent for the linear kernel. */
  readonly gamma?: number;
  readonly supportVectorCount: number;
  readonly trainingAccuracy: number;
  /** Set when every row is predicted as this one class, so that there is no boundary to draw. */
  readonly onlyClass?: number;
  readonly trace: readonly Bounds[];
}

/** One entry for each table row. */
export interface Predictions {
  /** An index into `label.classes`. */
  readonly classes: Int32Array;
  /** z with two classes; with more, the smallest margin against another class. */
  readonly scores: Float64Array;
}

/** A model beside the table that it was trained on. It stays in the worker. */
export interface Trained {
  readonly table: Table;
  readonly task: Task;
  /** Every table row, labelled or not. */
  readonly design: Design;
  readonly model: Model;
  readonly fit: FitSummary;
  readonly predictions: Predictions;
  /** 1 for each table row that is a support vector. */
  readonly supportVectors: Uint8Array;
}

/** A model beside any table that it has predicted. */
export interface Applied extends Pick<Trained, 'table' | 'design' | 'model' | 'predictions'> {
  /** -1 where the label is missing. */
  readonly rowClasses: Int32Array;
}

/** What a hover says of one row. */
export interface RowExplanation {
  /** cost₁(z) or cost₀(z), summed over its class's pairs; absent where the label is missing. */
  readonly cost?: number;
  /** Of class 1, for logistic regression on two classes. */
  readonly probability?: number;
  /** For a linear model, the features that moved the score most. Positive raises it. */
  readonly pushes: readonly { readonly feature: string; readonly amount: number }[];
  readonly unseenValues: readonly { readonly column: string; readonly value: string }[];
}
