import type * as vscode from 'vscode';
import { WorkerSupply } from '../engine/worker-supply';
import { Predicting } from './commands/predicting';
import { registerCommands } from './commands/register-commands';
import { Training } from './commands/training';
import { registerRowHover } from './marks/row-hover';
import { registerRowMarks } from './marks/row-marks';
import { registerPanel } from './panel/register-panel';
import { followWorkbench } from './state/follow-workbench';
import { Registry } from './state/registry';
import { RememberedChoices } from './state/remembered-choices';
import { registerRestore } from './state/restore';
import { registerContextKeys } from './views/context-keys';
import { registerProblems } from './views/problems';
import { registerProgress } from './views/progress';
import { registerQuickFixes } from './views/quick-fixes';
import { registerRefusals } from './views/refusals';
import { registerStatusBar } from './views/status-bar';

export function activate(context: vscode.ExtensionContext): void {
  const workers = new WorkerSupply(context.asAbsolutePath('dist/worker.js'));
  const registry = new Registry();
  const remembered = new RememberedChoices(context.globalState);
  const panel = registerPanel(context.extensionUri, registry);
  const showPanel = () => panel.show();
  const training = new Training(registry, remembered, workers, showPanel);
  const predicting = new Predicting(registry, workers);

  context.subscriptions.push(
    registry,
    workers,
    panel,
    registerCommands(context, registry, { training, predicting, showPanel }),
    followWorkbench(registry, remembered),
    registerRowMarks(registry),
    registerRowHover(registry),
    registerProblems(registry),
    registerQuickFixes(registry),
    registerRefusals(registry),
    registerProgress(registry),
    registerStatusBar(registry),
    registerContextKeys(registry),
    // Last, so that everything above hears of the files that it brings back.
    registerRestore(context.workspaceState, remembered, registry, workers),
  );
}
