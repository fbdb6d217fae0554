import * as v from 'valibot';
import * as vscode from 'vscode';
import type { WorkerSupply } from '../../engine/worker-supply';
import { tabOf } from '../tabs';
import type { Registry } from './registry';
import type { RememberedChoices } from './remembered-choices';
import { TrainedDocument } from './trained-document';

const KEY = 'trained';
const VERSION = 1;
const storedSchema = v.object({ version: v.literal(VERSION), uris: v.array(v.string()) });

/** Records what is trained and how. After a reload, each file is refitted when it comes into view. */
export function registerRestore(
  storage: vscode.Memento,
  remembered: RememberedChoices,
  registry: Registry,
  workers: WorkerSupply,
): vscode.Disposable {
  const stored = v.safeParse(storedSchema, storage.get(KEY));
  let waiting = stored.success ? stored.output.uris.map((uri) => vscode.Uri.parse(uri)) : [];
  const recorded = new WeakSet<object>();

  function recordOpenFiles() {
    const fitted = registry.trained.filter(({ state }) => state.fit).map(({ uri }) => uri);
    void storage.update(KEY, { version: VERSION, uris: [...waiting, ...fitted].map(String) });
  }

  function restoreVisibleFiles() {
    const open = waiting.filter((uri) => tabOf(uri) && !registry.marked(uri));
    waiting = open.filter((uri) => !tabOf(uri)?.isActive);
    for (const uri of open.filter((uri) => !waiting.includes(uri))) {
      const choices = remembered.get(uri);
      if (choices) registry.add(new TrainedDocument(uri, workers, choices));
    }
  }

  restoreVisibleFiles();
  return vscode.Disposable.from(
    vscode.window.tabGroups.onDidChangeTabs(restoreVisibleFiles),
    registry.onDidChange((document) => {
      if (document.disposed) return recordOpenFiles();
      if (!(document instanceof TrainedDocument)) return;
      const { phase, choices } = document.state;
      if (phase !== 'current' || recorded.has(choices)) return;
      recorded.add(choices);
      remembered.set(document.uri, choices);
      recordOpenFiles();
    }),
  );
}
