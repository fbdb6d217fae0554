import type { Notice } from '../outcome';
import { quoted } from '../table/notices';
import { type Column, isNumeric, type Table } from '../table/table';

/** A decoder writes U+FFFD for every byte it cannot read, so different values can become one. */
export function undecodableIn(table: Table, column: Column): Notice | undefined {
  if (isNumeric(column)) return undefined;
  const code = column.levels.findIndex((level) => level.includes('\ufffd'));
  if (code < 0) return undefined;
  const line = table.lines[column.codes.indexOf(code)];
  return {
    code: 'undecodable',
    message: `${quoted(column.levels[code])} on line ${line}, in ${quoted(column.name)}, has characters that could not be decoded, so different values may look the same. The file seems to be in another encoding.`,
    line,
    column: column.index + 1,
  };
}
