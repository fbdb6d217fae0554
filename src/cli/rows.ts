import type { PredictionReport } from '../protocol/results';

export type Rows = Pick<PredictionReport, 'lines' | 'predictions' | 'label'>;

const ROWS_PER_PIECE = 10_000;

/** In pieces, because millions of rows do not fit in one string. */
export function* formatRows(
  { lines, predictions }: Rows,
  separator: string,
  format: (line: number, prediction: number, score: number) => string,
): Generator<string> {
  for (let start = 0; start < lines.length; start += ROWS_PER_PIECE) {
    const texts = Array.from(lines.subarray(start, start + ROWS_PER_PIECE), (line, i) =>
      format(line, predictions.classes[start + i], predictions.scores[start + i]),
    );
    yield (start > 0 ? separator : '') + texts.join(separator);
  }
}
