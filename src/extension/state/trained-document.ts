import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import type { Choices } from '../../core/choices';
import type { PathPoint, Remedy } from '../../core/evaluation/results';
import type { Outcome } from '../../core/outcome';
import { accept } from '../../core/outcome';
import type { Run } from '../../engine/session';
import type { WorkerSupply } from '../../engine/worker-supply';
import type { Source } from '../../protocol/jobs';
import { valueOrComplain } from '../messages';
import { setting } from '../settings';
import { assess } from './assess';
import type { DocumentState, MarkedRows } from './document-state';
import { MarkedDocument } from './marked-document';

/** A file and the model that is trained on it. */
export class TrainedDocument extends MarkedDocument<DocumentState> {
  private readonly cursorMoved = new vscode.EventEmitter<void>();
  readonly onDidMoveCursor = this.cursorMoved.event;
  /** When a control in the panel last changed a choice, by `performance.now()`. */
  movedAt = -Infinity;
  private cursorLine: number | undefined;
  private assessment = new AbortController();
  private search: AbortController | undefined;
  private pathIsSettled = false;
  /** The last search's winner. Its curve stays on show when it is adopted. */
  private winner: Choices | undefined;

  constructor(uri: vscode.Uri, workers: WorkerSupply, choices: Choices) {
    const flags = { lagging: false, fromDisk: false, validating: false, tuning: false };
    const lists = { suspects: [], findings: [], path: [] };
    super(uri, workers, {
      phase: 'working',
      choices: { ...choices },
      tuned: false,
      ...flags,
      ...lists,
    });
  }

  get rows(): MarkedRows | undefined {
    const { table, fit } = this.state;
    return table && fit && { ...table, predictions: fit.predictions };
  }

  /** The 0-based table row under the editor's cursor. */
  get cursorRow(): number | undefined {
    return this.cursorLine === undefined ? undefined : this.rowAt(this.cursorLine);
  }

  moveCursor(line: number): void {
    if (line === this.cursorLine) return;
    this.cursorLine = line;
    this.cursorMoved.fire();
  }

  renamed(uri: vscode.Uri): TrainedDocument {
    return new TrainedDocument(uri, this.workers, this.state.choices);
  }

  /** Refits; the newest change wins. A field set to `undefined` goes back to our guess. */
  change(change: Partial<Choices>): void {
    this.request({ choices: { ...this.state.choices, ...change } });
  }

  applyRemedy(remedy: Remedy): void {
    this.change(remedy.change);
    if (remedy.tune) this.tune();
  }

  /** Finds the best C (and γ), streaming into `state.path`, then adopts it. */
  tune(): void {
    void this.findBest();
  }

  /** Fills `state.path` for the current choices, unless that is done or under way. */
  tracePath(): void {
    if (this.pathIsSettled || this.search || this.state.phase !== 'current') return;
    void this.runSearch('path');
  }

  override cancel(): void {
    this.assessment.abort();
    if (this.search) this.pathIsSettled = true;
    this.search?.abort();
    super.cancel();
  }

  override dispose(): void {
    super.dispose();
    this.assessment.abort();
    this.cursorMoved.dispose();
  }

  protected async compute(
    source: Source | undefined,
    run: Run,
  ): Promise<Outcome<Partial<DocumentState>>> {
    const { choices } = this.state;
    this.assessment.abort();
    const outcome = await (source
      ? this.session.train(source, choices, run)
      : this.session.refit(choices, run));
    if (!outcome.ok) return outcome;

    const { table, fit } = outcome.value;
    const sameTable = table === this.state.table;
    const tuned = sameTable && isDeepStrictEqual(choices, this.winner);
    const keepsPath = tuned || (sameTable && differOnlyInC(fit.choices, this.state.fit?.choices));
    if (!tuned) this.winner = undefined;
    this.pathIsSettled &&= keepsPath;

    this.assessment = new AbortController();
    // Each suspect's cell would have to be read from disk again, and could not be edited.
    const suspectCount = this.state.fromDisk ? 0 : setting('maxSuspects');
    void assess(this.session, outcome.value, suspectCount, this.assessment.signal, (change) => {
      if (this.state.fit === fit) this.update(change);
    }).then(() => this.disposed || this.workers.keepSpare());
    return accept({
      table,
      fit,
      tuned,
      path: keepsPath ? this.state.path : [],
      validating: choices.folds > 0,
      validation: undefined,
      validationProblem: undefined,
      suspects: [],
      findings: [],
    });
  }

  private async findBest(): Promise<void> {
    if (!(await this.upToDate()) || this.state.tuning) return;
    const { choices } = this.state;
    const best = valueOrComplain(await this.runSearch('tune'));
    if (!best || this.state.choices !== choices) return;
    this.winner = { ...choices, C: best.C, gamma: best.gamma ?? choices.gamma };
    const path = this.state.path.filter((point) => point.gamma === best.gamma);
    this.request({ choices: this.winner, path });
  }

  private async runSearch(kind: 'tune' | 'path') {
    this.search?.abort();
    const search = (this.search = new AbortController());
    const tuning = kind === 'tune';
    if (tuning) this.update({ tuning, path: [] });
    const outcome = await this.session[kind]({
      signal: search.signal,
      onProgress: (progress) => tuning && this.showProgress(progress),
      onPoint: (point) => this.update({ path: withPoint(this.state.path, point) }),
    });
    if (this.search !== search) return outcome;
    this.search = undefined;
    this.pathIsSettled ||= outcome.ok || outcome.problem.code !== 'cancelled';
    if (tuning) this.update({ tuning: false, progress: undefined });
    return outcome;
  }
}

export function differOnlyInC(choices: Choices, earlier: Choices | undefined): boolean {
  return isDeepStrictEqual(choices, { ...earlier, C: choices.C });
}

/** A path that a refit interrupted is traced again from its start. */
function withPoint(path: readonly PathPoint[], point: PathPoint): PathPoint[] {
  return [...path.filter(({ C, gamma }) => C !== point.C || gamma !== point.gamma), point];
}
