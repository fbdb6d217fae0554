import type { ModelChoices } from '../choices';
import type { Task } from '../features/task';
import { keepRows, labelledRows, stratifiedSample } from '../model/class-rows';
import type { FitMonitor, Solution } from '../model/fit';
import { classifierOf, fitPairs, totalsOf } from '../model/fit';
import type { Predictions } from '../model/model';
import { margin, pairIndex } from '../model/pairs';
import { predict } from '../model/predict';
import { sameEncoding, sampleSizeOf } from '../model/train';
import { TrainingSet } from '../model/training-set';
import type { Table } from '../table/table';
import type { Folds } from './folds';
import { countPredictions, emptyConfusion } from './quality';
import type { Cell, CellResult } from './search';
import { NO_FOLD } from './search';

export interface Dataset {
  readonly table: Table;
  readonly task: Task;
  readonly folds: Folds;
}

const LARGE_BYTES = 32 * 2 ** 20;

export function encodedBytes({ table, task }: Dataset): number {
  return 8 * table.rowCount * task.featureColumns.length;
}

/** Each fold encodes the table afresh, so here memory counts. */
export function isLarge(dataset: Dataset): boolean {
  return encodedBytes(dataset) > LARGE_BYTES;
}

/** What a fold's model says of the rows that it did not learn from. Arrays follow `rows`. */
export interface FoldResult extends Predictions {
  readonly rows: Int32Array;
  /** For each row, the margin of its label against each class; 0 against itself. */
  readonly margins: Float32Array;
  readonly optimal: boolean;
}

interface Fold {
  readonly choices: ModelChoices;
  readonly set: TrainingSet;
  readonly heldOutRows: Int32Array;
  /** Apart, so that neither's results depend on how the two were interleaved. */
  readonly starts: { validation?: Solution; search?: Solution };
}

/**
 * Fits folds, with the preprocessing fitted inside each. It keeps each fold's encoding and last
 * solution for the next C.
 */
export class FoldFitter {
  private readonly folds = new Map<number, Fold>();

  constructor(private readonly dataset: Dataset) {}

  holdOut(index: number, choices: ModelChoices, monitor?: FitMonitor): FoldResult {
    const { set, heldOutRows: rows, starts } = this.fold(index, choices);
    const solution = fitPairs(set, choices, starts.validation, monitor);
    starts.validation = solution;

    const { rowClasses, label } = this.dataset.task;
    const classCount = label.classes.length;
    const margins = new Float32Array(rows.length * classCount);
    const predictions = predict(classifierOf(set, solution), set.design, rows, (z, start) => {
      monitor?.checkpoint();
      for (let i = 0; i < z[0].length; i++) {
        const own = rowClasses[rows[start + i]];
        for (let other = 0; other < classCount; other++) {
          if (other === own) continue;
          const score = z[pairIndex(own, other, classCount)][i];
          margins[(start + i) * classCount + other] = margin(score, own, other);
        }
      }
    });
    const optimal = solution.pairs.every((pair) => pair.status === 'optimal');
    return { ...predictions, rows, margins, optimal };
  }

  search({ choices, folds, warm }: Cell, monitor?: FitMonitor): CellResult {
    const { rowClasses, label } = this.dataset.task;
    const confusion = emptyConfusion(label.classes.length);
    let whole: CellResult['whole'];
    for (const index of folds) {
      const { set, heldOutRows, starts } = this.fold(index, choices);
      starts.search = fitPairs(set, choices, warm ? starts.search : undefined, monitor);
      if (index === NO_FOLD) whole = totalsOf(starts.search);
      const { classes } = predict(classifierOf(set, starts.search), set.design, heldOutRows);
      countPredictions(confusion, rowClasses, heldOutRows, classes);
    }
    return { confusion, whole };
  }

  private fold(index: number, choices: ModelChoices): Fold {
    const known = this.folds.get(index);
    if (known && sameEncoding(known.choices, choices)) return known;
    const { table, task, folds } = this.dataset;
    const learned = (row: number) => folds.ofRow[row] !== index;
    const labelled = labelledRows(task);
    const size = sampleSizeOf(choices);
    const rows =
      size < labelled.length
        ? stratifiedSample(task, keepRows(folds.shuffled, learned), size)
        : keepRows(labelled, learned);
    // Rounding a standardised value moves a score far less than the fit's own tolerance does.
    const precision = choices.scale && isLarge(this.dataset) ? 'single' : 'double';
    const fold = {
      choices,
      set: new TrainingSet(table, task, rows, choices.scale, precision),
      heldOutRows: keepRows(labelled, (row) => !learned(row)),
      starts: {},
    };
    this.folds.set(index, fold);
    return fold;
  }
}
