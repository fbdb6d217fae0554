import * as vscode from 'vscode';
import type { TrainedDocument } from './trained-document';

/** The trained files, and which of them the panel and the status bar follow. */
export class Registry {
  private readonly documents = new Set<TrainedDocument>();
  private readonly activeChanged = new vscode.EventEmitter<void>();
  /** Fires when `active` becomes another document, or none. */
  readonly onDidChangeActive = this.activeChanged.event;
  /** The trained file that was last in front. It stays while the panel or an untrained file has focus. */
  active: TrainedDocument | undefined;

  get(uri: vscode.Uri): TrainedDocument | undefined {
    return [...this.documents].find((document) => document.uri.toString() === uri.toString());
  }

  activate(document: TrainedDocument): void {
    this.documents.add(document);
    this.active = document;
    this.activeChanged.fire();
  }
}
