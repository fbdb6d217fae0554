import type { Choices, ModelChoices, ReadingChoices } from '../core/choices';
import type { Finding, PathPoint, Roc, Tuning, Validation } from '../core/evaluation/results';
import type { SqlDialect } from '../core/export/sql';
import type { LabelChange } from '../core/features/label-edits';
import type { PlotRequest, PlotResult } from '../core/plots/plot-data';
import type {
  Hyperplane,
  LabelEdit,
  PredictionReport,
  Progress,
  RowExplanation,
  TableReport,
  Training,
} from './results';

/** Without an `encoding`, that of bytes or a file is detected. Predictions are written in it. */
export type Source = { readonly encoding?: string } & (
  { readonly text: string } | { readonly bytes: Uint8Array } | { readonly path: string }
);

export interface Destination {
  readonly path: string;
  /** Otherwise a file that is there already is refused, with the code `file-exists`. */
  readonly overwrite: boolean;
}

export interface ExportRequest {
  readonly format: 'python' | 'sql';
  readonly dialect?: SqlDialect;
  /** The text of a saved model, to export in place of the current one. */
  readonly savedModel?: string;
  /** For the current model, as in `Session.saveModel`. */
  readonly trainingFile?: string;
}

/** What a document's worker can be asked. `Session` describes each. */
export interface DocumentJobs {
  /** For a worker that is waiting for a document. */
  warmUp(nothing: void): void;
  open(source: Source): void;
  train(choices: Choices): Omit<Training, 'table'> & { readonly table?: TableReport };
  predict(input: {
    readonly savedModel: string;
    readonly reading: ReadingChoices;
  }): PredictionReport;
  validate(change: Partial<ModelChoices>): Validation;
  findings(nothing: void): readonly Finding[];
  search(gamma: 'search' | 'keep'): Tuning;
  roc(pair: readonly [number, number]): Roc;
  plot(request: PlotRequest): PlotResult;
  explain(row: number): RowExplanation;
  labelEdits(changes: readonly LabelChange[]): readonly LabelEdit[];
  hyperplane(nothing: void): Hyperplane | undefined;
  saveModel(trainingFile: string | undefined): string;
  exportModel(request: ExportRequest): string;
  predictedFile(nothing: void): Uint8Array;
  writePredictions(destination: Destination): void;
}

/** What a job says before its result. */
export type JobEvent =
  | { readonly kind: 'progress'; readonly progress: Progress }
  | { readonly kind: 'point'; readonly point: PathPoint };
