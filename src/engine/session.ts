import type { Choices, ModelChoices, ReadingChoices } from '../core/choices';
import type { Finding, PathPoint, Roc, Tuning, Validation } from '../core/evaluation/results';
import type { LabelChange } from '../core/features/label-edits';
import type { Outcome } from '../core/outcome';
import { accept } from '../core/outcome';
import type { PlotRequest, PlotResult } from '../core/plots/plot-data';
import type { Destination, DocumentJobs, ExportRequest, Source } from '../protocol/jobs';
import type {
  Hyperplane,
  LabelEdit,
  PredictionReport,
  Progress,
  RowExplanation,
  TableReport,
  Training,
} from '../protocol/results';
import type { Input, Output } from './calls';
import { CANCELLED } from './calls';
import type { Thread } from './thread';
import type { WorkerSupply } from './worker-supply';

export interface Run {
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: Progress) => void;
}

export interface SearchRun extends Run {
  readonly onPoint?: (point: PathPoint) => void;
}

/**
 * One document and its model, both kept in a worker. No method rejects or hangs.
 *
 * `train`, `refit` and `predict` replace the model. Each cancels the one before it and all
 * background work, whose outcomes then have the code `cancelled`. One that is refused or
 * cancelled leaves the last model in place. Other methods answer for that model.
 */
export class Session {
  private thread: Thread<DocumentJobs> | undefined;
  private source: Source | undefined;
  private table: TableReport | undefined;
  private generation = new AbortController();
  private disposed = false;

  constructor(private readonly workers: WorkerSupply) {}

  /** Starts from the last solution if there is one, even when the text was edited. */
  train(source: Source, choices: Choices, run?: Run): Promise<Outcome<Training>> {
    this.open(source);
    return this.refit(choices, run);
  }

  /** Trains on the source last given, accepted or not, redoing only what the choices change. */
  async refit(choices: Choices, run?: Run): Promise<Outcome<Training>> {
    const outcome = await this.call('train', choices, run, this.supersede());
    if (!outcome.ok) return outcome;
    this.table = outcome.value.table ?? this.table!;
    return accept({ ...outcome.value, table: this.table });
  }

  /** Applies the text of a saved model. `explain` and writing then answer for it. */
  predict(
    source: Source,
    savedModel: string,
    run?: Run,
    reading: ReadingChoices = {},
  ): Promise<Outcome<PredictionReport>> {
    this.open(source);
    return this.call('predict', { savedModel, reading }, run, this.supersede());
  }

  /** Cross-validates the current choices or, leaving the model alone, a variant of them. */
  validate(run?: Run, change: Partial<ModelChoices> = {}): Promise<Outcome<Validation>> {
    return this.call('validate', change, run, this.generation.signal);
  }

  /** Those that need held-out scores are included once `validate` has finished. */
  findings(run?: Run): Promise<Outcome<readonly Finding[]>> {
    return this.call('findings', undefined, run, this.generation.signal);
  }

  /** Searches C and a kernel's γ. Adopt the winner with `refit`. */
  tune(run?: SearchRun): Promise<Outcome<Tuning>> {
    return this.call('search', 'search', run, this.generation.signal);
  }

  /** Searches C alone, at the current γ: the path of J and the held-out score. */
  path(run?: SearchRun): Promise<Outcome<Tuning>> {
    return this.call('search', 'keep', run, this.generation.signal);
  }

  /** From held-out scores, so after `validate`. The pair's second class is the positive one. */
  roc(pair: readonly [number, number]): Promise<Outcome<Roc>> {
    return this.call('roc', pair);
  }

  plot(request: PlotRequest, run?: Run): Promise<Outcome<PlotResult>> {
    return this.call('plot', request, run);
  }

  /** @param row 0-based table row. */
  explain(row: number): Promise<Outcome<RowExplanation>> {
    return this.call('explain', row);
  }

  /** Edits to the text that the model was trained on, in the file's own spelling. */
  labelEdits(changes: readonly LabelChange[]): Promise<Outcome<readonly LabelEdit[]>> {
    return this.call('labelEdits', changes);
  }

  /** Undefined for a kernel, or for more than two classes. */
  hyperplane(): Promise<Outcome<Hyperplane | undefined>> {
    return this.call('hyperplane', undefined);
  }

  /**
   * The text of a `.svm.json` file.
   * @param trainingFile Where the source is on disk, if it was not given as a path.
   */
  saveModel(trainingFile?: string): Promise<Outcome<string>> {
    return this.call('saveModel', trainingFile);
  }

  exportModel(request: ExportRequest): Promise<Outcome<string>> {
    return this.call('exportModel', request);
  }

  /** The source's records with prediction and score columns, for a file system that is not Node's. */
  predictedFile(run?: Run): Promise<Outcome<Uint8Array>> {
    return this.call('predictedFile', undefined, run);
  }

  writePredictions(destination: Destination, run?: Run): Promise<Outcome<void>> {
    return this.call('writePredictions', destination, run);
  }

  dispose(): void {
    this.disposed = true;
    void this.thread?.dispose();
    this.thread = this.source = this.table = undefined;
  }

  private open(source: Source): void {
    if (this.disposed) return;
    this.source = source;
    if (this.thread?.alive) void this.thread.call('open', source);
  }

  private supersede(): AbortSignal {
    this.generation.abort();
    this.generation = new AbortController();
    return this.generation.signal;
  }

  private call<Job extends keyof DocumentJobs>(
    job: Job,
    input: Input<DocumentJobs[Job]>,
    { signal, onProgress, onPoint }: SearchRun = {},
    superseded?: AbortSignal,
  ): Promise<Outcome<Output<DocumentJobs[Job]>>> {
    if (this.disposed) return Promise.resolve(CANCELLED);
    if (!this.thread?.alive) {
      this.thread = this.workers.take();
      if (this.source) void this.thread.call('open', this.source);
    }
    return this.thread.call(job, input, {
      signals: [signal, superseded].filter((each) => each !== undefined),
      cleansUp: job === 'writePredictions',
      onEvent: (event) =>
        event.kind === 'point' ? onPoint?.(event.point) : onProgress?.(event.progress),
    });
  }
}
