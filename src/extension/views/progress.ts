import * as vscode from 'vscode';
import type { Progress } from '../../protocol/results';
import { withoutLinks } from '../plain-text';
import type { MarkedDocument } from '../state/marked-document';
import type { Registry } from '../state/registry';
import { TrainedDocument } from '../state/trained-document';

const STAGES: Record<Progress['stage'], string> = {
  reading: 'reading',
  fitting: 'fitting',
  predicting: 'predicting',
  validating: 'validating',
  tuning: 'finding the best C',
  writing: 'writing',
};

export function isBusy(document: MarkedDocument): boolean {
  const tuning = document instanceof TrainedDocument && document.state.tuning;
  return tuning || document.state.phase === 'working';
}

export function describeProgress(progress: Progress | undefined): string {
  if (!progress) return 'working';
  const { stage, fraction, secondsLeft } = progress;
  const done = fraction === undefined ? '' : ` ${Math.floor(100 * fraction)}%`;
  if (secondsLeft === undefined || secondsLeft < 2) return STAGES[stage] + done;
  const left =
    secondsLeft < 90 ? `${Math.round(secondsLeft)} s` : `${Math.round(secondsLeft / 60)} min`;
  return `${STAGES[stage]}${done}, about ${left} left`;
}

/** Shorter work shows in the status bar alone. */
const QUIET_MS = 1000;

/** A notification with Cancel for long work. It follows the state, so it cannot outlive the work. */
export function registerProgress(registry: Registry): vscode.Disposable {
  const watched = new Map<MarkedDocument, { result: unknown; timer: NodeJS.Timeout }>();
  const shown = new WeakSet<MarkedDocument>();

  async function show(document: MarkedDocument) {
    shown.add(document);
    const title = withoutLinks(`SVM Lens on ${document.name}`);
    const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
    await vscode.window.withProgress(options, (notification, token) => {
      token.onCancellationRequested(() => document.cancel());
      return document.until(({ progress }) => {
        notification.report({ message: describeProgress(progress) });
        return !isBusy(document);
      });
    });
    shown.delete(document);
  }

  return registry.onDidChange((document) => {
    const result = document.rows?.predictions;
    const busy = isBusy(document) && !document.disposed;
    // Each result starts the wait again: a long drag of quick fits is not long work.
    if (busy && watched.has(document) && watched.get(document)?.result === result) return;
    clearTimeout(watched.get(document)?.timer);
    watched.delete(document);
    if (!busy) return;
    const timer = setTimeout(() => shown.has(document) || void show(document), QUIET_MS);
    watched.set(document, { result, timer });
  });
}
