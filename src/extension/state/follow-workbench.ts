import * as vscode from 'vscode';
import { tabOf, uriInFront, uriOfTab } from '../tabs';
import type { MarkedDocument } from './marked-document';
import type { Registry } from './registry';
import type { RememberedChoices } from './remembered-choices';
import { openDocument } from './source';

/** Passes edits, cursor moves, tab switches, closes, saves and renames on to the documents. */
export function followWorkbench(
  registry: Registry,
  remembered: RememberedChoices,
): vscode.Disposable {
  const { window, workspace } = vscode;
  // A rename closes the old tab before it is announced as done.
  let renaming: MarkedDocument[] = [];
  // Saving an untitled document is no rename: a new file takes its text, and then its tab.
  let firstSave: { readonly untitled: MarkedDocument; readonly uri: vscode.Uri } | undefined;

  function followFront() {
    const uri = uriInFront();
    const document = uri && registry.marked(uri);
    if (document) registry.bringToFront(document);
  }

  function followCursor({ document, selection }: vscode.TextEditor) {
    registry.get(document.uri)?.moveCursor(selection.active.line + 1);
  }

  return vscode.Disposable.from(
    workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
      if (contentChanges.length > 0) registry.marked(document.uri)?.edited(contentChanges);
    }),
    window.onDidChangeTextEditorSelection(({ textEditor }) => followCursor(textEditor)),
    registry.onDidAdd(() => window.visibleTextEditors.forEach(followCursor)),
    window.tabGroups.onDidChangeTabGroups(followFront),
    // A document's own close event can come minutes after that of its last tab.
    window.tabGroups.onDidChangeTabs(({ closed }) => {
      if (firstSave && tabOf(firstSave.uri)) {
        registry.add(firstSave.untitled.renamed(firstSave.uri));
        firstSave = undefined;
      }
      for (const uri of closed.map(uriOfTab)) {
        const document = uri && !tabOf(uri) && registry.marked(uri);
        if (document) registry.remove(document);
      }
      followFront();
    }),
    workspace.onDidSaveTextDocument((saved) => {
      if (tabOf(saved.uri)) return;
      const untitled = registry.all.findLast(({ uri }) => isUntitledCopy(uri, saved));
      if (untitled) firstSave = { untitled, uri: saved.uri };
    }),
    workspace.onWillRenameFiles((event) => {
      renaming = registry.all.filter(({ uri }) => newUri(uri, event));
    }),
    workspace.onDidRenameFiles((event) => {
      remembered.rename((uri) => newUri(uri, event));
      for (const document of renaming.splice(0)) {
        const uri = newUri(document.uri, event);
        if (!uri) continue;
        registry.add(document.renamed(uri));
        registry.remove(document);
      }
    }),
  );
}

/** White space is ignored, because saving may trim it or change the line ends. */
function isUntitledCopy(uri: vscode.Uri, saved: vscode.TextDocument): boolean {
  const document = openDocument(uri);
  const inkOf = (each: vscode.TextDocument) => each.getText().replace(/\s+/g, '');
  return document?.isUntitled === true && inkOf(document) === inkOf(saved);
}

/** Where a file went, whether it was renamed itself or with a folder. */
function newUri(uri: vscode.Uri, { files }: vscode.FileRenameEvent): vscode.Uri | undefined {
  const rename = files.find(({ oldUri }) =>
    `${uri.toString()}/`.startsWith(`${oldUri.toString()}/`),
  );
  return rename?.newUri.with({
    path: rename.newUri.path + uri.path.slice(rename.oldUri.path.length),
  });
}
