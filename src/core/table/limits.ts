import { type Refusal, refuse } from '../outcome';
import { formatCount } from '../wording';

/** In bytes on disk, or in characters once decoded. A JavaScript string ends at 512 MiB. */
export const MAX_FILE_SIZE = 500 * 2 ** 20;
export const MAX_COLUMNS = 200_000;
/** A Map of a column's distinct values ends at 2²⁴ entries. */
export const MAX_ROWS = 16_000_000;
/** Keeps the encoded table, at 8 bytes a cell, in one buffer under 2 GiB. */
export const MAX_CELLS = 265_000_000;
export const MAX_RECORD_LENGTH = 20_000_000;
export const MAX_CLASSES = 100;

export function checkFileSize(size: number): Refusal | undefined {
  if (size <= MAX_FILE_SIZE) return undefined;
  const megabytes = Math.ceil(size / 2 ** 20);
  return refuse({
    code: 'file-too-large',
    message: `The file is ${formatCount(megabytes)} MiB, and the limit is ${MAX_FILE_SIZE / 2 ** 20} MiB.`,
  });
}

export function checkShape(lineCount: number, columnCount: number): Refusal | undefined {
  const exceeded = [
    { noun: 'columns', count: columnCount, limit: MAX_COLUMNS },
    { noun: 'rows', count: lineCount - 1, limit: MAX_ROWS },
    { noun: 'cells', count: (lineCount - 1) * columnCount, limit: MAX_CELLS },
  ].find(({ count, limit }) => count > limit);
  if (!exceeded) return undefined;
  const { noun, count, limit } = exceeded;
  return refuse({
    code: `too-many-${noun}`,
    message: `The table has ${formatCount(count)} ${noun}, and the limit is ${formatCount(limit)}.`,
  });
}
