import * as vscode from 'vscode';
import type { Finding } from '../../core/evaluation/results';
import type { Registry } from '../state/registry';
import type { TrainedDocument } from '../state/trained-document';
import { rangeOfEdit, rangeOfNotice } from './problems';

const { QuickFix } = vscode.CodeActionKind;

export function registerQuickFixes(registry: Registry): vscode.Disposable {
  const provider: vscode.CodeActionProvider = {
    provideCodeActions({ uri }, { start, end }) {
      const document = registry.get(uri);
      const isHere = (range: vscode.Range | undefined): range is vscode.Range =>
        range !== undefined && range.start.line >= start.line && range.start.line <= end.line;
      return document ? [...labelFixes(document, isHere), ...remedies(document, isHere)] : [];
    },
  };
  return vscode.languages.registerCodeActionsProvider('*', provider, {
    providedCodeActionKinds: [QuickFix],
  });
}

type RangeTest = (range: vscode.Range | undefined) => range is vscode.Range;

function* labelFixes(document: TrainedDocument, isHere: RangeTest): Iterable<vscode.CodeAction> {
  for (const suspect of document.state.suspects) {
    const range = rangeOfEdit(document, suspect.fix);
    if (!isHere(range)) continue;
    const action = new vscode.CodeAction(`Change the label to “${suspect.suggestion}”`, QuickFix);
    action.edit = new vscode.WorkspaceEdit();
    action.edit.replace(document.uri, range, suspect.fix.text);
    yield action;
  }
}

function* remedies(document: TrainedDocument, isHere: RangeTest): Iterable<vscode.CodeAction> {
  const { table, findings, problem } = document.state;
  const notices: Finding[] = [...(table?.notices ?? []), ...findings];
  const here = notices.filter((notice) => isHere(rangeOfNotice(document, notice)));
  const problemStart = new vscode.Position((problem?.line ?? 1) - 1, 0);
  if (problem && isHere(new vscode.Range(problemStart, problemStart))) here.push(problem);
  for (const { code, remedy } of here) {
    const { uri } = document;
    if (remedy) yield commandAction(remedy.title, 'svmLens.applyRemedy', uri, remedy);
    if (code === 'undecodable') {
      yield commandAction('Reopen with another encoding', 'svmLens.reopenWithEncoding', uri);
    }
  }
}

function commandAction(title: string, command: string, ...args: unknown[]): vscode.CodeAction {
  const action = new vscode.CodeAction(title, QuickFix);
  action.command = { title, command, arguments: args };
  return action;
}
