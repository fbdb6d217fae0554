import * as vscode from 'vscode';
import { attempt, valueOrComplain } from '../messages';

const SAMPLES = [
  { name: 'outlier', label: 'Two clouds and an outlier', detail: 'Drag C to flip the outlier.' },
  { name: 'ring', label: 'A ring', detail: 'No line separates it: try the Gaussian kernel.' },
  {
    name: 'customers',
    label: 'Customers',
    detail: 'A mixed table with blank and wrong labels to fill and fix.',
  },
];

type Folders = Pick<vscode.ExtensionContext, 'extensionUri' | 'globalStorageUri'>;

/** Trains on a copy of a sample, so that edits never reach the original. */
export async function openSample(folders: Folders, name?: string): Promise<void> {
  const sample =
    SAMPLES.find((sample) => sample.name === name) ??
    (await vscode.window.showQuickPick(SAMPLES, { title: 'Open a sample (generated data)' }));
  if (!sample) return;
  const copy = valueOrComplain(
    await attempt('copy the sample', () => copyOf(sample.name, folders)),
  );
  if (!copy) return;
  // Ticks this sample's step of the walkthrough.
  void vscode.commands.executeCommand('setContext', 'svmLens.sample', sample.name);
  await vscode.commands.executeCommand('svmLens.forgetChoices', copy);
}

/** An earlier copy is used again, unless it was edited: those edits are the user's. */
async function copyOf(name: string, folders: Folders): Promise<vscode.Uri> {
  const { fs } = vscode.workspace;
  const storage = vscode.Uri.file(folders.globalStorageUri.fsPath);
  const original = await fs.readFile(
    vscode.Uri.joinPath(folders.extensionUri, 'media', 'samples', `${name}.csv`),
  );
  for (let number = 1; ; number++) {
    const copy = vscode.Uri.joinPath(storage, `${name}${number > 1 ? `-${number}` : ''}.csv`);
    const earlier = await attempt('read the copy', () => fs.readFile(copy));
    if (!earlier.ok) await fs.writeFile(copy, original);
    if (!earlier.ok || Buffer.compare(earlier.value, original) === 0) return copy;
  }
}
