import * as vscode from 'vscode';
import type { Finding } from '../../core/evaluation/results';
import type { LabelEdit } from '../../protocol/results';
import { signed } from '../messages';
import type { MarkedDocument } from '../state/marked-document';
import type { Registry } from '../state/registry';
import { openDocument } from '../state/source';
import { TrainedDocument } from '../state/trained-document';
import { onChangeBetweenMoves } from './between-moves';

const { Error, Warning, Information } = vscode.DiagnosticSeverity;

/** Lists what was odd in a file, what was found about its model, and its suspect labels. */
export function registerProblems(registry: Registry): vscode.Disposable {
  const collection = vscode.languages.createDiagnosticCollection('svmLens');
  const listed = new WeakMap<MarkedDocument, string>();
  return vscode.Disposable.from(
    collection,
    onChangeBetweenMoves(registry, (changed) => {
      const document = registry.marked(changed.uri);
      const diagnostics = document && diagnose(document);
      // Setting the same list again would still redraw the editor.
      const key = JSON.stringify([openDocument(changed.uri)?.version, diagnostics]);
      if (listed.get(changed) !== key) collection.set(changed.uri, diagnostics);
      listed.set(changed, key);
    }),
  );
}

/** Where a label is, as long as its line is as the model saw it. */
export function rangeOfEdit(document: MarkedDocument, edit: LabelEdit): vscode.Range | undefined {
  const line = document.shifts.unedited(edit.line);
  return line === undefined
    ? undefined
    : new vscode.Range(line - 1, edit.start, line - 1, edit.end);
}

/** A notice about the whole file sits on its header. */
export function rangeOfNotice(document: MarkedDocument, notice: Finding): vscode.Range | undefined {
  const { rows, shifts } = document;
  const line = shifts.current(notice.line ?? rows?.dialect.headerLine ?? 1);
  if (line === undefined) return undefined;
  return notice.line === undefined ? new vscode.Range(line - 1, 0, line - 1, 0) : wholeLine(line);
}

function wholeLine(line: number): vscode.Range {
  return new vscode.Range(line - 1, 0, line - 1, Number.MAX_SAFE_INTEGER);
}

function diagnose(document: MarkedDocument): vscode.Diagnostic[] {
  const diagnostics: vscode.Diagnostic[] = [];
  const { problem } = document.state;
  const age = document.looksStale ? ' (Out of date.)' : '';
  const add = (
    range: vscode.Range | undefined,
    { code, message }: Finding,
    severity: vscode.DiagnosticSeverity,
  ) => {
    if (!range) return;
    const diagnostic = new vscode.Diagnostic(range, message + (severity === Error ? '' : age));
    diagnostics.push(Object.assign(diagnostic, { source: 'SVM Lens', code, severity }));
  };

  if (problem) add(wholeLine(problem.line ?? 1), problem, Error);
  for (const notice of document.rows?.notices ?? []) {
    add(rangeOfNotice(document, notice), notice, Information);
  }
  if (!(document instanceof TrainedDocument)) return diagnostics;

  const { findings, suspects, validation, validationProblem } = document.state;
  const unscored = validationProblem && validationProblem.code !== 'cancelled';
  for (const notice of unscored ? [validationProblem] : (validation?.notices ?? [])) {
    add(rangeOfNotice(document, notice), notice, Information);
  }
  for (const finding of findings) add(rangeOfNotice(document, finding), finding, Warning);
  suspects.forEach((suspect, rank) => {
    const { label, suggestion, heldOutScore } = suspect;
    const message = `Suspect ${rank + 1} of ${suspects.length}: labelled “${label}”, but the other rows suggest “${suggestion}” (held-out score ${signed(heldOutScore)}).`;
    // Inside the margin the model itself is unsure. The view lists warnings first.
    const severity = Math.abs(heldOutScore) >= 1 ? Warning : Information;
    add(rangeOfEdit(document, suspect.fix), { code: 'suspect-label', message }, severity);
  });
  return diagnostics;
}
