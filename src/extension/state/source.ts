import * as vscode from 'vscode';
import type { Source } from '../../protocol/jobs';
import { sameUri } from '../tabs';

const LARGEST_SHARED_FILE = 50 * 1024 * 1024;

export function openDocument(uri: vscode.Uri): vscode.TextDocument | undefined {
  return vscode.workspace.textDocuments.find((document) => sameUri(document.uri, uri));
}

/** The document, unsaved edits included, or else a file that VS Code hides for its size. */
export async function findSource(uri: vscode.Uri): Promise<vscode.TextDocument | Source> {
  const open = openDocument(uri);
  if (open) return open;
  const { size } = await vscode.workspace.fs.stat(uri);
  if (size <= LARGEST_SHARED_FILE) return vscode.workspace.openTextDocument(uri);
  return uri.scheme === 'file'
    ? { path: uri.fsPath }
    : { bytes: await vscode.workspace.fs.readFile(uri) };
}

/** With the byte order mark that VS Code strips, so that written predictions open as the file does. */
export function sourceOf(document: vscode.TextDocument): Source {
  const encoding = document.encoding.replace(/bom$/, '');
  const mark = /^utf(8bom|16)/.test(document.encoding) ? '\ufeff' : '';
  return { text: mark + document.getText(), encoding };
}

/** For a file without a document, whose changes no text event reports. */
export function watchFile(uri: vscode.Uri, onChange: () => void): vscode.Disposable {
  // The file's own name could read as a glob.
  const siblings = new vscode.RelativePattern(vscode.Uri.joinPath(uri, '..'), '*');
  const watcher = vscode.workspace.createFileSystemWatcher(siblings);
  for (const event of [watcher.onDidChange, watcher.onDidCreate]) {
    event((changed) => sameUri(changed, uri) && onChange());
  }
  return watcher;
}
