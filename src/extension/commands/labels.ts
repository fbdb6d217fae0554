import * as vscode from 'vscode';
import { counted } from '../../core/wording';
import type { LabelEdit } from '../../protocol/results';
import { complain, inform, valueOrComplain } from '../messages';
import type { MarkedRows } from '../state/document-state';
import type { TrainedDocument } from '../state/trained-document';
import { sameUri, showFile } from '../tabs';
import { rangeOfEdit } from '../views/problems';

function editorOf({ uri }: TrainedDocument): vscode.TextEditor | undefined {
  const { activeTextEditor, visibleTextEditors } = vscode.window;
  return [activeTextEditor, ...visibleTextEditors].find((editor) =>
    sameUri(editor?.document.uri, uri),
  );
}

/** In the order of the file, going round at its ends. */
export async function goToSuspect(document: TrainedDocument, step: 1 | -1): Promise<void> {
  const ready = document.until(({ phase, validating }) => phase !== 'working' && !validating);
  if (!(await ready)) return;
  const ranges = document.state.suspects
    .flatMap(({ fix }) => rangeOfEdit(document, fix) ?? [])
    .sort((a, b) => step * (a.start.line - b.start.line));
  if (ranges.length === 0) return inform(`No label in ${document.name} looks wrong.`);
  const from = editorOf(document)?.selection.active.line ?? 0;
  const target = ranges.find(({ start }) => step * (start.line - from) > 0) ?? ranges[0];
  await showFile(document.uri, target.with({ end: target.start }));
  await vscode.commands.executeCommand('editor.action.showHover', { focus: 'noAutoFocus' });
}

export async function goToLeastCertain(document: TrainedDocument): Promise<void> {
  const rows = await editableRows(document);
  if (!rows) return;
  const { classes, scores } = rows.predictions;
  let least = -1;
  for (let row = 0; row < rows.rowCount; row++) {
    if (rows.rowClasses[row] >= 0) continue;
    if (least < 0 || Math.abs(scores[row]) < Math.abs(scores[least])) least = row;
  }
  if (least < 0) return inform(`Every row of ${document.name} has a label.`);
  // The cursor goes into the label's cell, ready for typing.
  const edits = await document.session.labelEdits([{ row: least, classIndex: classes[least] }]);
  const cell = edits.ok ? rangeOfEdit(document, edits.value[0]) : undefined;
  if (cell) await showFile(document.uri, cell);
  else document.revealRow(least);
}

/** Writes the predicted class into each blank label, as one undoable edit. */
export async function fillBlanks(document: TrainedDocument, scope: 'all' | 'selected') {
  const rows = await editableRows(document);
  if (!rows) return;
  const selected = scope === 'selected' ? selectedLines(editorOf(document)) : [[1, Infinity]];
  const changes = [];
  for (let row = 0; row < rows.rowCount; row++) {
    if (rows.rowClasses[row] >= 0) continue;
    if (selected.some(([first, last]) => rows.lines[row] <= last && rows.lastLines[row] >= first)) {
      changes.push({ row, classIndex: rows.predictions.classes[row] });
    }
  }
  if (changes.length === 0) {
    return inform(`No ${scope === 'selected' ? 'selected ' : ''}row has a blank label.`);
  }

  const edits = valueOrComplain(await document.session.labelEdits(changes));
  if (!edits) return;
  if (!editorOf(document)) await showFile(document.uri);
  const editor = editorOf(document);
  const unchanged =
    document.state.phase === 'current' && document.rows?.predictions === rows.predictions;
  if (editor && unchanged && (await apply(editor, edits))) {
    inform(`Filled ${counted(edits.length, 'blank label')} with predictions. Undo takes it back.`);
  } else {
    complain(`No label was filled: ${document.name} is read-only, or was being changed.`);
  }
}

/** A workspace edit would change a read-only document too. An editor's leaves it, yet says true. */
async function apply(editor: vscode.TextEditor, edits: readonly LabelEdit[]): Promise<boolean> {
  const { version } = editor.document;
  const accepted = await editor.edit((builder) => {
    for (const { line, start, end, text } of edits) {
      builder.replace(new vscode.Range(line - 1, start, line - 1, end), text);
    }
  });
  return accepted && editor.document.version !== version;
}

async function editableRows(document: TrainedDocument): Promise<MarkedRows | undefined> {
  if (document.state.fromDisk) {
    complain('VS Code does not let extensions edit a file over 50 MiB. Write predictions instead.');
    return undefined;
  }
  return (await document.upToDate()) ? document.rows : undefined;
}

/** 1-based and inclusive. A selection that ends at the start of a line does not take that line. */
function selectedLines(editor: vscode.TextEditor | undefined): [number, number][] {
  return (editor?.selections ?? []).map(({ start, end, isSingleLine }) => [
    start.line + 1,
    end.character === 0 && !isSingleLine ? end.line : end.line + 1,
  ]);
}
