import Papa from 'papaparse';
import type { Notice } from '../outcome';
import { formatCount } from '../wording';
import { standardise, type Syntax } from './fields';
import { MAX_RECORD_LENGTH } from './limits';
import { countOf, LineWalker } from './lines';

/** Takes a record and its 1-based first and last line. Returns true to stop reading. */
export type RecordVisitor = (cells: string[], line: number, lastLine: number) => boolean;

/** Small enough that a chunk's lines and cells die young. */
const CHUNK_LENGTH = 2 ** 16;

interface RecordOptions {
  readonly onProgress?: (fraction: number) => void;
  /** May take the chunk that starts here by other means, and then gives its number of lines. */
  readonly takeChunk?: (start: number, line: number) => number | undefined;
}

/**
 * Gives every record to `visit`, blank ones too, and returns the problem if one ends the reading.
 * The text is parsed a chunk at a time, so that no second copy of it is ever held.
 */
export function forEachRecord(
  text: string,
  syntax: Syntax,
  visit: RecordVisitor,
  { onProgress, takeChunk }: RecordOptions = {},
): Notice | undefined {
  let start = text.startsWith('\ufeff') ? 1 : 0;
  let line = 1;
  let length = CHUNK_LENGTH;
  let mends = false;
  while (start < text.length) {
    const { source, next } = chunkAt(text, start, length);
    const tooLong = source.length > MAX_RECORD_LENGTH ? findLongLine(source, line) : undefined;
    if (tooLong) return tooLong;
    const taken = mends || length > CHUNK_LENGTH ? undefined : takeChunk?.(start, line);
    const result: ChunkResult =
      taken === undefined
        ? readChunk(source, line, syntax, mends, visit)
        : { line: line + taken, stopped: false };
    if (result.stopped) return undefined;

    if (result.fault === undefined) {
      start = next;
      length = CHUNK_LENGTH;
    } else {
      // The record is read again: with its quotes mended, then with more text to close them.
      const skipped = new LineWalker(source).moveTo(result.line - line + 1).start;
      const pending = source.length - skipped;
      const isLast = start + source.length === text.length;
      const mayClose = result.fault.isOpen && !isLast && pending <= MAX_RECORD_LENGTH;
      if (mends && !mayClose) return unclosedQuote(result.fault.line, syntax);
      mends ||= !mayClose;
      start += skipped;
      length = Math.max(CHUNK_LENGTH, 2 * pending);
    }
    line = result.line;
    onProgress?.(start / text.length);
  }
  return undefined;
}

/** Whole lines from `start`, without the last line break, and where the lines after them start. */
export function chunkAt(text: string, start: number, length = CHUNK_LENGTH) {
  const lineBreak = /\r\n?|(?<!\r)\n/g;
  lineBreak.lastIndex = start + length;
  const found = lineBreak.exec(text);
  const source = text.slice(start, found?.index);
  return { source, next: found ? lineBreak.lastIndex : text.length };
}

/** @param mends Whether a stray quote has been met. */
export function readChunk(
  source: string,
  line: number,
  syntax: Syntax,
  mends: boolean,
  visit: RecordVisitor,
): ChunkResult {
  const chunk = source.includes('\r') ? source.replace(/\r\n?/g, '\n') : source;
  const isUntidy = mends || syntax.delimiter === ' ' || hasPaddedQuote(chunk, syntax);
  return parseChunk(isUntidy ? standardise(chunk, syntax) : chunk, line, syntax, visit);
}

function hasPaddedQuote(chunk: string, { quote }: Syntax): boolean {
  if (!chunk.includes(quote)) return false;
  return chunk.includes(` ${quote}`) || chunk.includes(`\t${quote}`) || chunk.endsWith(' ');
}

interface ChunkResult {
  /** The first line that was not read. */
  line: number;
  stopped: boolean;
  /** `isOpen`: the chunk ended inside the quotes. */
  fault?: { line: number; isOpen: boolean };
}

function parseChunk(chunk: string, line: number, syntax: Syntax, visit: RecordVisitor) {
  const result: ChunkResult = { line, stopped: false };
  const hasQuotes = chunk.includes(syntax.quote);
  // papaparse drops a leading byte order mark, and gives no record for an empty text.
  const text = chunk.startsWith('\ufeff') ? chunk.slice(1) : chunk;
  if (text === '') return { ...result, line: line + 1, stopped: visit([''], line, line) };
  let recordStart = 0;
  splitRecords(text, syntax, ({ data, errors, meta }) => {
    if (errors.length > 0) {
      const [{ code, index }] = errors;
      const faultLine = result.line + countOf('\n', text, recordStart, index);
      result.fault = { line: faultLine, isOpen: code === 'MissingQuotes' };
      return true;
    }
    const breaks = hasQuotes ? countOf('\n', text, recordStart, meta.cursor - 1) : 0;
    recordStart = meta.cursor;
    result.stopped = visit(data, result.line, result.line + breaks);
    result.line += breaks + 1;
    return result.stopped;
  });
  return result;
}

/** @param take Returns true to stop. */
function splitRecords(
  text: string,
  { delimiter, quote }: Syntax,
  take?: (record: Papa.ParseStepResult<string[]>) => boolean,
): void {
  let parser: Papa.Parser | undefined;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    quoteChar: quote,
    escapeChar: quote,
    // The fast mode is the slower one, except on cells of one character.
    fastMode: countOf(delimiter, text, 0, 200) > 90 && !text.includes(quote),
    step(record, running) {
      parser = running;
      if (take?.(record)) parser.abort();
    },
  });
  // papaparse's closures live until a full collection, and would keep every chunk and its rows.
  take = undefined;
  parser?.abort();
}

export function unclosedQuote(line: number, { quote }: Syntax): Notice {
  return {
    code: 'unclosed-quote',
    message: `The quote (${quote}) that opens a cell on line ${line} is not closed. Close it, or write it twice if it is part of a quoted cell.`,
    line,
  };
}

function findLongLine(source: string, firstLine: number): Notice | undefined {
  const lines = new LineWalker(source);
  while (lines.end - lines.start <= MAX_RECORD_LENGTH) {
    if (lines.moveTo(lines.line + 1).start >= source.length) return undefined;
  }
  const line = firstLine + lines.line - 1;
  return {
    code: 'line-too-long',
    message: `Line ${line} is longer than the limit of ${formatCount(MAX_RECORD_LENGTH)} characters.`,
    line,
  };
}
