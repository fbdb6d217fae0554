import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import * as vscode from 'vscode';
import { LINE } from '../tables';
import {
  configure,
  edit,
  eventually,
  hover,
  hoverBecomes,
  problems,
  run,
  statusBecomes,
  tabOf,
  trained,
  undo,
} from './editor';
import { seen } from './observe';

const { commands, window, workspace } = vscode;
const NO = /^Predicted y: no \(0\), as labelled/;
const YES = /^Predicted y: yes \(1\), as labelled/;

describe('editing', () => {
  it('refits after a changed value, and after its undo', async () => {
    const uri = await trained(LINE);
    await edit(uri, [5, 0], [5, 4], '3.75');
    await hoverBecomes(uri, 5, /^Predicted y: yes \(1\), but labelled no/);
    await undo(uri);
    await hoverBecomes(uri, 5, NO);
  });

  it('follows pasted and deleted lines', async () => {
    const uri = await trained(LINE);
    await edit(uri, [2, 0], [2, 0], '6.5,yes\n7.5,yes\n');
    await hoverBecomes(uri, 3, YES);
    await edit(uri, [2, 0], [5, 0], '');
    await hoverBecomes(uri, 2, NO);
    assert.match(await hover(uri, 5), YES);
  });

  it('follows a change on disk', async () => {
    const uri = await trained(LINE);
    await eventually(async () => {
      // The folder is new, so its watcher may miss the first write.
      writeFileSync(uri.fsPath, LINE.replace('x,y\n', 'x,y\n8.5,yes\n'));
      await new Promise((resolve) => {
        const listener = workspace.onDidChangeTextDocument(resolve);
        setTimeout(() => resolve(listener.dispose()), 2000);
      });
      assert.match(await hover(uri, 2), YES);
    });
  });

  it('keeps a slow file’s old results on their rows, out of date, until one click', async () => {
    await configure('liveRefitSeconds', 0);
    const uri = await trained(LINE);
    await edit(uri, [2, 0], [2, 0], '6.5,yes\n');
    await statusBecomes(/out of date/);
    assert.equal(await hover(uri, 2), '');
    assert.match(await hover(uri, 6), /^Out of date\. Predicted y: no/);
    assert.match(await hover(uri, 7), /^Out of date\. Predicted y: yes/);
    const { command, arguments: args } = seen.statusItem.command;
    await commands.executeCommand(command, ...args);
    await hoverBecomes(uri, 2, YES);
  });

  it('reports a half-typed quote quietly, and recovers when it is closed', async () => {
    const uri = await trained(LINE);
    await edit(uri, [4, 0], [4, 0], '"');
    await statusBecomes(/failed/);
    assert.ok(problems(uri).some(({ line, message }) => line === 4 && /quote/.test(message)));
    assert.match(await hover(uri, 6), /^Out of date/);
    await edit(uri, [4, 5], [4, 5], '"');
    await hoverBecomes(uri, 4, NO);
    assert.deepEqual(seen.messages, []);
  });

  for (const renamed of ['file', 'folder']) {
    it(`keeps the model and choices when the ${renamed} is renamed`, async () => {
      const uri = await trained(LINE, { positive: 'no' }, 'old/table.csv');
      const from = renamed === 'file' ? uri : vscode.Uri.joinPath(uri, '..');
      const to = vscode.Uri.joinPath(from, '..', 'new');
      const rename = new vscode.WorkspaceEdit();
      rename.renameFile(from, to);
      assert.ok(await workspace.applyEdit(rename));
      const moved = renamed === 'file' ? to : vscode.Uri.joinPath(to, 'table.csv');
      await hoverBecomes(moved, 2, /^Predicted y: no \(1\)/);
      assert.deepEqual(problems(uri), []);
    });
  }

  it('keeps the marks when the language changes', async () => {
    const uri = await trained(LINE);
    await vscode.languages.setTextDocumentLanguage(await workspace.openTextDocument(uri), 'ini');
    assert.match(await hover(uri, 2), NO);
  });

  it('leaves nothing behind when the file is closed or cleared', async () => {
    for (const end of [(uri) => window.tabGroups.close(tabOf(uri)), (uri) => run('clear', uri)]) {
      const uri = await trained(`${LINE}x,y\n5.5,yes\n`);
      assert.notDeepEqual(problems(uri), []);
      await end(uri);
      await eventually(() => assert.deepEqual(problems(uri), []));
      assert.equal(await hover(uri, 2), '');
    }
  });
});
