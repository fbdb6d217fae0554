import type * as vscode from 'vscode';
import type { Outcome } from '../../core/outcome';
import { accept } from '../../core/outcome';
import type { Run } from '../../engine/session';
import type { WorkerSupply } from '../../engine/worker-supply';
import type { Source } from '../../protocol/jobs';
import type { PredictionReport } from '../../protocol/results';
import type { RunState } from './document-state';
import { MarkedDocument } from './marked-document';

/** A model as it was when it was chosen: later fits of its training file do not reach it. */
export interface ChosenModel {
  readonly name: string;
  readonly savedText: string;
}

interface PredictedState extends RunState {
  readonly report?: PredictionReport;
}

/** A file under a model that was trained elsewhere. */
export class PredictedDocument extends MarkedDocument<PredictedState> {
  private source!: Source;

  constructor(
    uri: vscode.Uri,
    workers: WorkerSupply,
    readonly model: ChosenModel,
  ) {
    super(uri, workers, { phase: 'working', lagging: false, fromDisk: false });
  }

  get rows(): PredictionReport | undefined {
    return this.state.report;
  }

  renamed(uri: vscode.Uri): PredictedDocument {
    return new PredictedDocument(uri, this.workers, this.model);
  }

  protected async compute(
    source: Source | undefined,
    run: Run,
  ): Promise<Outcome<Partial<PredictedState>>> {
    this.source = source ?? this.source;
    const outcome = await this.session.predict(this.source, this.model.savedText, run);
    return outcome.ok ? accept({ report: outcome.value }) : outcome;
  }
}
