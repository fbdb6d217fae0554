import { accept, type Outcome, type Refusal, refuse } from '../outcome';
import type { BodyPlan } from './body';
import { columnNames } from './column-names';
import { sampleWithBestSyntax } from './dialect';
import { findLayout, type HeaderHint } from './header';
import { checkFileSize, checkShape } from './limits';
import { countFilledLines, countOf } from './lines';
import { type DecimalMark, parseNumber } from './numbers';
import { profileColumns } from './profile';
import type { Sample } from './sample';

/** What the first records say about a file: enough to read the rest in one pass. */
export interface TablePlan extends BodyPlan {
  readonly names: readonly string[];
  /** The decimal point, where nothing hints at decimal commas. */
  readonly presumedMark?: DecimalMark;
}

export function planTable(
  text: string,
  delimiter: string | undefined,
  headerHint: HeaderHint,
): Outcome<TablePlan> {
  const refusal = checkFileSize(text.length) ?? checkIsText(text);
  if (refusal) return refusal;
  const sampled = sampleWithBestSyntax(text, delimiter);
  if (!sampled.ok) return sampled;
  const sample = sampled.value;
  if (sample.problem) return refuse(sample.problem);
  if (sample.records.length === 0) {
    return refuse({ code: 'empty-file', message: 'The file is empty.' });
  }
  const capacity = countFilledLines(text);
  const tooWide = checkShape(capacity, sample.width);
  if (tooWide) return tooWide;

  const profiles = profileColumns(sample);
  const layout = findLayout(sample, profiles, headerHint);
  const headerCells = layout.header?.cells ?? [];
  const columnCount = Math.max(sample.width, headerCells.length);
  const rows = sample.records.filter(({ line }) => line >= layout.firstDataLine);
  const usualRows = rows.filter(({ cells }) => cells.length === sample.width);
  const prose = [...profiles.keys()].filter((j) => profiles[j].isProse);
  const reach = (cells: readonly string[]) => cells.findLastIndex((cell) => cell !== '') + 1;
  const reaches = layout.header ? [reach(headerCells)] : usualRows.map(({ cells }) => reach(cells));
  return (
    checkShape(capacity, columnCount) ??
    accept({
      ...layout,
      sample,
      profiles,
      capacity,
      neededCells: Math.max(1, ...reaches),
      proseColumn: prose.length === 1 ? prose[0] : undefined,
      names: columnNames(headerCells, columnCount),
      presumedMark: mayHaveDecimalCommas(sample) ? undefined : '.',
    })
  );
}

function mayHaveDecimalCommas({ syntax, records }: Sample): boolean {
  const hasCommas = (cell: string) => cell.includes(',') && parseNumber(cell) !== undefined;
  return syntax.delimiter === ';' || records.some(({ cells }) => cells.some(hasCommas));
}

const INSPECTED_LENGTH = 4096;

function checkIsText(text: string): Refusal | undefined {
  const head = text.slice(0, INSPECTED_LENGTH);
  const controls = head.length - head.replace(/(?!\s)\p{Cc}/gu, '').length;
  if (controls <= 2 + head.length / 50) return undefined;
  if (countOf('\0', head) * 3 > head.length && controls - countOf('\0', head) < head.length / 50) {
    return refuse({
      code: 'undecodable',
      message: 'The file is full of null characters, as UTF-16 is when read in another encoding.',
    });
  }
  return refuse({
    code: 'binary-file',
    message: 'The file holds binary data, not a table of text. Save or export it as CSV first.',
  });
}
