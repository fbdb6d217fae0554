import { accept, type Outcome, type Refusal, refuse } from '../outcome';
import type { BodyPlan } from './body';
import { columnNames } from './column-names';
import { sampleWithBestSyntax } from './dialect';
import { findLayout, type HeaderHint } from './header';
import { checkFileSize, checkShape } from './limits';
import { countFilledLines } from './lines';
import { type DecimalMark, parseNumber } from './numbers';
import { checkFormat } from './other-formats';
import { profileColumns } from './profile';
import type { Sample, SampleRecord } from './sample';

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
  const refusal = checkFileSize(text.length) ?? checkFormat(text);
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
    checkSplitNumbers(sample, layout.header, usualRows) ??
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

/** Rows that outrun their header, with bare digits side by side, may be 1,5 or 52,000 unquoted. */
function checkSplitNumbers(
  { syntax }: Sample,
  header: SampleRecord | undefined,
  rows: readonly SampleRecord[],
): Refusal | undefined {
  if (syntax.delimiter !== ',' || header === undefined || rows.length === 0) return undefined;
  const maySplit = ({ cells }: SampleRecord) =>
    cells.slice(header.cells.length).some((cell) => cell !== '') &&
    cells.some(
      (cell, j) => j > 0 && /^\D?\d+,\d+$|^\D?\d+,\d{3}\.\d+$/.test(`${cells[j - 1]},${cell}`),
    );
  if (!rows.every(maySplit)) return undefined;
  const [{ line, cells }] = rows;
  return refuse({
    code: 'short-header',
    message: `Line ${line} and most others have ${cells.length} cells, but the header has ${header.cells.length}. If numbers hold commas, put them in quotes; otherwise name every column.`,
    line,
  });
}

function mayHaveDecimalCommas({ syntax, records }: Sample): boolean {
  const hasCommas = (cell: string) => cell.includes(',') && parseNumber(cell) !== undefined;
  return syntax.delimiter === ';' || records.some(({ cells }) => cells.some(hasCommas));
}
