import { columnNames } from './column-names';
import { quoteCell } from './fields';
import { LineWalker } from './lines';
import type { Dialect, Table } from './table';

export interface AddedColumn {
  readonly name: string;
  readonly valueAt: (row: number) => string | number;
}

const ROWS_PER_PIECE = 4096;

/**
 * The text with more cells at the end of its header and of each data row, in pieces. Nothing that
 * was there changes. Short rows are padded first, so that the new cells stand in one column.
 */
export function* appendColumns(
  text: string,
  table: Table,
  added: readonly AddedColumn[],
): Iterable<string> {
  const { dialect, header, columns, cellCounts, lastLines } = table;
  const { delimiter } = dialect;
  const width = cellCounts.reduce((most, count) => Math.max(most, count), columns.length);
  const hasDecimalCommas = columns.some((c) => c.kind === 'number' && c.spelling.decimal === ',');
  const spell = (value: string | number) => {
    if (typeof value === 'string') return writeCell(defused(value), dialect);
    return writeCell(hasDecimalCommas ? String(value).replace('.', ',') : String(value), dialect);
  };

  const walker = new LineWalker(text);
  let copied = 0;
  const extend = (lastLine: number, cellCount: number, values: (string | number)[]) => {
    const { end } = walker.moveTo(lastLine);
    const original = text.slice(copied, end);
    copied = end;
    const cells = values.map(spell).join(delimiter);
    return original + padding(width - cellCount, dialect) + delimiter + cells;
  };

  if (header) {
    const wanted = [...columns, ...added].map(({ name }) => name);
    const names = columnNames(wanted, wanted.length).slice(columns.length);
    yield extend(header.lastLine, header.cellCount, names);
  }
  for (let first = 0; first < table.rowCount; first += ROWS_PER_PIECE) {
    let piece = '';
    for (let row = first; row < Math.min(table.rowCount, first + ROWS_PER_PIECE); row++) {
      const values = added.map(({ valueAt }) => valueAt(row));
      piece += extend(lastLines[row], cellCounts[row], values);
    }
    yield piece;
  }
  yield text.slice(copied);
}

/** Empty cells to follow a record's last one. Between runs of spaces they need quotes to exist. */
export function padding(count: number, { delimiter, quote }: Dialect): string {
  return (delimiter === ' ' ? ` ${quote}${quote}` : delimiter).repeat(count);
}

/** A spreadsheet shows a cell that starts with an apostrophe as text. Numbers need none. */
export function defused(text: string): string {
  const isFormula = /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text);
  return isFormula && !/^[-+](\d+([.,]\d+)?(e[-+]?\d+)?)?$/i.test(text) ? `'${text}` : text;
}

/** Quoted also where it holds another delimiter, at which a spreadsheet might split it. */
function writeCell(text: string, { delimiter, quote }: Dialect): string {
  const isNumber = /^-?\d+,\d+(e[-+]\d+)?$/.test(text);
  const needsQuotes =
    text === '' || text.includes(delimiter) || text.includes(quote) || /[\r\n\t;]/.test(text);
  return needsQuotes || (text.includes(',') && !isNumber) ? quoteCell(text, quote) : text;
}
