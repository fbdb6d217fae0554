import type { ModelChoices } from '../choices';
import { stratifiedSample } from '../model/class-rows';
import type { FitMonitor } from '../model/fit';
import type { Column } from '../table/table';
import type { Dataset } from './fold-fitter';
import { FoldFitter } from './fold-fitter';
import { assignFolds } from './folds';
import { countPredictions, emptyConfusion, qualityOf, scoreOf } from './quality';

/** Held-out scores of the two kernels, each at its defaults, on the same rows. */
export interface KernelTrial {
  readonly linear: number;
  readonly gaussian: number;
  readonly rowCount: number;
}

export const TRIED_KERNEL = { kernel: 'rbf', C: 1, gamma: undefined, loss: 'hinge' } as const;

const MOST_ROWS = 2000;
const FEWEST_ROWS = 200;
const MOST_CELLS = 500_000;

/** Undefined if the sample is too small to cross-validate. */
export function tryKernel(
  whole: Dataset,
  choices: ModelChoices,
  monitor?: FitMonitor,
): KernelTrial | undefined {
  const affordable = Math.max(FEWEST_ROWS, MOST_CELLS / whole.task.featureColumns.length);
  const rows = stratifiedSample(whole.task, whole.folds.shuffled, Math.min(MOST_ROWS, affordable));
  const columns = whole.table.columns.map((column) => selectCells(column, rows));
  const table = { ...whole.table, rowCount: rows.length, columns };
  const task = { ...whole.task, rowClasses: rows.map((row) => whole.task.rowClasses[row]) };
  const folds = assignFolds(table, task, { folds: 5, seed: choices.seed });
  if (!folds.ok) return undefined;

  const fitter = new FoldFitter({ table, task, folds: folds.value });
  const scores: number[] = [];
  for (const kernel of ['linear', 'rbf'] as const) {
    const tried = { ...choices, ...TRIED_KERNEL, kernel, sampleRows: undefined };
    const confusion = emptyConfusion(task.label.classes.length);
    for (let fold = 0; fold < folds.value.count; fold++) {
      const result = fitter.holdOut(fold, tried, monitor);
      countPredictions(confusion, task.rowClasses, result.rows, result.classes);
    }
    scores.push(scoreOf(qualityOf(confusion), choices.balanced));
  }
  return { linear: scores[0], gaussian: scores[1], rowCount: rows.length };
}

function selectCells(column: Column, rows: Int32Array): Column {
  return 'codes' in column
    ? { ...column, codes: rows.map((row) => column.codes[row]) }
    : { ...column, values: Float64Array.from(rows, (row) => column.values[row]) };
}
