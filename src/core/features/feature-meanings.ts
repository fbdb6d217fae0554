import type { Table } from '../table/table';
import { seenInTraining } from './category-encoding';
import { type Encoder, sourceColumns } from './encoder';

export interface Feature {
  /** `age`, `colour=red`, `colour (rare values)`, `colour (missing)` or `message: word`. */
  readonly name: string;
  /** The name of the column that it comes from. */
  readonly column: string;
}

/** One entry for each encoded feature, in order. */
export function describeFeatures({ numbers, categories, texts }: Encoder): Feature[] {
  const from = (column: string, suffixes: string[]) =>
    suffixes.map((suffix) => ({ name: column + suffix, column }));
  return [
    ...numbers.map(({ name }) => ({ name, column: name })),
    ...categories.flatMap(({ name, levels, pooled, hasMissing }) =>
      from(name, [
        ...levels.map((level) => `=${level}`),
        ...(pooled.length > 0 ? [' (rare values)'] : []),
        ...(hasMissing ? [' (missing)'] : []),
      ]),
    ),
    ...texts.flatMap(({ name, words }) =>
      from(
        name,
        words.map((word) => `: ${word}`),
      ),
    ),
  ];
}

interface Line {
  readonly weights: Float64Array;
  readonly bias: number;
}

/** The weights and bias that give the same score from unscaled values. */
export function inFileUnits(encoder: Encoder, line: Line): Line {
  const weights = line.weights.slice();
  let { bias } = line;
  encoder.numbers.forEach(({ center, scale }, j) => {
    bias -= weights[j] * (center / scale);
    weights[j] /= scale;
  });
  return { weights, bias };
}

/** The row's categories that no training row had. */
export function unseenValues(
  encoder: Encoder,
  table: Table,
  row: number,
): { column: string; value: string }[] {
  const { coded } = sourceColumns(table);
  return encoder.categories.flatMap((encoding) => {
    const { levels, codes } = coded(encoding);
    if (codes[row] < 0) return [];
    const value = levels[codes[row]];
    return seenInTraining(encoding)(value) ? [] : [{ column: encoding.name, value }];
  });
}
