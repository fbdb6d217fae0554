import * as vscode from 'vscode';

// Tabs, unlike editors and documents, also exist for the files that VS Code hides for their size.

export function sameUri(a: vscode.Uri | undefined, b: vscode.Uri): boolean {
  return a?.toString() === b.toString();
}

export function fileName(uri: vscode.Uri): string {
  return uri.path.slice(uri.path.lastIndexOf('/') + 1);
}

export function uriOfTab(tab: vscode.Tab | undefined): vscode.Uri | undefined {
  const input = tab?.input;
  const isFile = input instanceof vscode.TabInputText || input instanceof vscode.TabInputCustom;
  return isFile ? input.uri : undefined;
}

export function uriInFront(): vscode.Uri | undefined {
  const tab = vscode.window.tabGroups.activeTabGroup.activeTab;
  return uriOfTab(tab) ?? vscode.window.activeTextEditor?.document.uri;
}

/** That of the active group if the file is open there. */
export function tabOf(uri: vscode.Uri): vscode.Tab | undefined {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  return [activeTabGroup, ...all]
    .flatMap((group) => group.tabs)
    .find((tab) => sameUri(uriOfTab(tab), uri));
}

/** Shows a file in a tab that the next preview will not replace, and never on top of the panel. */
export async function showFile(uri: vscode.Uri, selection?: vscode.Range): Promise<void> {
  const { activeTabGroup } = vscode.window.tabGroups;
  const tab = tabOf(uri);
  if (tab?.isActive && tab.group.isActive && !tab.isPreview && !selection) return;
  const panelInFront = activeTabGroup.activeTab?.input instanceof vscode.TabInputWebview;
  const viewColumn =
    tab?.group.viewColumn ?? (panelInFront ? vscode.ViewColumn.One : activeTabGroup.viewColumn);
  await vscode.commands.executeCommand('vscode.open', uri, {
    viewColumn,
    selection,
    preview: false,
  } satisfies vscode.TextDocumentShowOptions);
}
