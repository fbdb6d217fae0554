import type * as vscode from 'vscode';
import type { Choices } from '../../core/choices';
import type { Session } from '../../engine/session';
import type { DocumentState } from './document-state';

/** One trained file. Its actions return at once and never throw: what follows shows in `state`. */
export interface TrainedDocument {
  /** Follows a rename. */
  readonly uri: vscode.Uri;
  /** The file's name, for titles and messages. */
  readonly name: string;
  readonly state: DocumentState;
  readonly onDidChange: vscode.Event<void>;
  /** For questions about `state.fit` (plot, ROC, a row's explanation). Change it only by the actions. */
  readonly session: Session;
  /** The 0-based table row under the editor's cursor. */
  readonly cursorRow: number | undefined;
  readonly onDidMoveCursor: vscode.Event<void>;

  /** Refits; the newest change wins. A field set to `undefined` goes back to our guess. */
  change(change: Partial<Choices>): void;
  /** Finds the best C (and γ), streaming into `state.path`, then adopts it. */
  tune(): void;
  /** Fills `state.path` for the current choices, unless that is done or under way. */
  tracePath(): void;
  cancel(): void;
  retrain(): void;
  /** The 1-based line where a table row now starts; undefined if an edit removed it. */
  lineOf(row: number): number | undefined;
  /** Puts the editor's cursor on a 0-based table row. */
  revealRow(row: number): void;
}
