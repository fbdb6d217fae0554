import type { Dialect } from './table';

export type Syntax = Pick<Dialect, 'delimiter' | 'quote'>;

/** The parts of regular expressions that match fields. */
function patterns({ delimiter, quote: q }: Syntax) {
  const escaped = `\\u${delimiter.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const stops = `${delimiter === ' ' ? ' \\t' : escaped}\\r\\n`;
  const pad = delimiter === ' ' ? '' : delimiter === '\t' ? ' *' : '[ \\t]*';
  const inner = `${q}[^${q}\\r\\n]*${q}`;
  const unescaped = `[^${q}\\\\\\r\\n]*`;
  const backslashed = `${q}${unescaped}(?:\\\\.${unescaped})+${q}`;
  return {
    stops,
    pad,
    atStart: `(?<![^${stops}])`,
    atEnd: `(?![^${stops}])`,
    quoted: `${q}[^${q}]*(?:${q}${q}[^${q}]*)*${q}`,
    /** A quoted cell that goes on past the end of the text. */
    open: `${q}[^${q}]*(?:${q}${q}[^${q}]*)*$`,
    /** Text that merely opens with a quotation, or whose inner quotes are not doubled. */
    loose: `(?:${backslashed}|(?:${inner}[^${q}${stops}]*)+)`,
  };
}

/**
 * Rewrites what papaparse would misread as standard CSV with the same lines: spaces around
 * quotes, quotes that are part of a cell's text, and runs of spaces as the delimiter.
 */
export function standardise(text: string, syntax: Syntax): string {
  const { delimiter, quote } = syntax;
  const { pad, atStart, atEnd, quoted, open, loose } = patterns(syntax);
  const field = `${atStart}${pad}(?:(${quoted}|${open})${pad}|(${loose}))${atEnd}`;
  const gap = delimiter === ' ' ? '|[ \\t]{2,}|\\t|(?<![^\\n]) | (?![^\\n])' : '';
  return text.replace(
    new RegExp(field + gap, 'g'),
    (match: string, proper: string | undefined, literal: string | undefined, at: number) => {
      if (proper !== undefined) return proper;
      if (literal !== undefined) return quoteCell(literal, quote);
      const atEdge = (text[at - 1] ?? '\n') === '\n' || (text[at + match.length] ?? '\n') === '\n';
      return atEdge ? '' : ' ';
    },
  );
}

export function quoteCell(cell: string, quote: string): string {
  return quote + cell.replaceAll(quote, quote + quote) + quote;
}

/** Where each cell stands in a record's own text: with its quotes, without the spaces around. */
export function cellRanges(record: string, syntax: Syntax): { start: number; end: number }[] {
  const { stops, pad, atEnd, quoted, loose } = patterns(syntax);
  const field = new RegExp(`${pad}(?:${quoted}${pad}|${loose})${atEnd}|[^${stops}]*`, 'y');
  const spaced = syntax.delimiter === ' ';
  const ranges = [];
  for (let at = 0; at <= record.length; at++) {
    field.lastIndex = at;
    const cell = field.exec(record)?.[0] ?? '';
    const start = at + cell.length - cell.trimStart().length;
    if (cell !== '' || !spaced) ranges.push({ start, end: start + cell.trim().length });
    at += cell.length;
  }
  return ranges;
}
