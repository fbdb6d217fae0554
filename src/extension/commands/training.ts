import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import type { Choices } from '../../core/choices';
import { DEFAULT_CHOICES } from '../../core/choices';
import { parseChoices } from '../../core/choices-schema';
import type { WorkerSupply } from '../../engine/worker-supply';
import type { TableReport } from '../../protocol/results';
import { commandOffer, inform, valueOrComplain } from '../messages';
import { withoutIcons } from '../plain-text';
import type { Registry } from '../state/registry';
import type { RememberedChoices } from '../state/remembered-choices';
import { openDocument } from '../state/source';
import { TrainedDocument } from '../state/trained-document';
import { showFile, uriInFront } from '../tabs';

/** Opening a panel keeps the window busy for a while, so the marks get a frame to themselves. */
const MARKS_FIRST_MS = 80;

/** "Train SVM on this file", and the questions that lead back to it. */
export class Training {
  constructor(
    private readonly registry: Registry,
    private readonly remembered: RememberedChoices,
    private readonly workers: WorkerSupply,
    private readonly showPanel: () => void,
  ) {}

  /**
   * Settles when the marks are there, or the run has been refused or cancelled.
   * @param change Laid over the file's remembered choices.
   */
  async train(
    uri = uriInFront() ?? this.registry.active?.uri,
    change: Partial<Choices> = {},
  ): Promise<void> {
    if (!uri) {
      return inform(
        'Open a table to train on.',
        commandOffer('Open a sample', 'svmLens.openSample'),
      );
    }
    await showFile(uri);
    const existing = this.registry.get(uri);
    const earlier = existing?.state.choices ?? this.remembered.get(uri) ?? DEFAULT_CHOICES;
    const choices = valueOrComplain(parseChoices({ ...earlier, ...change }));
    if (!choices) return;
    const document = existing ?? new TrainedDocument(uri, this.workers, choices);
    if (existing) existing.retrain({ choices });
    else this.registry.add(document);
    await this.present(document);
  }

  async trainAfresh(uri = this.registry.active?.uri): Promise<void> {
    if (!uri) return;
    this.forget(uri);
    await this.train(uri);
  }

  async chooseLabel(uri: vscode.Uri): Promise<void> {
    const label = await vscode.window.showInputBox({
      title: 'Which column is the label?',
      placeHolder: 'Its name, or its number counted from 1',
    });
    if (label) await this.train(uri, { label, positive: undefined, threshold: undefined });
  }

  async chooseThreshold(uri: vscode.Uri, choices: Choices): Promise<void> {
    const threshold = await vscode.window.showInputBox({
      title: 'Split the label in two',
      prompt: 'Rows at or above this value are class 1',
      value: String(choices.threshold),
      validateInput: (text) =>
        text.trim() && Number.isFinite(Number(text)) ? undefined : 'Type a number, such as 12.5.',
    });
    if (threshold) await this.train(uri, { ...choices, threshold: Number(threshold) });
  }

  async reopenWithEncoding(uri: vscode.Uri): Promise<void> {
    await showFile(uri);
    const before = openDocument(uri)?.encoding;
    await vscode.commands.executeCommand('workbench.action.editor.changeEncoding');
    // A file that is marked already follows its new text as it follows any edit.
    if (openDocument(uri)?.encoding !== before && !this.registry.marked(uri)) await this.train(uri);
  }

  private async present(document: TrainedDocument): Promise<void> {
    // The panel opens early for a long fit, which it shows live, but not for a file that is refused.
    await document.until(
      ({ phase, lagging, progress }) =>
        phase !== 'working' || (lagging && progress?.trace !== undefined),
    );
    const { phase } = document.state;
    if (document.disposed || (phase !== 'working' && phase !== 'current')) return;
    await pause(MARKS_FIRST_MS);
    if (document.disposed) return;
    this.showPanel();

    await document.until(({ phase }) => phase !== 'working');
    const { table, fromDisk } = document.state;
    if (document.disposed || document.state.phase !== 'current' || !table) return;
    if (fromDisk) explainMissingMarks(document.uri);
    if (table.otherLabels.length === 0) return;
    const picked = await askForLabel(table);
    if (picked?.name !== undefined) {
      document.change({ label: picked.name });
      await document.upToDate();
    } else if (picked) {
      this.forget(document.uri);
      await vscode.commands.executeCommand('svmLens.predictThisFile', document.uri);
    }
  }

  private forget(uri: vscode.Uri): void {
    const document = this.registry.marked(uri);
    if (document) this.registry.remove(document);
    this.remembered.set(uri, undefined);
  }
}

export function explainMissingMarks(uri: vscode.Uri): void {
  inform(
    'The rows carry no marks, because VS Code hides files over 50 MiB from extensions. It was read as saved on disk.',
    commandOffer('Write predictions…', 'svmLens.writePredictions', uri),
  );
}

function askForLabel({ label, otherLabels, columns }: TableReport) {
  const candidates = [label.name, ...otherLabels].map((name, rank) => {
    const position = `column ${columns.findIndex((column) => column.name === name) + 1}`;
    const description = rank === 0 ? `${position} · best guess` : position;
    return { name, label: withoutIcons(name), description };
  });
  return vscode.window.showQuickPick<vscode.QuickPickItem & { name?: string }>(
    [
      ...candidates,
      { label: '', kind: vscode.QuickPickItemKind.Separator },
      { label: 'None: predict this file with a model…' },
    ],
    { title: 'Which column is the label?', ignoreFocusOut: true },
  );
}
