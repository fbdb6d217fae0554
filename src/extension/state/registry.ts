import * as vscode from 'vscode';
import { uriInFront } from '../tabs';
import type { MarkedDocument } from './marked-document';
import { TrainedDocument } from './trained-document';

/** The files with marks, and which of them the panel and the status bar follow. */
export class Registry {
  /** By URI, the one that was last in front at the end. */
  private readonly documents = new Map<string, MarkedDocument>();
  private readonly added = new vscode.EventEmitter<MarkedDocument>();
  readonly onDidAdd = this.added.event;
  private readonly changed = new vscode.EventEmitter<MarkedDocument>();
  /** A document's state changed, it came to the front, or it was disposed. */
  readonly onDidChange = this.changed.event;
  private readonly activeChanged = new vscode.EventEmitter<void>();
  /** Fires when `active` becomes another document, or none. */
  readonly onDidChangeActive = this.activeChanged.event;
  /** The trained file that was last in front. It stays while the panel or another file has focus. */
  active: TrainedDocument | undefined;

  get all(): MarkedDocument[] {
    return [...this.documents.values()];
  }

  get trained(): TrainedDocument[] {
    return this.all.filter((document) => document instanceof TrainedDocument);
  }

  /** The file that the user is looking at, in its editor or through the panel. */
  get inFront(): MarkedDocument | undefined {
    const uri = uriInFront();
    return uri ? this.marked(uri) : this.active;
  }

  marked(uri: vscode.Uri): MarkedDocument | undefined {
    return this.documents.get(uri.toString());
  }

  get(uri: vscode.Uri): TrainedDocument | undefined {
    const document = this.marked(uri);
    return document instanceof TrainedDocument ? document : undefined;
  }

  /** Starts a document, in place of any other on the same file. */
  add(document: MarkedDocument): void {
    const replaced = this.marked(document.uri);
    document.onDidChange(() => this.changed.fire(document));
    this.bringToFront(document);
    replaced?.dispose();
    this.added.fire(document);
    document.retrain();
  }

  remove(document: MarkedDocument): void {
    if (this.marked(document.uri) !== document) return;
    this.documents.delete(document.uri.toString());
    this.findActive();
    document.dispose();
  }

  bringToFront(document: MarkedDocument): void {
    this.documents.delete(document.uri.toString());
    this.documents.set(document.uri.toString(), document);
    this.findActive();
    this.changed.fire(document);
  }

  dispose(): void {
    for (const emitter of [this.added, this.changed, this.activeChanged]) emitter.dispose();
    for (const document of this.all) document.dispose();
  }

  private findActive(): void {
    const active = this.trained.at(-1);
    if (active === this.active) return;
    this.active = active;
    this.activeChanged.fire();
  }
}
