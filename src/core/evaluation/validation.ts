import { keepRows } from '../model/class-rows';
import type { Notice } from '../outcome';
import type { Dataset, FoldResult } from './fold-fitter';
import { countPredictions, emptyConfusion, qualityOf } from './quality';
import type { Roc, Validation } from './results';
import { rocOf } from './roc';

const MOST_SUSPECTS = 100;

const STALLED: Notice = {
  code: 'fold-stalled',
  message: 'The fit of a fold stopped short of the optimum, so the held-out figures are rough.',
};

export function validationOf(dataset: Dataset, results: readonly FoldResult[]): Validation {
  const { table, task, folds } = dataset;
  const classes = new Int32Array(table.rowCount).fill(-1);
  const scores = new Float64Array(table.rowCount).fill(NaN);
  const confusion = emptyConfusion(task.label.classes.length);
  for (const result of results) {
    countPredictions(confusion, task.rowClasses, result.rows, result.classes);
    for (let i = 0; i < result.rows.length; i++) {
      classes[result.rows[i]] = result.classes[i];
      scores[result.rows[i]] = result.scores[i];
    }
  }
  return {
    ...qualityOf(confusion),
    folds: folds.count,
    heldOut: { classes, scores },
    suspects: suspectsOf(dataset, results),
    notices: results.every(({ optimal }) => optimal) ? folds.notices : [...folds.notices, STALLED],
  };
}

/** Mispredicted rows, by how far their label lost. A class too rare to be learned is not suspect. */
function suspectsOf({ task, folds }: Dataset, results: readonly FoldResult[]): number[] {
  const classCount = task.label.classes.length;
  let worst: { row: number; margin: number }[] = [];
  let cutoff = 0;
  const keepWorst = () =>
    worst.sort((a, b) => a.margin - b.margin || a.row - b.row).slice(0, MOST_SUSPECTS);
  for (const { rows, classes, margins } of results) {
    for (let i = 0; i < rows.length; i++) {
      const own = task.rowClasses[rows[i]];
      if (classes[i] === own || !folds.wellSampled[own]) continue;
      let margin = 0;
      for (let k = 0; k < classCount; k++) margin = Math.min(margin, margins[i * classCount + k]);
      if (margin >= cutoff || worst.push({ row: rows[i], margin }) < 10 * MOST_SUSPECTS) continue;
      worst = keepWorst();
      cutoff = worst[MOST_SUSPECTS - 1].margin;
    }
  }
  return keepWorst().map(({ row }) => row);
}

/** Of the pair's own machine, on the rows of its two classes. */
export function heldOutRoc(
  { task, folds }: Dataset,
  results: readonly FoldResult[],
  [negative, positive]: readonly [number, number],
): Roc {
  const { rowClasses, label } = task;
  const scoresOf = (own: number, other: number, sign: number) => {
    const size = keepRows(folds.shuffled, (row) => rowClasses[row] === own).length;
    const scores = new Float32Array(size);
    let count = 0;
    for (const { rows, margins } of results) {
      for (let i = 0; i < rows.length; i++) {
        if (rowClasses[rows[i]] !== own) continue;
        scores[count++] = sign * margins[i * label.classes.length + other];
      }
    }
    return scores;
  };
  return rocOf(
    [negative, positive],
    scoresOf(negative, positive, -1),
    scoresOf(positive, negative, 1),
  );
}
