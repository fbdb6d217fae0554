import type { Notice } from '../outcome';

/** What to learn from a table: which column to predict, from which others. */
export interface Task {
  readonly label: Label;
  /** Each table row's index into `label.classes`, or -1 where its label is missing. */
  readonly rowClasses: Int32Array;
  /** 0-based, ascending. */
  readonly featureColumns: readonly number[];
  readonly excluded: readonly ExcludedColumn[];
  /** Other likely labels, best first, when the guess is unsure. Empty when sure or chosen. */
  readonly otherLabels: readonly string[];
  readonly notices: readonly Notice[];
}

export interface Label {
  readonly name: string;
  /** 0-based. */
  readonly index: number;
  /** Class k is `classes[k]`; of two, the second is the positive one. */
  readonly classes: readonly string[];
  readonly threshold?: number;
}

export interface ExcludedColumn {
  readonly name: string;
  /** 0-based. */
  readonly index: number;
  readonly reason: string;
}
