/** What a user can choose. An absent field leaves the matter to our guess. */
export type Choices = ReadingChoices & TaskChoices & ModelChoices;

export type ColumnKind = 'number' | 'date' | 'category' | 'text';

/** Columns are named by `Column.name`, which is unique within a table. */
export interface ReadingChoices {
  /** One character; a space stands for any run of spaces. */
  readonly delimiter?: string;
  readonly header?: boolean;
  readonly columnKinds?: readonly { readonly name: string; readonly kind: ColumnKind }[];
}

export interface TaskChoices {
  /** A column's name or, if no column has that name, its 1-based number. Likewise the lists. */
  readonly label?: string;
  /** The value that is class 1 of two. */
  readonly positive?: string;
  /** Splits a numeric label in two: class 1 is at or above it. */
  readonly threshold?: number;
  readonly include?: readonly string[];
  readonly exclude?: readonly string[];
}

export interface ModelChoices {
  readonly C: number;
  readonly kernel: 'linear' | 'rbf' | 'poly';
  /** Absent: 1 / (features × variance of the encoded values). */
  readonly gamma?: number;
  readonly degree: number;
  readonly loss: 'hinge' | 'logistic';
  readonly balanced: boolean;
  readonly scale: boolean;
  /** 0 skips cross-validation. */
  readonly folds: number;
  readonly seed: number;
  /** Fits a kernel on a seeded, stratified sample of this many rows. */
  readonly sampleRows?: number;
}

export const DEFAULT_CHOICES: Choices = {
  C: 1,
  kernel: 'linear',
  degree: 3,
  loss: 'hinge',
  balanced: false,
  scale: true,
  folds: 5,
  seed: 0,
};
