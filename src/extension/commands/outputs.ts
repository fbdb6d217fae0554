import { isUtf8 } from 'node:buffer';
import * as vscode from 'vscode';
import type { Outcome } from '../../core/outcome';
import type { Run } from '../../engine/session';
import { checkDestination, writeFile } from '../../engine/write-file';
import type { ExportRequest } from '../../protocol/jobs';
import { attempt, commandOffer, complain, inform, valueOrComplain } from '../messages';
import { withoutLinks } from '../plain-text';
import type { MarkedDocument } from '../state/marked-document';
import { openDocument } from '../state/source';
import type { TrainedDocument } from '../state/trained-document';
import { fileName, sameUri, showFile } from '../tabs';
import { describeProgress } from '../views/progress';

export const MODEL_FILTER = { 'SVM Lens model': ['json'] };

const EXPORTS = [
  { label: 'Python', detail: 'A scikit-learn script that retrains this model', format: 'python' },
  { label: 'SQL', detail: 'A query that scores a table in PostgreSQL or DuckDB', format: 'sql' },
  { label: 'Spark SQL', detail: 'The same query for Spark', format: 'sql', dialect: 'spark' },
] satisfies (vscode.QuickPickItem & ExportRequest)[];

export function folderOf(uri: vscode.Uri): vscode.Uri | undefined {
  return uri.scheme === 'untitled'
    ? vscode.workspace.workspaceFolders?.[0]?.uri
    : vscode.Uri.joinPath(uri, '..');
}

export async function writePredictions(document: MarkedDocument, to?: vscode.Uri): Promise<void> {
  if (await lostCharacters(document.uri)) {
    return complain(
      `${document.name} has characters that could not be decoded, so its records cannot be copied unchanged.`,
      commandOffer('Reopen with another encoding', 'svmLens.reopenWithEncoding', document.uri),
    );
  }
  const extension = /\.[^.]+$/.exec(document.name)?.[0] ?? '.csv';
  const target = await chooseTarget(document, to, `.predictions${extension}`, {
    title: 'Write predictions',
  });
  if (!target || !(await document.upToDate())) return;
  const title = withoutLinks(`SVM Lens on ${fileName(target)}`);
  const options = { title, location: vscode.ProgressLocation.Notification, cancellable: true };
  const outcome = await vscode.window.withProgress(options, async (notification, token) => {
    const controller = new AbortController();
    token.onCancellationRequested(() => controller.abort());
    const run: Run = {
      signal: controller.signal,
      onProgress: (progress) => notification.report({ message: describeProgress(progress) }),
    };
    if (target.scheme === 'file') {
      return document.session.writePredictions({ path: target.fsPath, overwrite: true }, run);
    }
    const bytes = await document.session.predictedFile(run);
    return bytes.ok ? write(target, bytes.value) : bytes;
  });
  announce(outcome, target);
}

export async function saveModel(document: TrainedDocument, to?: vscode.Uri): Promise<void> {
  const target = await chooseTarget(document, to, '.svm.json', {
    title: 'Save the model',
    filters: MODEL_FILTER,
  });
  if (!target || !(await document.upToDate())) return;
  const text = valueOrComplain(await document.session.saveModel(pathOf(document)));
  if (text) announce(await write(target, Buffer.from(text)), target);
}

export async function saveImage(document: TrainedDocument, chart: string, png: Uint8Array) {
  const target = await chooseTarget(document, undefined, `.${chart}.png`, {
    title: 'Save the chart',
    filters: { 'PNG image': ['png'] },
  });
  if (target) announce(await write(target, png), target);
}

/** Opens the code as a new document, to be read before it is saved or pasted anywhere. */
export async function exportModel(document: TrainedDocument, format?: unknown): Promise<void> {
  const chosen =
    EXPORTS.find((item) => item.format === format) ??
    (await vscode.window.showQuickPick(EXPORTS, { title: `Export the model of ${document.name}` }));
  if (!chosen || !(await document.upToDate())) return;
  const request = { ...chosen, trainingFile: pathOf(document) };
  const content = valueOrComplain(await document.session.exportModel(request));
  if (content === undefined) return;
  const language = chosen.format;
  await showFile((await vscode.workspace.openTextDocument({ content, language })).uri);
}

/** The save dialog asks before a file is replaced. */
async function chooseTarget(
  document: MarkedDocument,
  named: vscode.Uri | undefined,
  suffix: string,
  options: vscode.SaveDialogOptions,
): Promise<vscode.Uri | undefined> {
  const folder = folderOf(document.uri);
  const name = document.name.replace(/\.[^.]+$/, '') + suffix;
  const defaultUri = folder && vscode.Uri.joinPath(folder, name);
  const target = named ?? (await vscode.window.showSaveDialog({ ...options, defaultUri }));
  if (!target) return undefined;
  if (await isSameFile(target, document.uri)) {
    complain(`Choose a new file: this would replace ${document.name} itself.`);
    return undefined;
  }
  return target;
}

/** On disk, a link or another case of the name is the same file too. */
async function isSameFile(target: vscode.Uri, input: vscode.Uri): Promise<boolean> {
  if (target.scheme !== 'file' || input.scheme !== 'file') return sameUri(target, input);
  const refusal = await checkDestination({ path: target.fsPath, overwrite: true }, [input.fsPath]);
  return refusal?.problem.code === 'same-file';
}

/** VS Code shows U+FFFD for bytes that it cannot decode, but a file may also hold that character. */
async function lostCharacters(uri: vscode.Uri): Promise<boolean> {
  const open = openDocument(uri);
  if (open?.encoding !== 'utf8' || !open.getText().includes('\ufffd')) return false;
  const bytes = await attempt('read the file', () => vscode.workspace.fs.readFile(uri));
  return bytes.ok && !isUtf8(bytes.value);
}

function pathOf({ uri }: MarkedDocument): string | undefined {
  return uri.scheme === 'file' ? uri.fsPath : undefined;
}

function write(target: vscode.Uri, bytes: Uint8Array): Promise<Outcome<void>> {
  return target.scheme === 'file'
    ? writeFile({ path: target.fsPath, overwrite: true }, bytes)
    : attempt(`write ${fileName(target)}`, () => vscode.workspace.fs.writeFile(target, bytes));
}

function announce(outcome: Outcome<void>, target: vscode.Uri): void {
  if (outcome.ok) inform(`Wrote ${fileName(target)}.`, commandOffer('Open', 'vscode.open', target));
  else valueOrComplain(outcome);
}
