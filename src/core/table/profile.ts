import { foldCase } from './levels';
import { cellShape, isComment, type Sample } from './sample';

/** What a column looks like in the sample. It serves to tell data rows from other lines. */
export interface ColumnProfile {
  /** Mostly numbers or dates. */
  readonly isQuantity: boolean;
  /** Often several words, and seldom the same ones. */
  readonly isProse: boolean;
  /** Its values come back often, so that one which does not stands out. */
  readonly repeats: boolean;
  readonly counts: ReadonlyMap<string, number>;
}

export function profileColumns({ records, width }: Sample): ColumnProfile[] {
  const rows = records.map(({ cells }) => cells).filter((cells) => !isComment(cells));
  const first = rows.find((cells) => cells.length === width);
  // A repeated header must not make its names look like values.
  const full = rows.filter(
    (cells) =>
      cells.length === width && (cells === first || cells.some((c, j) => c !== first?.[j])),
  );
  const body = full.slice(Math.min(Math.floor(full.length / 2), 10));
  return Array.from({ length: width }, (_, j) => {
    const counts = new Map<string, number>();
    for (const cells of full) {
      const key = foldCase(cells[j]);
      counts.set(key, (counts.get(key) ?? 0) + 1);
    }
    let [quantities, words, phrases] = [0, 0, 0];
    for (const cells of body) {
      const shape = cellShape(cells[j]);
      if (shape === 'quantity') quantities++;
      if (shape === 'word') words++;
      if (shape === 'word' && /\s\S+\s/.test(cells[j])) phrases++;
    }
    return {
      isQuantity: quantities > 0 && quantities >= words,
      isProse: phrases * 3 > body.length && counts.size * 2 > Math.min(full.length, 30),
      repeats: counts.size - 1 <= (full.length - 1) * 0.6,
      counts,
    };
  });
}

/** How a record's cells compare with their columns. */
export interface Fit {
  /** Numbers and dates in columns of them. */
  quantities: number;
  /** Words that no other row has, in columns of numbers or dates. */
  misfits: number;
  /** Words that other rows of their column have too. */
  familiar: number;
  /** Words that no other row has, in columns whose values repeat. */
  novel: number;
  /** Cells that are not blank. */
  filled: number;
}

/** `cells` are trimmed. */
export function fitOf(cells: readonly string[], profiles: readonly ColumnProfile[]): Fit {
  const fit = { quantities: 0, misfits: 0, familiar: 0, novel: 0, filled: 0 };
  cells.forEach((cell, j) => {
    if (cell !== '') fit.filled++;
    const shape = cellShape(cell);
    if (shape === 'missing' || j >= profiles.length) return;
    const { isQuantity, repeats, counts } = profiles[j];
    if (isQuantity && shape === 'quantity') fit.quantities++;
    else if ((counts.get(foldCase(cell)) ?? 0) > 1) fit.familiar++;
    else if (isQuantity) fit.misfits++;
    else if (repeats) fit.novel++;
  });
  return fit;
}

/** A line drawn under a header or around a table, as in Markdown and database consoles. */
export function isRule(cells: readonly string[]): boolean {
  return cells.every((cell) => /^[-+:=_` ]*$/.test(cell)) && cells.some((cell) => cell.length > 2);
}
