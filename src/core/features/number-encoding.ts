import type { Design, Precision } from '../math/design';
import { type Refusal, refuse } from '../outcome';
import { quoted } from '../table/notices';
import { isNumeric, type NumericColumn, type Table } from '../table/table';

/** One feature: (value − center) / scale, with `mean` for a missing value. */
export interface NumberEncoding extends Pick<
  NumericColumn,
  'name' | 'index' | 'kind' | 'spelling'
> {
  readonly mean: number;
  /** The mean, or 0 with scaling off. */
  readonly center: number;
  /** The population SD after imputing; 1 with scaling off or for a constant. */
  readonly scale: number;
}

/** No feature is larger, so that sums of squares stay finite. */
export const MAX_FEATURE = 1e100;
const MAX_SINGLE_FEATURE = 1e38;

/** Refuses values too large to train on as they are. */
export function checkUnscaled(
  table: Table,
  featureColumns: readonly number[],
): Refusal | undefined {
  for (const column of featureColumns.map((index) => table.columns[index]).filter(isNumeric)) {
    const row = column.values.findIndex((value) => Math.abs(value) > MAX_FEATURE);
    if (row < 0) continue;
    return refuse({
      code: 'value-too-large',
      message: `${column.values[row]} on line ${table.lines[row]}, in ${quoted(column.name)}, is too large to train on without scaling.`,
      line: table.lines[row],
      column: column.index + 1,
      remedy: { title: 'Turn scaling on', change: { scale: true } },
    });
  }
  return undefined;
}

export function fitNumber(
  column: NumericColumn,
  rows: Int32Array,
  scaled: boolean,
): NumberEncoding {
  const { name, index, kind, spelling } = column;
  const { mean, deviation } = moments(column.values, rows);
  const scale = scaled && deviation > 0 ? deviation : 1;
  return { name, index, kind, spelling, mean, center: scaled ? mean : 0, scale };
}

function moments(values: Float64Array, rows: Int32Array): { mean: number; deviation: number } {
  let low = Infinity;
  let high = -Infinity;
  let count = 0;
  let sum = 0;
  for (let i = 0; i < rows.length; i++) {
    const value = values[rows[i]];
    if (Number.isNaN(value)) continue;
    if (value < low) low = value;
    if (value > high) high = value;
    sum += value;
    count++;
  }
  if (!(low < high)) return { mean: count > 0 ? low : 0, deviation: 0 };

  // A power of two near the largest value divides exactly, and keeps 1e±300 finite when squared.
  const unit = 2 ** Math.floor(Math.log2(Math.min(1e300, Math.max(-low, high, 1e-300))));
  const perUnit = 1 / unit;
  const rough = Number.isFinite(sum) ? (sum / count) * perUnit : 0;
  let offsets = 0;
  let squares = 0;
  for (let i = 0; i < rows.length; i++) {
    const offset = values[rows[i]] * perUnit - rough;
    if (Number.isNaN(offset)) continue;
    offsets += offset;
    squares += offset * offset;
  }
  const spread = Math.max(0, squares - (offsets * offsets) / count);
  return {
    mean: Number.isFinite(sum) ? sum / count : (offsets / count) * unit,
    deviation: Math.sqrt(spread / rows.length) * unit,
  };
}

/** Columns become rows a tile at a time, so that the writes stay in the cache. */
const TILE_ROWS = 256;

export function encodeNumbers(
  encodings: readonly NumberEncoding[],
  columns: readonly NumericColumn[],
  rowCount: number,
  precision: Precision,
): Design['dense'] {
  const width = encodings.length;
  const isSingle = precision === 'single';
  const dense = new (isSingle ? Float32Array : Float64Array)(rowCount * width);
  const limit = isSingle ? MAX_SINGLE_FEATURE : MAX_FEATURE;
  for (let first = 0; first < rowCount; first += TILE_ROWS) {
    const end = Math.min(rowCount, first + TILE_ROWS);
    for (let j = 0; j < width; j++) {
      const { mean, center, scale } = encodings[j];
      const { values } = columns[j];
      for (let row = first; row < end; row++) {
        const value = values[row];
        let feature = (value - center) / scale;
        if (!(Math.abs(feature) <= limit)) {
          // Halved, because the difference of two finite values can overflow.
          const half = ((Number.isNaN(value) ? mean : value) / 2 - center / 2) / scale;
          feature = Math.max(-limit, Math.min(limit, 2 * half));
        }
        dense[row * width + j] = feature;
      }
    }
  }
  return dense;
}
