import * as vscode from 'vscode';

/** The manifest holds the defaults and descriptions. */
export function setting(name: 'liveRefitSeconds' | 'maxSuspects'): number {
  return Number(vscode.workspace.getConfiguration('svmLens').get(name));
}
