import * as vscode from 'vscode';
import type { MarkedDocument } from '../state/marked-document';
import type { Registry } from '../state/registry';
import { sameUri } from '../tabs';
import type { Badge } from './badges';
import { Badges } from './badges';
import { classMarks } from './class-marks';

/** Lines painted beyond each end of the view, so that scrolling finds them ready. */
const MARGIN_LINES = 100;

/** Paints each visible row's prediction at the start of its line. */
export function registerRowMarks(registry: Registry): vscode.Disposable {
  const { window } = vscode;
  const badges = new Badges();
  const painted = new WeakMap<MarkedDocument, readonly unknown[]>();

  function paint(editor: vscode.TextEditor) {
    const document = registry.marked(editor.document.uri);
    badges.show(editor, document ? badgesInView(document, editor) : []);
  }

  return vscode.Disposable.from(
    badges,
    window.onDidChangeVisibleTextEditors((editors) => editors.forEach(paint)),
    window.onDidChangeTextEditorVisibleRanges(({ textEditor }) => paint(textEditor)),
    registry.onDidChange((document) => {
      const editors = window.visibleTextEditors.filter((editor) =>
        sameUri(editor.document.uri, document.uri),
      );
      // Progress and findings change the state too, far more often than the marks.
      const { rows, looksStale, disposed } = document;
      const inputs = [rows?.predictions, looksStale, disposed, editors[0]?.document.version];
      if (inputs.every((input, at) => input === painted.get(document)?.[at])) return;
      painted.set(document, inputs);
      editors.forEach(paint);
    }),
  );
}

function* badgesInView(
  document: MarkedDocument,
  editor: vscode.TextEditor,
): Iterable<[number, Badge]> {
  const { rows, shifts, looksStale } = document;
  if (!rows) return;
  const marks = classMarks(rows.label.classes);
  const width = Math.max(...marks.map((mark) => mark.length));
  // Where no row has a label, a box on every row would tell nothing.
  const unlabelled = rows.labelledRowCount > 0 ? 'unlabelled' : 'plain';

  const badgeOf = (line: number): Badge => {
    const row = document.rowAt(line);
    if (row === undefined || document.lineOf(row) !== line) {
      const { headerLine } = rows.dialect;
      return headerLine !== undefined && shifts.original(line) === headerLine
        ? { kind: 'heading', text: 'ŷ', width }
        : { kind: 'spacer', text: '', width };
    }
    const classIndex = rows.predictions.classes[row];
    const label = rows.rowClasses[row];
    return {
      kind: label < 0 ? unlabelled : label === classIndex ? 'plain' : 'wrong',
      text: marks[classIndex],
      classIndex,
      stale: looksStale || shifts.unedited(rows.lines[row]) === undefined,
      width,
    };
  };

  let line = 0;
  for (const { start, end } of editor.visibleRanges) {
    const last = Math.min(end.line + MARGIN_LINES, editor.document.lineCount - 1);
    for (line = Math.max(line, start.line - MARGIN_LINES); line <= last; line++) {
      yield [line, badgeOf(line + 1)];
    }
  }
}
