import type { ClassPair } from '../model/pairs';

export type { ClassPair };
export type ClassIndexes = Int8Array | Int16Array;
export type Range = readonly [number, number];

/** The part of the plane that a chart shows. */
export interface Viewport {
  readonly x: Range;
  readonly y: Range;
}

/** Columns and classes that the table does not have fall back to the default view. */
export interface PlotRequest {
  /** Two numeric columns by name. Absent: the file's own one or two, else the score view. */
  readonly columns?: readonly [string, string];
  /** Ascending. Absent: the first two classes. */
  readonly pair?: ClassPair;
  /** Absent: all the points. */
  readonly viewport?: Viewport;
  /** Also fits logistic regression to the pair, at the same C. */
  readonly logistic?: boolean;
  /** The id of the layout that the caller has already, which is then not sent again. */
  readonly heldLayout?: number;
}

export interface Axis {
  readonly title: string;
  /** Dates are days since 1970-01-01. */
  readonly kind: 'number' | 'date';
}

/** What C does not change. Its arrays, and those of a result, have one entry for each point. */
export interface Layout {
  readonly id: number;
  /**
   * `plane`: the model's only two columns. `strip`: its only one. `slice`: two of many.
   * `score`: the pair's score against the main remaining direction.
   */
  readonly kind: 'plane' | 'strip' | 'slice' | 'score';
  readonly classes: readonly string[];
  readonly xAxis: Axis;
  readonly yAxis: Axis;
  /** 0-based table rows, ascending. Absent: point i is row i. */
  readonly rows?: Int32Array;
  /** -1 where the label is missing. */
  readonly labels: ClassIndexes;
  /** Absent in the score view, where a point's x is its score. */
  readonly x?: Float32Array | Float64Array;
  readonly y: Float32Array | Float64Array;
  /** Rows that have no place because a drawn column is blank. */
  readonly blankRowCount: number;
  /** Where a slice holds the first few of its other columns. */
  readonly held: readonly { readonly column: string; readonly value: string }[];
  readonly heldCount: number;
}

/** Closed rings of x, y, x, y, … to be filled by the even-odd rule. */
export type Outline = readonly Float64Array[];

export interface Region {
  readonly classIndex: number;
  /** Where the class is predicted. */
  readonly outline: Outline;
  /** Where it is predicted by a margin of at least 1. */
  readonly beyondMargin: Outline;
}

/** How many rows of each of the pair's classes fall in equal bins of z. */
export interface Spread {
  readonly range: Range;
  readonly counts: readonly [readonly number[], readonly number[]];
}

export interface Term {
  readonly feature: string;
  /** As fitted, so comparable between scaled columns. */
  readonly weight: number;
  readonly weightInFileUnits: number;
}

/** The pair's linear machine. */
export interface Equation {
  /** The largest weights first. */
  readonly terms: readonly Term[];
  readonly omittedTermCount: number;
  readonly biasInFileUnits: number;
}

export interface LogisticOverlay {
  /** Where it predicts the pair's second class. In the score view this is a best fit. */
  readonly outline: Outline;
  /** The share of the pair's labelled rows on which it agrees with the SVM. */
  readonly agreement: number;
}

export interface PlotResult {
  /** Absent when it is the request's `heldLayout`. */
  readonly layout?: Layout;
  readonly pair: ClassPair;
  /** z of the pair's machine. */
  readonly scores: Float32Array;
  readonly predictions: ClassIndexes;
  readonly supportVectors: Uint8Array;
  /** The viewport that shows all the points. */
  readonly home: Viewport;
  /** Where the outlines are valid. */
  readonly viewport: Viewport;
  readonly regions: readonly Region[];
  readonly spread: Spread;
  readonly equation?: Equation;
  readonly logistic?: LogisticOverlay;
}
