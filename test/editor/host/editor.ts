import assert from 'node:assert/strict';
import { setTimeout as pause } from 'node:timers/promises';
import * as vscode from 'vscode';
import { seen, status } from './observe';

const { commands, languages, window, workspace } = vscode;
const PATIENCE_MS = 90_000;

export const run = (command, ...args) => commands.executeCommand(`svmLens.${command}`, ...args);

/** Retries until `check` stops throwing, and gives its value. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  for (const deadline = Date.now() + PATIENCE_MS; ; await pause(20)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

export const statusBecomes = (pattern) => eventually(() => assert.match(status(), pattern));

let folderCount = 0;

/** In a folder of its own, because choices are remembered by file. */
export async function file(name, contents?) {
  const uri = vscode.Uri.joinPath(workspace.workspaceFolders[0].uri, `${folderCount++}`, name);
  await workspace.fs.createDirectory(vscode.Uri.joinPath(uri, '..'));
  if (contents !== undefined) await workspace.fs.writeFile(uri, Buffer.from(contents));
  return uri;
}

export async function trained(contents, choices = {}, name = 'table.csv') {
  const uri = await file(name, contents);
  await run('train', uri, choices);
  return uri;
}

export const read = async (uri) => Buffer.from(await workspace.fs.readFile(uri)).toString();
export const textOf = async (uri) => (await workspace.openTextDocument(uri)).getText();

/** The hover of a 1-based line, without its Markdown. Empty if there is none. */
export async function hover(uri, line) {
  return (await hoverMarkdown(uri, line)).replace(/\*\*|\\(.)/g, '$1');
}

export async function hoverMarkdown(uri, line) {
  const position = new vscode.Position(line - 1, 0);
  const hovers = await commands.executeCommand<vscode.Hover[]>(
    'vscode.executeHoverProvider',
    uri,
    position,
  );
  return hovers.flatMap(({ contents }) => contents.map((part) => part['value'])).join('\n');
}

export const hoverBecomes = (uri, line, pattern) =>
  eventually(async () => assert.match(await hover(uri, line), pattern));

export function problems(uri, code?) {
  return languages
    .getDiagnostics(uri)
    .filter((problem) => code === undefined || problem.code === code)
    .map(({ range, message }) => ({ line: range.start.line + 1, message, range }));
}

export function quickFixes(uri, line) {
  const range = new vscode.Range(line - 1, 0, line - 1, 0);
  return commands.executeCommand<vscode.CodeAction[]>(
    'vscode.executeCodeActionProvider',
    uri,
    range,
    vscode.CodeActionKind.QuickFix.value,
  );
}

/** Replaces from one 1-based line and 0-based character to another. */
export async function edit(uri, [line, character], [endLine, endCharacter], text) {
  const change = new vscode.WorkspaceEdit();
  change.replace(uri, new vscode.Range(line - 1, character, endLine - 1, endCharacter), text);
  assert.ok(await workspace.applyEdit(change));
}

export async function undo(uri) {
  await window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One });
  await commands.executeCommand('undo');
}

const tabs = () => window.tabGroups.all.flatMap((group) => group.tabs);
export const panelTab = () => tabs().find(({ input }) => input instanceof vscode.TabInputWebview);
export const tabOf = (uri) => tabs().find(({ input }) => `${input?.['uri']}` === `${uri}`);

export const configure = (name, value) =>
  workspace.getConfiguration('svmLens').update(name, value, vscode.ConfigurationTarget.Global);

/** Presses a button of the newest notification. */
export async function takeOffer(title: RegExp) {
  const { offers } = seen.messages.at(-1);
  const offer = offers.find((each) => title.test(each.title));
  assert.ok(offer, `no ${title} among: ${offers.map((each) => each.title)}`);
  await offer.take();
}

// However slow this machine is, edits refit.
beforeEach(() => configure('liveRefitSeconds', 600));

afterEach(async () => {
  for (const { uri } of workspace.textDocuments.filter(({ isDirty }) => isDirty)) {
    await window.showTextDocument(uri, { viewColumn: vscode.ViewColumn.One });
    await commands.executeCommand('workbench.action.revertAndCloseActiveEditor');
  }
  await window.tabGroups.close(tabs().filter((tab) => tab !== panelTab()));
  await commands.executeCommand('notifications.clearAll');
  seen.messages.length = 0;
  await eventually(() => assert.equal(seen.progressCount, 0, 'a progress indicator is running'));
});
