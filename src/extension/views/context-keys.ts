import * as vscode from 'vscode';
import type { Registry } from '../state/registry';
import { TrainedDocument } from '../state/trained-document';
import { uriInFront } from '../tabs';
import { onChangeBetweenMoves } from './between-moves';
import { isBusy } from './progress';

/** Keeps the keys that the manifest's `when` clauses read. */
export function registerContextKeys(registry: Registry): vscode.Disposable {
  const published = new Map<string, boolean>();

  function refresh() {
    const { inFront, active } = registry;
    const subject = inFront ?? active;
    const editable = inFront instanceof TrainedDocument && !inFront.state.fromDisk;
    const { table, suspects = [] } = editable ? inFront.state : {};
    const keys = {
      trained: active?.state.fit !== undefined,
      marked: uriInFront() !== undefined && inFront?.rows !== undefined,
      working: subject !== undefined && isBusy(subject),
      validating: subject instanceof TrainedDocument && subject.state.validating,
      hasSuspects: suspects.length > 0,
      hasBlanks: table !== undefined && table.labelledRowCount < table.rowCount,
    };
    for (const [key, value] of Object.entries(keys)) {
      if (published.get(key) === value) continue;
      published.set(key, value);
      void vscode.commands.executeCommand('setContext', `svmLens.${key}`, value);
    }
  }

  return vscode.Disposable.from(
    onChangeBetweenMoves(registry, refresh),
    vscode.window.tabGroups.onDidChangeTabs(refresh),
    vscode.window.tabGroups.onDidChangeTabGroups(refresh),
  );
}
