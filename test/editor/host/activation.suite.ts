import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { seen } from './observe';

describe('activation', () => {
  it('waits for first use, registers every command and starts no worker', async () => {
    const extension = vscode.extensions.getExtension('svm-lens.svm-lens');
    assert.equal(extension.isActive, false);
    await extension.activate();
    const registered = await vscode.commands.getCommands();
    for (const { command } of extension.packageJSON.contributes.commands) {
      assert.ok(registered.includes(command), command);
    }
    assert.equal(seen.workers.size, 0);
  });
});
