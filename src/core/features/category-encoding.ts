import type { CategoryBlock } from '../math/design';
import { compareText, levelKey } from '../table/levels';
import type { CodedColumn } from '../table/table';

/**
 * One 0/1 feature for each of `levels`, then one for all of `pooled` if there are any, then one
 * for a missing value if `hasMissing`. An unseen value joins the pool, or is all zeros without one.
 */
export interface CategoryEncoding extends Pick<CodedColumn, 'name' | 'index' | 'folding'> {
  readonly levels: readonly string[];
  readonly pooled: readonly string[];
  readonly hasMissing: boolean;
}

/** A column with no more levels than this keeps them all. */
const FEW_LEVELS = 20;
export const MIN_LEVEL_ROWS = 3;

export function fitCategory(column: CodedColumn, rows: Int32Array): CategoryEncoding {
  const { name, index, folding } = column;
  const counts = levelCounts(column, rows);
  const seen = column.levels
    .map((level, code) => ({ level, key: levelKey(level, folding), count: counts[code] }))
    .filter(({ count }) => count > 0)
    .sort((a, b) => compareText(a.key, b.key));
  const needed = seen.length > FEW_LEVELS ? MIN_LEVEL_ROWS : 1;
  return {
    name,
    index,
    folding,
    levels: seen.filter(({ count }) => count >= needed).map(({ level }) => level),
    pooled: seen.filter(({ count }) => count < needed).map(({ level }) => level),
    hasMissing: seen.reduce((sum, { count }) => sum + count, 0) < rows.length,
  };
}

/** How many of the rows hold each level. */
export function levelCounts({ levels, codes }: CodedColumn, rows: Int32Array): Int32Array {
  const counts = new Int32Array(levels.length);
  for (let i = 0; i < rows.length; i++) {
    const code = codes[rows[i]];
    if (code >= 0) counts[code]++;
  }
  return counts;
}

export function slotCount({ levels, pooled, hasMissing }: CategoryEncoding): number {
  return levels.length + (pooled.length > 0 ? 1 : 0) + (hasMissing ? 1 : 0);
}

export function encodeCategory(encoding: CategoryEncoding, column: CodedColumn): CategoryBlock {
  const { folding, hasMissing } = encoding;
  const slots = new Map(encoding.levels.map((level, slot) => [levelKey(level, folding), slot]));
  const levelCount = slotCount(encoding);
  const poolSlot = encoding.pooled.length > 0 ? encoding.levels.length : -1;
  const missingSlot = hasMissing ? levelCount - 1 : -1;
  const slotOfCode = Int32Array.from(
    column.levels,
    (level) => slots.get(levelKey(level, folding)) ?? poolSlot,
  );
  const { codes } = column;
  const levels = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) {
    levels[row] = codes[row] < 0 ? missingSlot : slotOfCode[codes[row]];
  }
  return { levelCount, levels };
}

/** Tells whether a value was in the training rows. */
export function seenInTraining(encoding: CategoryEncoding): (value: string) => boolean {
  const { levels, pooled, folding } = encoding;
  const keys = new Set([...levels, ...pooled].map((level) => levelKey(level, folding)));
  return (value) => keys.has(levelKey(value, folding));
}
