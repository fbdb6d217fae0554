import { EventEmitter } from 'node:events';
import * as vscode from 'vscode';

/**
 * What the extension shows and starts. The API cannot read notifications or the status bar back,
 * so their calls are noted on the way to the real VS Code.
 */
export const seen = {
  messages: [],
  progressCount: 0,
  /** A token that a test puts in the place of a notification's Cancel. */
  cancelButton: undefined,
  /** Emits the name of a stage each time a worker reports on it. */
  stages: new EventEmitter(),
  statusItem: undefined,
  workers: new Set<import('node:worker_threads').Worker>(),
};

const { window } = vscode;

for (const kind of ['Information', 'Error']) {
  const show = window[`show${kind}Message`];
  window[`show${kind}Message`] = (text, ...offers) => {
    seen.messages.push({ kind, text, offers });
    return show(text, ...offers);
  };
}

const { withProgress, createStatusBarItem } = window;
Object.assign(window, {
  async withProgress(options, task) {
    seen.progressCount++;
    try {
      return await withProgress(options, (bar, token) => task(bar, seen.cancelButton ?? token));
    } finally {
      seen.progressCount--;
    }
  },
  createStatusBarItem: (...args) => (seen.statusItem = createStatusBarItem(...args)),
});

process.on('worker', (worker) => {
  seen.workers.add(worker);
  worker.on('message', ({ event }) => event?.progress && seen.stages.emit(event.progress.stage));
  worker.once('exit', () => seen.workers.delete(worker));
});

export const errors = () => seen.messages.filter(({ kind }) => kind === 'Error');
export const status = () => seen.statusItem?.text ?? '';
