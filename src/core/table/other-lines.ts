import type { ColumnCells } from './column-cells';
import { foldCase, trimCell } from './levels';
import { type ColumnProfile, fitOf, isRule } from './profile';
import { cellShape, isComment } from './sample';

/** `closing`: a totals line or a footer if the table ends with it, but data if more rows follow. */
export type LineKind = 'data' | 'blank' | 'header' | 'comment' | 'total' | 'note' | 'closing';

const TOTAL =
  /^(?:(?:grand |sub-?)?totals?|totale|totaal|sum|summe|gesamt|average|avg|mean|median|count|جمع|مجموع|итого|合计|合計)(?:$|[:\s])/iu;

const REMARK = /: |^[(*]| \S+ /;

/** Tells data rows from the other lines that people leave among and under them. */
export class LineClassifier {
  private readonly names: readonly string[];
  private readonly isNumberFirst: boolean;

  constructor(
    private readonly profiles: readonly ColumnProfile[],
    header: readonly string[] = [],
  ) {
    this.names = header.map(foldCase);
    this.isNumberFirst = profiles[0].isQuantity && !/^[-\d]/.test(header.at(0) ?? '');
  }

  kindOf(raw: readonly string[]): LineKind {
    if (this.isPlainlyData(raw)) return 'data';
    const cells = raw.map(trimCell);
    const first = cells.findIndex((cell) => cell !== '');
    if (first < 0) return 'blank';
    if (this.repeatsHeader(cells)) return 'header';
    if (isRule(cells)) return 'note';

    const { profiles } = this;
    const isShort = cells.length < profiles.length;
    const profile = profiles.at(first);
    const isWord = cellShape(cells[first]) === 'word';
    const isMisfit = isWord && (profile?.isQuantity ?? true);
    const { quantities, misfits, familiar, filled } = fitOf(cells, profiles);
    const hasValues = quantities + familiar > 0;
    if (cells[0].startsWith('#') && isMisfit) return 'comment';
    if (isComment(cells) && !profile?.isProse && (isShort || !hasValues)) return 'comment';
    if (TOTAL.test(cells[first]) && !profile?.isProse) {
      if (isMisfit) return 'total';
      // A shop or a level may be called Total too, but then the rest of its row is like any other.
      const isRare = (j: number) => (profiles[j].counts.get(foldCase(cells[j])) ?? 0) < 2;
      const isOdd =
        filled < profiles.length || profiles.some((p, j) => j !== first && p.repeats && isRare(j));
      if (/^(sub|grand)/i.test(cells[first]) && (isOdd || /totals?\W*$/i.test(cells[first])))
        return 'total';
      if (isOdd && isRare(first) && familiar === 0) return 'closing';
    }
    if (profiles.length === 1 || hasValues) return isShort && isMisfit ? 'closing' : 'data';
    if (misfits > 0 && (isShort || filled === 1 || misfits > 1)) return 'note';
    if (filled === 1 && !profile?.isProse && REMARK.test(cells[first])) {
      if (isShort || profiles.length > 2) return 'note';
      if (cells[first].includes(': ')) return 'closing';
    }
    return filled === 1 && isShort && profiles.length > 2 ? 'closing' : 'data';
  }

  /** Settles nearly every row from two of its cells. */
  private isPlainlyData(cells: readonly string[]): boolean {
    if (cells.length < this.profiles.length) return false;
    const start = cells[0].charCodeAt(cells[0].startsWith('-') ? 1 : 0);
    if (this.isNumberFirst && start >= 48 && start <= 57) return true;
    const first = cells[0].trim();
    if (first === '' || /^[#/%@=_+:-]/.test(first) || TOTAL.test(first)) return false;
    if (this.names.length > 0 && foldCase(trimCell(first)) === this.names[0]) return false;
    if (this.profiles[0].isQuantity) return cellShape(first) === 'quantity';
    return cells.length > 1 && cells[1].trim() !== '';
  }

  private repeatsHeader(cells: readonly string[]): boolean {
    const { names } = this;
    return (
      names.some((name) => cellShape(name) === 'word') &&
      names.every((name, j) => foldCase(cells.at(j) ?? '') === name)
    );
  }
}

/** A totals line without the word for it: each of its numbers is the sum of those above. */
export function isSumOfRowsAbove(columns: readonly ColumnCells[], last: number): boolean {
  let sums = 0;
  for (const { values } of columns) {
    if (values === undefined || Number.isNaN(values[last])) continue;
    let [sum, terms] = [0, 0];
    for (let row = 0; row < last; row++) {
      if (!values[row]) continue;
      sum += values[row];
      terms++;
    }
    if (!(Math.abs(sum - values[last]) <= 1e-6 * Math.abs(sum))) return false;
    if (terms >= 4 && sum !== 0) sums++;
  }
  return sums >= 2;
}
