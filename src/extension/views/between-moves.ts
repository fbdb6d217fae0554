import * as vscode from 'vscode';
import type { MarkedDocument } from '../state/marked-document';
import type { Registry } from '../state/registry';
import { TrainedDocument } from '../state/trained-document';

const QUIET_MS = 200;

/**
 * Hears of every change, but holds it back while a control in the panel is being moved. The window
 * has one thread, and the marks and the chart must not queue behind lesser views.
 */
export function onChangeBetweenMoves(
  registry: Registry,
  listener: (document: MarkedDocument) => void,
): vscode.Disposable {
  const timers = new Map<MarkedDocument, NodeJS.Timeout>();
  const pass = (document: MarkedDocument) => {
    clearTimeout(timers.get(document));
    timers.delete(document);
    const movedAt = document instanceof TrainedDocument ? document.movedAt : -Infinity;
    const wait = movedAt + QUIET_MS - performance.now();
    if (wait > 0 && !document.disposed) timers.set(document, setTimeout(pass, wait, document));
    else listener(document);
  };
  return vscode.Disposable.from(registry.onDidChange(pass), {
    dispose: () => timers.forEach(clearTimeout),
  });
}
