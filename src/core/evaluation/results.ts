import type { Choices } from '../choices';
import type { Predictions } from '../model/model';
import type { Notice } from '../outcome';

export interface Quality {
  readonly accuracy: number;
  readonly balancedAccuracy: number;
  /** The accuracy of always predicting the largest class. */
  readonly baseline: number;
  /** Null for a class that is never predicted. */
  readonly precision: readonly (number | null)[];
  readonly recall: readonly number[];
  /** `confusion[label][prediction]`. */
  readonly confusion: readonly (readonly number[])[];
}

export interface Validation extends Quality {
  readonly folds: number;
  /** Class -1 and score NaN for rows that were in no fold. */
  readonly heldOut: Predictions;
  /** 0-based table rows whose label looks wrong, most suspect first. */
  readonly suspects: readonly number[];
  readonly notices: readonly Notice[];
}

export interface Roc {
  readonly classes: readonly [number, number];
  readonly falsePositiveRates: readonly number[];
  readonly truePositiveRates: readonly number[];
  readonly auc: number;
}

/** The full fit and its held-out score at one C and γ. */
export interface PathPoint {
  readonly C: number;
  readonly gamma?: number;
  readonly objective: number;
  /** B; the rest of the objective is C·A. */
  readonly penalty: number;
  /** Accuracy, or balanced accuracy when the classes are balanced. */
  readonly heldOutScore: number;
}

/** The winner of a search. Its score is slightly optimistic, having been picked as the best. */
export type Tuning = Pick<PathPoint, 'C' | 'gamma' | 'heldOutScore'>;

export interface Remedy {
  readonly title: string;
  readonly change: Partial<Choices>;
  /** Finds the best C after the change. */
  readonly tune?: true;
}

export interface Finding extends Notice {
  readonly remedy?: Remedy;
}
