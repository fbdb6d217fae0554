import * as vscode from 'vscode';
import { toChoices } from '../../protocol/panel-change';
import type { ChoiceChange } from '../../protocol/panel-messages';
import type { CellRows, PanelState, ToPanel, View, Viewport } from '../../protocol/panel-state';
import type { TableReport } from '../../protocol/results';
import { valueOrComplain } from '../messages';
import type { DocumentState } from '../state/document-state';
import type { TrainedDocument } from '../state/trained-document';
import { oneAtATime } from './one-at-a-time';
import { changedParts, fileOf, statusOf } from './panel-parts';
import { cellRows, rowText } from './row-texts';

/** Each message makes the panel paint. So news of a brief refit waits, this long at most, for its plot. */
const HOLD_MS = 400;

/** Keeps a visible panel up to date with one trained file. */
export class Feed {
  private readonly subscriptions: vscode.Disposable;
  private readonly stopped = new AbortController();
  private seen: DocumentState | undefined;
  private held: Partial<PanelState> = {};
  private holdTimer: NodeJS.Timeout | undefined;
  private changeCount = 0;
  private viewport: Viewport | undefined;
  /** Ids count within one table: a worker that is restarted counts from 1 again. */
  private heldLayout: { readonly table: TableReport; readonly id: number } | undefined;
  private hoveredRow = 0;
  private cell: Omit<CellRows, 'rows'> | undefined;

  constructor(
    readonly document: TrainedDocument,
    public view: View,
    private readonly send: (message: ToPanel) => void,
  ) {
    const unfitted = { table: null, fit: null, heldOut: null, findings: [], path: [] };
    const unplotted = { layout: null, plot: null, roc: null, logisticAccuracy: null };
    const unpicked = { cursorRow: null, hovered: null, cell: null };
    const known = { file: fileOf(document), status: statusOf(document), wanted: this.wanted, view };
    const state = { ...unfitted, ...unplotted, ...unpicked, ...known };
    send({ type: 'show', state: { ...state, ...changedParts(document, undefined) } });
    this.subscriptions = vscode.Disposable.from(
      document.onDidChange(() => this.refresh()),
      document.onDidMoveCursor(() => this.update({ cursorRow: document.cursorRow ?? null })),
    );
    this.askAgain(undefined);
  }

  change(change: ChoiceChange): void {
    this.changeCount++;
    this.document.movedAt = performance.now();
    this.document.change(toChoices(change));
  }

  setView(view: View): void {
    this.view = view;
    this.update({ view });
    this.askPlot();
    this.askRoc();
    this.askLogistic();
  }

  zoom(viewport: Viewport | undefined): void {
    if (viewport === this.viewport) return;
    this.viewport = viewport;
    this.askPlot();
  }

  describeRow(row: number): void {
    this.hoveredRow = row;
    this.askRow();
  }

  listCell(label: number, prediction: number): void {
    this.cell = { label, prediction };
    this.update({ cell: cellRows(this.document, this.cell) });
  }

  dispose(): void {
    this.stopped.abort();
    this.subscriptions.dispose();
  }

  private get wanted(): PanelState['wanted'] {
    return { choices: this.document.state.choices, changeCount: this.changeCount };
  }

  private update(news: Partial<PanelState>): void {
    const parts = { ...this.held, ...news };
    clearTimeout(this.holdTimer);
    this.held = {};
    this.holdTimer = undefined;
    if (!this.stopped.signal.aborted) this.send({ type: 'update', parts });
  }

  private hold(parts: Partial<PanelState>): void {
    this.held = { ...this.held, ...parts };
    this.holdTimer ??= setTimeout(() => this.update({}), HOLD_MS);
  }

  private refresh(): void {
    const parts = changedParts(this.document, this.seen);
    if (this.document.state.choices !== this.seen?.choices) parts.wanted = this.wanted;
    if (parts.heldOut === null) this.cell = undefined;
    if (parts.heldOut && this.cell) parts.cell = cellRows(this.document, this.cell);
    if (this.document.isBrieflyWorking || parts.fit || this.held.fit) this.hold(parts);
    else this.update(parts);
    this.askAgain(this.seen);
  }

  private askAgain(before: DocumentState | undefined): void {
    const now = (this.seen = this.document.state);
    if (now.fit !== before?.fit) this.askPlot();
    if (now.validation !== before?.validation) {
      this.askRoc();
      this.askLogistic();
    }
  }

  private readonly askPlot = oneAtATime(async () => {
    const { document, view, viewport } = this;
    const { table, fit } = document.state;
    if (!table || !fit || this.stopped.signal.aborted) return;
    const heldLayout = this.heldLayout?.table === table ? this.heldLayout.id : undefined;
    const logistic = view.logistic && fit.choices.loss === 'hinge';
    const outcome = await document.session.plot({ ...view, logistic, viewport, heldLayout });
    if (document.state.table !== table) return;
    // A fit that fails says so itself.
    if (!outcome.ok) return void (document.state.phase === 'current' && valueOrComplain(outcome));
    const { layout, ...plot } = outcome.value;
    if (layout) this.heldLayout = { table, id: layout.id };
    this.update({ plot, cursorRow: document.cursorRow ?? null, ...(layout && { layout }) });
  });

  private readonly askRoc = oneAtATime(async () => {
    const { validation } = this.document.state;
    if (!validation) return;
    const { pair } = this.view;
    const isKnown = pair && pair[1] < validation.confusion.length;
    const outcome = await this.document.session.roc(isKnown ? pair : [0, 1]);
    if (validation !== this.document.state.validation) return;
    this.update({ roc: outcome.ok ? outcome.value : null });
  });

  private compared: DocumentState['validation'];
  private readonly askLogistic = oneAtATime(async () => {
    const { validation, fit } = this.document.state;
    const isWanted = this.view.logistic && fit?.choices.loss === 'hinge';
    if (!validation || !isWanted || validation === this.compared) return;
    const logistic = { kernel: 'linear', loss: 'logistic' } as const;
    const outcome = await this.document.session.validate(this.stopped, logistic);
    if (!outcome.ok || validation !== this.document.state.validation) return;
    this.compared = validation;
    this.update({ logisticAccuracy: outcome.value.accuracy });
  });

  private readonly askRow = oneAtATime(async () => {
    const { document, hoveredRow: row } = this;
    const { table, fit } = document.state;
    if (!table || !fit || row >= table.rowCount) return;
    const details = { ...rowText(document, row), score: fit.predictions.scores[row] };
    // The worker may be deep in a fit, and the row should show meanwhile.
    if (document.state.phase === 'working') this.update({ hovered: details });
    const outcome = await document.session.explain(row);
    if (fit !== document.state.fit) return;
    this.update({ hovered: { ...details, explanation: outcome.ok ? outcome.value : undefined } });
  });
}
