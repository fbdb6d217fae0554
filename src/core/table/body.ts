import { accept, type Notice, type Outcome, refuse } from '../outcome';
import { counted } from '../wording';
import type { ColumnCells } from './column-cells';
import type { Layout } from './header';
import { trimCell } from './levels';
import { countOf } from './lines';
import { NoticeList, quoted } from './notices';
import { isSumOfRowsAbove, LineClassifier, type LineKind } from './other-lines';
import { storePlainRows } from './plain-rows';
import { type ColumnProfile, fitOf } from './profile';
import { ReadAhead } from './read-ahead';
import { forEachRecord, unclosedQuote } from './records';
import { cellShape, type Sample, type SampleRecord } from './sample';
import { sharedInts } from './shared-arrays';

export interface BodyPlan extends Layout {
  readonly sample: Sample;
  readonly profiles: readonly ColumnProfile[];
  /** No fewer than the data rows. */
  readonly capacity: number;
  /** A row with fewer cells is ragged. Unnamed, empty columns at the end need none. */
  readonly neededCells: number;
  /** The only column of sentences, if there is one. */
  readonly proseColumn?: number;
}

const SKIPPED: Record<Exclude<LineKind, 'data' | 'blank'>, string> = {
  header: 'it repeats the header',
  comment: 'it is a comment',
  total: 'it sums up other rows',
  note: 'it is not a row of the table',
  closing: 'it closes the table and is not one of its rows',
};

/** A quoted cell that holds this many whole rows comes from two stray quotes. */
const SWALLOWED_ROWS = 4;

/** The data rows of a table, read into its columns. */
export class Body {
  rowCount = 0;
  readonly lines: Int32Array;
  readonly lastLines: Int32Array;
  readonly cellCounts: Int32Array;
  readonly raggedRows: number[] = [];
  readonly notices = new NoticeList();
  private readonly classifier: LineClassifier;
  /** Lines whose meaning depends on whether more rows follow. */
  private closing: { cells: string[]; line: number; lastLine: number }[] = [];
  private firstBlankLine?: number;
  private blankCount = 0;
  /** Blank lines at the end of the table are not worth a mention. */
  private blanksAmongRows = 0;
  private problem?: Notice;
  private ahead?: ReadAhead;

  private constructor(
    private readonly plan: BodyPlan,
    readonly columns: readonly ColumnCells[],
  ) {
    this.lines = sharedInts(plan.capacity);
    this.lastLines = sharedInts(plan.capacity);
    this.cellCounts = sharedInts(plan.capacity);
    this.classifier = new LineClassifier(plan.profiles, plan.header?.cells);
  }

  static read(
    text: string,
    plan: BodyPlan,
    columns: readonly ColumnCells[],
    onProgress?: (fraction: number) => void,
  ): Outcome<Body> {
    const body = new Body(plan, columns);
    const takeChunk = (start: number, line: number) => body.takeChunk(text, start, line);
    const options = { onProgress, takeChunk };
    const problem = forEachRecord(text, plan.sample.syntax, body.visit, options) ?? body.problem;
    if (problem) return refuse(problem);
    body.finish();
    return accept(body);
  }

  private takeChunk(text: string, start: number, line: number): number | undefined {
    // The first rows are read here, and settle the columns' decimal marks.
    if (this.rowCount === 0) return undefined;
    const { columns } = this;
    this.ahead ??= new ReadAhead(text, {
      syntax: this.plan.sample.syntax,
      profiles: this.plan.profiles,
      header: this.plan.header?.cells,
      marks: columns.map((column) => column.plainMark),
    });
    const rows = this.ahead.rowsAt(start);
    if (!rows) return undefined;
    this.keepClosingLines();
    this.blanksAmongRows = this.blankCount;
    storePlainRows(rows, columns, this.rowCount);
    for (let i = 0; i < rows.rowCount; i++) this.openRow(line + i, line + i, columns.length);
    return rows.rowCount;
  }

  private openRow(line: number, lastLine: number, cellCount: number): number {
    const row = this.rowCount++;
    this.lines[row] = line;
    this.lastLines[row] = lastLine;
    this.cellCounts[row] = cellCount;
    return row;
  }

  private readonly visit = (cells: string[], line: number, lastLine: number): boolean => {
    const { firstDataLine, header } = this.plan;
    if (lastLine > line) this.checkLineBreaks(cells, line, lastLine);
    if (line < firstDataLine) {
      if (line === header?.line || cells.every((cell) => cell.trim() === '')) return false;
      const isAbove = header === undefined || line < header.line;
      const place = isAbove ? 'above the table' : 'under the header and holds no values';
      this.skip(cells, line, `it stands ${place}`);
      return false;
    }
    const kind = line === firstDataLine && !header ? 'data' : this.classifier.kindOf(cells);
    if (kind === 'data') {
      if (this.closing.length > 0) this.keepClosingLines();
      this.addRow(cells, line, lastLine);
      this.blanksAmongRows = this.blankCount;
    } else if (kind === 'closing') this.closing.push({ cells, line, lastLine });
    else if (kind !== 'blank') this.skip(cells, line, SKIPPED[kind]);
    else if (this.rowCount > 0) {
      this.firstBlankLine ??= line;
      this.blankCount++;
    }
    return this.problem !== undefined;
  };

  private addRow(record: readonly string[], line: number, lastLine: number): void {
    const { columns } = this;
    const cells = record.length > columns.length ? this.rejoined(record, line) : record;
    const row = this.openRow(line, lastLine, cells.length);
    for (let j = 0; j < columns.length; j++) columns[j].add(row, j < cells.length ? cells[j] : '');
    if (cells.length !== columns.length) this.checkWidth(cells, row);
  }

  /** Puts a sentence back together that was typed with commas and without quotes. */
  private rejoined(cells: readonly string[], line: number): readonly string[] {
    const { proseColumn, profiles, sample } = this.plan;
    if (proseColumn === undefined || cells[cells.length - 1].trim() === '') return cells;
    const parts = cells.slice(proseColumn, proseColumn + cells.length - this.columns.length + 1);
    const joined = cells.toSpliced(proseColumn, parts.length, parts.join(sample.syntax.delimiter));
    const [before, after] = [cells, joined].map((row) => fitOf(row.map(trimCell), profiles));
    const gain = before.misfits + before.novel - after.misfits - after.novel;
    if (gain < 0 || (gain === 0 && cellShape(parts[1].trim()) !== 'word')) return cells;
    this.notices.add('ragged-row', () => ({
      message: `Line ${line} has ${cells.length} cells where the table has ${joined.length}. The extra ones are read as part of the text in column ${proseColumn + 1}.`,
      line,
    }));
    return joined;
  }

  private checkWidth(cells: readonly string[], row: number): void {
    const { neededCells } = this.plan;
    const isShort = cells.length < neededCells;
    if (!isShort && cells.slice(this.columns.length).every((cell) => cell.trim() === '')) return;
    this.raggedRows.push(row);
    const line = this.lines[row];
    const effect = isShort ? 'The rest are read as missing' : 'The extra ones are ignored';
    const expected = isShort ? neededCells : this.columns.length;
    this.notices.add('ragged-row', () => ({
      message: `Line ${line} has ${counted(cells.length, 'cell')} where the table has ${expected}. ${effect}.`,
      line,
    }));
  }

  /** Two stray quotes join the rows between them into one cell, and that is valid CSV. */
  private checkLineBreaks(cells: readonly string[], line: number, lastLine: number): void {
    const { syntax, width } = this.plan.sample;
    const lines = cells.join(syntax.delimiter).split('\n');
    const rows = lines.filter((text) => countOf(syntax.delimiter, text) === width - 1).length;
    if (width < 2 || rows < lines.length * 0.9) return;
    const hasQuantities = cells.some((cell) => /\n[-\d.]+[^\w\s][-\d.]/.test(cell));
    if (rows >= SWALLOWED_ROWS && (width > 2 || hasQuantities)) {
      this.problem = unclosedQuote(line, syntax);
    }
    this.notices.add('joined-lines', () => ({
      message: `Lines ${line} to ${lastLine} look like separate rows, but quotes make them one.`,
      line,
    }));
  }

  private keepClosingLines(): void {
    for (const { cells, line, lastLine } of this.closing) this.addRow(cells, line, lastLine);
    this.closing = [];
  }

  private finish(): void {
    if (this.closing.length > this.rowCount) this.keepClosingLines();
    for (const { cells, line } of this.closing) this.skip(cells, line, SKIPPED.closing);
    if (isSumOfRowsAbove(this.columns, this.rowCount - 1)) {
      this.rowCount--;
      for (const column of this.columns) column.remove(this.rowCount);
      if (this.raggedRows.at(-1) === this.rowCount) this.raggedRows.pop();
      this.skip([], this.lines[this.rowCount], SKIPPED.total);
    }
    this.checkHeaderWidth();
    const { blanksAmongRows: count, firstBlankLine: line } = this;
    if (count === 0) return;
    const others = count > 1 ? `, like ${counted(count - 1, 'other')}` : '';
    const message = `Line ${line} is blank and is skipped${others}.`;
    this.notices.add('blank-line', () => ({ message, line }));
  }

  /** Where most rows outrun the header, its names may stand over the wrong columns. */
  private checkHeaderWidth(): void {
    const { header, sample } = this.plan;
    if (header === undefined || header.cells.length >= sample.width) return;
    const { line, cells: names } = header;
    const outruns = (row: SampleRecord) =>
      row.line > line && row.cells.slice(names.length).some(Boolean);
    if (sample.records.filter(outruns).length * 2 < sample.records.length) return;
    this.notices.add('ragged-row', () => ({
      message: `The header on line ${line} has ${counted(names.length, 'name')}, but most rows have ${sample.width} cells. The names go to the first columns.`,
      line,
    }));
  }

  private skip(cells: readonly string[], line: number, reason: string): void {
    this.notices.add('skipped-line', () => {
      const text = cells
        .filter((cell) => cell.trim() !== '')
        .join(this.plan.sample.syntax.delimiter);
      return {
        message: `Line ${line}${text && ` (${quoted(text)})`} is skipped: ${reason}.`,
        line,
      };
    });
  }
}
