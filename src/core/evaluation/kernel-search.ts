import type { ModelChoices } from '../choices';
import { classSizes, keepRows } from '../model/class-rows';
import type { FitMonitor } from '../model/fit';
import { classifierOf, costsOfClasses, totalsOf } from '../model/fit';
import type { PairFit } from '../model/fit-pair';
import { fitPair, methodOf } from '../model/fit-pair';
import { classPairs } from '../model/pairs';
import { classOfScore, predict } from '../model/predict';
import { sameEncoding, trainingRows } from '../model/train';
import { TrainingSet } from '../model/training-set';
import type { Dataset } from './fold-fitter';
import { countPredictions, emptyConfusion } from './quality';
import type { Cell, CellResult } from './search';
import { NO_FOLD } from './search';

/**
 * Fits the cells of a search with a kernel. All folds share one encoding and differ only in which
 * rows cost nothing, so the solver computes each kernel value once for them all.
 */
export class KernelSearch {
  private encoded: { readonly choices: ModelChoices; readonly set: TrainingSet } | undefined;
  private readonly starts = new Map<number, readonly PairFit[]>();

  constructor(private readonly dataset: Dataset) {}

  search({ choices, folds, warm }: Cell, monitor?: FitMonitor): CellResult {
    const { task } = this.dataset;
    const set = this.setFor(choices);
    const method = methodOf(set, choices);
    const classCount = task.label.classes.length;
    const confusion = emptyConfusion(classCount);
    const parts = folds.map((fold) => {
      const isHeldOut = (row: number) => this.dataset.folds.ofRow[row] === fold;
      const learned = keepRows(set.rows, (row) => !isHeldOut(row));
      const classCosts = costsOfClasses(classSizes(task, learned), choices);
      return { fold, isHeldOut, classCosts, pairs: [] as PairFit[] };
    });

    for (const [index, classes] of classPairs(classCount).entries()) {
      for (const { fold, isHeldOut, classCosts, pairs } of parts) {
        const start = warm ? this.starts.get(fold)?.[index] : undefined;
        const options = { method, classCosts, isHeldOut, start, monitor };
        const { fit, scores } = fitPair(set, classes, options);
        monitor?.checkpoint();
        pairs.push(fit);
        if (classCount > 2) continue;
        // The only pair has scored every row already.
        set.rows.forEach((row, i) => {
          if (isHeldOut(row)) confusion[task.rowClasses[row]][classOfScore(scores[i])]++;
        });
      }
    }

    let whole: CellResult['whole'];
    for (const { fold, isHeldOut, pairs } of parts) {
      this.starts.set(fold, pairs);
      if (fold === NO_FOLD) whole = totalsOf({ method, pairs });
      else if (classCount > 2) {
        const rows = keepRows(set.rows, isHeldOut);
        const classifier = classifierOf(set, { method, pairs });
        const { classes } = predict(classifier, set.design, rows, () => monitor?.checkpoint());
        countPredictions(confusion, task.rowClasses, rows, classes);
      }
    }
    return { confusion, whole };
  }

  private setFor(choices: ModelChoices): TrainingSet {
    if (!this.encoded || !sameEncoding(this.encoded.choices, choices)) {
      const { table, task } = this.dataset;
      const rows = trainingRows(table, task, choices);
      this.encoded = { choices, set: new TrainingSet(table, task, rows, choices.scale) };
    }
    return this.encoded.set;
  }
}
