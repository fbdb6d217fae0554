import type { Design, Precision } from '../math/design';
import type { Column, Table } from '../table/table';
import { type CategoryEncoding, encodeCategory, fitCategory } from './category-encoding';
import { encodeNumbers, fitNumber, type NumberEncoding } from './number-encoding';
import { encodeTexts, fitText, type TextEncoding } from './text-encoding';

/** Turns columns into features, in the order of a design's blocks. Plain JSON data. */
export interface Encoder {
  /** Of the training table, for matching a file without a header by position. */
  readonly columnCount: number;
  readonly numbers: readonly NumberEncoding[];
  readonly categories: readonly CategoryEncoding[];
  readonly texts: readonly TextEncoding[];
}

/** Everything in the result comes from `trainingRows` alone. */
export function fitEncoder(
  table: Table,
  featureColumns: readonly number[],
  trainingRows: Int32Array,
  scale: boolean,
): Encoder {
  const numbers: NumberEncoding[] = [];
  const categories: CategoryEncoding[] = [];
  const texts: TextEncoding[] = [];
  for (const index of featureColumns) {
    const column = table.columns[index];
    if ('values' in column) numbers.push(fitNumber(column, trainingRows, scale));
    else if (column.kind === 'category') categories.push(fitCategory(column, trainingRows));
    else texts.push(fitText(column, trainingRows));
  }
  return { columnCount: table.columns.length, numbers, categories, texts };
}

/** Encodes every row. `table` is the training table or from `readForModel`. */
export function encode(encoder: Encoder, table: Table, precision: Precision = 'double'): Design {
  const { rowCount } = table;
  const { numeric, coded } = sourceColumns(table);
  return {
    rowCount,
    denseCount: encoder.numbers.length,
    dense: encodeNumbers(encoder.numbers, encoder.numbers.map(numeric), rowCount, precision),
    categories: encoder.categories.map((encoding) => encodeCategory(encoding, coded(encoding))),
    sparse: encodeTexts(encoder.texts, encoder.texts.map(coded), rowCount),
  };
}

type Source = Pick<Column, 'name' | 'index'>;

/** Finds the column that an encoding reads. */
export function sourceColumns(table: Table) {
  let byName: Map<string, Column> | undefined;
  const find = ({ name, index }: Source) => {
    if (table.columns.at(index)?.name === name) return table.columns[index];
    byName ??= new Map(table.columns.map((column) => [column.name, column]));
    return byName.get(name);
  };
  return {
    numeric: (source: Source) => {
      const column = find(source);
      if (column && 'values' in column) return column;
      throw new Error(`The table has no numeric column ${source.name}`);
    },
    coded: (source: Source) => {
      const column = find(source);
      if (column && 'codes' in column) return column;
      throw new Error(`The table has no coded column ${source.name}`);
    },
  };
}
