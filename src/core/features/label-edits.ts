import { accept, type Outcome, refuse } from '../outcome';
import { padding } from '../table/append-columns';
import { cellRanges } from '../table/fields';
import { LineWalker } from '../table/lines';
import { quoted } from '../table/notices';
import type { Table } from '../table/table';
import type { Task } from './task';

export interface LabelChange {
  readonly row: number;
  readonly classIndex: number;
}

/** Replaces part of one line. */
export interface CellEdit {
  /** 1-based. */
  readonly line: number;
  /** 0-based characters of that line. */
  readonly start: number;
  readonly end: number;
  readonly text: string;
}

/** How many rows of a class are asked how it is spelled. */
const EXAMPLE_ROWS = 25;

/** The edits, in the order of their lines, that give rows these classes in the file's spelling. */
export function labelEdits(
  text: string,
  table: Table,
  task: Task,
  changes: readonly LabelChange[],
): Outcome<CellEdit[]> {
  const { name, index, threshold } = task.label;
  if (threshold !== undefined) {
    return refuse({
      code: 'label-not-editable',
      message: `${quoted(name)} holds measurements that are split at a threshold, so a class has no one value to write.`,
    });
  }
  const spellings = classSpellings(text, table, task);
  const ragged = new Set(table.raggedRows);
  const walker = new LineWalker(text);
  const edits: CellEdit[] = [];
  for (const { row, classIndex } of changes.toSorted((a, b) => a.row - b.row)) {
    const { record, cell, cellCount } = locate(text, walker, table, row, index);
    const before = record.slice(0, cell.start).split(/\r\n?|\n/);
    const line = table.lines[row] + before.length - 1;
    const isShifted = ragged.has(row) && cell.end > cell.start && task.rowClasses[row] < 0;
    if (isShifted || /[\r\n]/.test(record.slice(cell.start, cell.end))) {
      const cause = isShifted ? 'its row has the wrong number of cells' : 'it holds a line break';
      const message = `The label on line ${line} cannot be replaced safely: ${cause}.`;
      return refuse({ code: 'label-not-editable', message, line, column: index + 1 });
    }
    const start = before[before.length - 1].length;
    const gap =
      cellCount > index ? '' : padding(index - cellCount, table.dialect) + table.dialect.delimiter;
    edits.push({
      line,
      start,
      end: start + cell.end - cell.start,
      text: gap + spellings[classIndex],
    });
  }
  return accept(edits);
}

/** A cell that a short row lacks is placed at the row's end. Rows must be asked for in order. */
function locate(text: string, walker: LineWalker, table: Table, row: number, column: number) {
  // An editor does not count a byte order mark as a character.
  const start = Math.max(walker.moveTo(table.lines[row]).start, text.startsWith('\ufeff') ? 1 : 0);
  const record = text.slice(start, walker.moveTo(table.lastLines[row]).end);
  const ranges = cellRanges(record, table.dialect);
  const joined = column > (table.proseColumn ?? column) ? ranges.length - table.cellCounts[row] : 0;
  const cell = ranges.at(column + joined) ?? { start: record.length, end: record.length };
  return { record, cell, cellCount: ranges.length };
}

/** Each class as its rows mostly write it, quotes included: `1.0`, `"Yes"`, `۱`. */
function classSpellings(text: string, table: Table, { label, rowClasses }: Task): string[] {
  const examples = label.classes.map((): string[] => []);
  const walker = new LineWalker(text);
  rowClasses.forEach((classIndex, row) => {
    if (classIndex < 0 || examples[classIndex].length >= EXAMPLE_ROWS) return;
    const { record, cell } = locate(text, walker, table, row, label.index);
    examples[classIndex].push(record.slice(cell.start, cell.end));
  });
  return examples.map((cells) => {
    const count = (cell: string) => cells.filter((other) => other === cell).length;
    return cells.reduce((best, cell) => (count(cell) > count(best) ? cell : best));
  });
}
