import * as vscode from 'vscode';
import type { Notice, Outcome } from '../../core/outcome';
import { CANCELLED } from '../../engine/calls';
import type { Run } from '../../engine/session';
import { Session } from '../../engine/session';
import type { WorkerSupply } from '../../engine/worker-supply';
import type { Source } from '../../protocol/jobs';
import type { Progress } from '../../protocol/results';
import { attempt } from '../messages';
import { setting } from '../settings';
import { fileName, showFile } from '../tabs';
import type { MarkedRows, RunState } from './document-state';
import type { TextChange } from './line-shifts';
import { LineShifts } from './line-shifts';
import { RunQueue } from './run-queue';
import { findSource, sourceOf, watchFile } from './source';

const TYPING_PAUSE_MS = 100;
/** Marks that turned grey for every brief refit would flicker. */
const LAG_MS = 400;
/** Each report repaints three views. In a busy window, Cancel would queue behind them. */
const PROGRESS_MS = 250;

/**
 * A file whose rows carry predictions, kept in step with its text. Actions return at once and
 * never throw: what follows shows in `state`.
 */
export abstract class MarkedDocument<State extends RunState = RunState> {
  /** For questions about the result on show. Replace its model only through the actions. */
  readonly session: Session;
  readonly name: string;
  /** The edits since the text of the result on show. */
  shifts = new LineShifts();
  disposed = false;

  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changed.event;
  private readonly refused = new vscode.EventEmitter<Notice>();
  /** A run that the user asked for failed. One that an edit started fails quietly. */
  readonly onDidRefuse = this.refused.event;

  private readonly runs = new RunQueue((signal) => this.run(signal));
  /** The edits since the text that the session holds, which may be newer than that on show. */
  private sentShifts = this.shifts;
  private mustRead = true;
  private asked = false;
  private readingRunMs = 0;
  private lastRunMs = 0;
  private progressShownAt = -Infinity;
  private lagTimer: NodeJS.Timeout | undefined;
  private watcher: vscode.Disposable | undefined;

  constructor(
    readonly uri: vscode.Uri,
    protected readonly workers: WorkerSupply,
    public state: State,
  ) {
    this.session = new Session(workers);
    this.name = fileName(uri);
  }

  abstract get rows(): MarkedRows | undefined;

  /** The same work on a renamed file. */
  abstract renamed(uri: vscode.Uri): MarkedDocument;

  /** Computes the result, from `source` if it is new, and gives the state that shows it. */
  protected abstract compute(
    source: Source | undefined,
    run: Run,
  ): Promise<Outcome<Partial<State>>>;

  get looksStale(): boolean {
    const { phase, lagging } = this.state;
    return phase === 'working' ? lagging : phase !== 'current';
  }

  /** At work, but not yet for long enough to show it. */
  get isBrieflyWorking(): boolean {
    return this.state.phase === 'working' && !this.state.lagging;
  }

  retrain(change?: Partial<State>): void {
    this.mustRead = true;
    this.request(change);
  }

  cancel(): void {
    this.runs.cancel();
    if (this.state.phase === 'working') this.enter({ phase: 'cancelled' });
  }

  edited(changes: readonly TextChange[]): void {
    for (const shifts of new Set([this.shifts, this.sentShifts])) shifts.record(changes);
    this.mustRead = true;
    this.runs.cancel();
    const quick = Math.max(this.readingRunMs, this.lastRunMs) < 1000 * setting('liveRefitSeconds');
    const awaited = this.asked && this.state.phase === 'working';
    const refits = awaited || (quick && !this.state.fromDisk);
    if (refits) this.runs.request(TYPING_PAUSE_MS);
    this.enter({ phase: refits ? 'working' : 'stale' });
  }

  /** Retrains if need be. False if that came to nothing, and the user has seen why. */
  async upToDate(): Promise<boolean> {
    if (this.state.phase === 'working') this.asked = true;
    else if (this.state.phase !== 'current') this.request();
    return (await this.until(({ phase }) => phase !== 'working')) && this.state.phase === 'current';
  }

  /** False if the file is closed first. */
  until(condition: (state: State) => boolean): Promise<boolean> {
    return new Promise((resolve) => {
      const check = () => {
        if (!this.disposed && !condition(this.state)) return;
        listener.dispose();
        resolve(!this.disposed);
      };
      const listener = this.onDidChange(check);
      check();
    });
  }

  /** The 1-based line where a table row now starts; undefined if an edit removed it. */
  lineOf(row: number): number | undefined {
    const line = this.rows?.lines[row];
    return line === undefined ? undefined : this.shifts.current(line);
  }

  /** The 0-based table row that a 1-based line now belongs to. */
  rowAt(line: number): number | undefined {
    const { rows } = this;
    const original = this.shifts.original(line);
    if (!rows || original === undefined) return undefined;
    let [low, high] = [0, rows.rowCount];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (rows.lastLines[middle] < original) low = middle + 1;
      else high = middle;
    }
    return low < rows.rowCount && rows.lines[low] <= original ? low : undefined;
  }

  revealRow(row: number): void {
    const line = this.lineOf(row);
    if (line !== undefined) void showFile(this.uri, new vscode.Range(line - 1, 0, line - 1, 0));
  }

  dispose(): void {
    this.disposed = true;
    this.runs.cancel();
    clearTimeout(this.lagTimer);
    this.watcher?.dispose();
    this.session.dispose();
    this.changed.fire();
    this.changed.dispose();
    this.refused.dispose();
  }

  protected update(change: Partial<State> | Partial<RunState>): void {
    if (this.disposed) return;
    this.state = { ...this.state, ...change };
    this.changed.fire();
  }

  protected showProgress(progress: Progress): void {
    const now = performance.now();
    const sameStage = progress.stage === this.state.progress?.stage;
    if (sameStage && now - this.progressShownAt < PROGRESS_MS) return;
    this.progressShownAt = now;
    this.update({ progress });
  }

  protected request(change?: Partial<State>): void {
    if (this.disposed) return;
    this.asked = true;
    this.runs.request();
    this.enter({ ...change, phase: 'working' });
  }

  private enter(change: Partial<RunState>): void {
    const lagging = change.lagging ?? this.looksStale;
    if (change.phase !== 'working' || change.lagging === false) {
      clearTimeout(this.lagTimer);
      this.lagTimer = undefined;
    }
    if (change.phase === 'working') {
      this.lagTimer ??= setTimeout(() => this.update({ lagging: true }), LAG_MS);
    } else {
      this.asked = false;
    }
    this.update({ progress: undefined, problem: undefined, ...change, lagging });
  }

  private async run(signal: AbortSignal): Promise<void> {
    const outcome = await this.readAndCompute(signal);
    if (this.disposed) return;
    const overtaken = signal.aborted || this.runs.waiting;
    if (outcome.ok) {
      // Even when overtaken: the session now answers for this result.
      this.shifts = this.sentShifts;
      const phase = overtaken ? this.state.phase : 'current';
      this.enter({ ...outcome.value, phase, lagging: false });
    } else if (!overtaken) {
      const { asked } = this;
      this.enter({ phase: 'failed', problem: outcome.problem });
      if (asked) this.refused.fire(outcome.problem);
    }
  }

  private async readAndCompute(signal: AbortSignal): Promise<Outcome<Partial<State>>> {
    let source: Source | undefined;
    if (this.mustRead) {
      const found = await attempt(`read ${this.name}`, () => findSource(this.uri));
      if (!found.ok) return found;
      if (signal.aborted) return CANCELLED;
      source = this.snapshot(found.value);
    }
    const started = performance.now();
    const outcome = await this.compute(source, {
      signal,
      onProgress: (progress) => {
        // Showing the progress of a brief run would slow it down.
        if (this.state.lagging) this.showProgress(progress);
        else this.state = { ...this.state, progress };
      },
    });
    // A run that was cut short would have taken at least this long.
    this.lastRunMs = Math.max(performance.now() - started, outcome.ok ? 0 : this.lastRunMs);
    if (outcome.ok && source) this.readingRunMs = this.lastRunMs;
    return outcome;
  }

  /** In one turn of the event loop, so that no edit falls between the text and its shifts. */
  private snapshot(found: vscode.TextDocument | Source): Source {
    this.mustRead = false;
    this.sentShifts = new LineShifts();
    const fromDisk = !('getText' in found);
    if (fromDisk) this.watcher ??= watchFile(this.uri, () => this.edited([]));
    this.update({ fromDisk });
    return fromDisk ? found : sourceOf(found);
  }
}
