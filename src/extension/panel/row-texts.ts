import * as vscode from 'vscode';
import type { CellRows, RowText } from '../../protocol/panel-state';
import type { TrainedDocument } from '../state/trained-document';
import { sameUri } from '../tabs';

const SHOWN_CHARACTERS = 160;
const LISTED_ROWS = 200;

export function rowText(document: TrainedDocument, row: number): RowText {
  const line = document.lineOf(row);
  const open = vscode.workspace.textDocuments.find(({ uri }) => sameUri(uri, document.uri));
  if (line === undefined || !open) return { row, line };
  return {
    row,
    line,
    text: open.getText(new vscode.Range(line - 1, 0, line - 1, SHOWN_CHARACTERS)),
  };
}

/** The first rows with this label that were given this class when held out. */
export function cellRows(
  document: TrainedDocument,
  { label, prediction }: Omit<CellRows, 'rows'>,
): CellRows | null {
  const { table, validation } = document.state;
  if (!table || !validation) return null;
  if (!validation.confusion.at(label)?.at(prediction)) return null;
  const rows: RowText[] = [];
  for (let row = 0; row < table.rowCount && rows.length < LISTED_ROWS; row++) {
    if (table.rowClasses[row] !== label || validation.heldOut.classes[row] !== prediction) continue;
    rows.push(rowText(document, row));
  }
  return { label, prediction, rows };
}
