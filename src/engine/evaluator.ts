import type { ModelChoices } from '../core/choices';
import { DEFAULT_CHOICES } from '../core/choices';
import { parseChoices } from '../core/choices-schema';
import { findingsOf, worthTryingKernel } from '../core/evaluation/findings';
import type { Dataset, FoldResult } from '../core/evaluation/fold-fitter';
import { assignFolds } from '../core/evaluation/folds';
import type { KernelTrial } from '../core/evaluation/kernel-trial';
import type { Leak } from '../core/evaluation/leaks';
import { findLeaks } from '../core/evaluation/leaks';
import type { Finding, Roc, Tuning, Validation } from '../core/evaluation/results';
import { gammasToTry, planSearch, SearchTally } from '../core/evaluation/search';
import { heldOutRoc, validationOf } from '../core/evaluation/validation';
import type { Task } from '../core/features/task';
import { checkKernelRows } from '../core/model/limits';
import { sampleSizeOf } from '../core/model/train';
import type { Outcome } from '../core/outcome';
import { accept, refuse } from '../core/outcome';
import type { FoldPool } from './fold-pool';
import type { Job } from './job';
import { Latest } from './latest';
import type { Fitted } from './trainer';

interface HeldOut {
  readonly dataset: Dataset;
  readonly results: readonly FoldResult[];
  readonly validation: Validation;
}

const NOT_VALIDATED = refuse({ code: 'no-folds', message: 'The model is not cross-validated.' });

/** Judges a document's fits on held-out rows. The folds are fitted in the pool. */
export class Evaluator {
  private readonly heldOut = new WeakMap<Fitted, HeldOut>();
  private readonly leaks = new WeakMap<Task, Leak[]>();
  private readonly dataset = new Latest<Outcome<Dataset>>();
  /** By what is learned from what, so that an edit does not set off another. */
  private readonly trials = new Map<string, KernelTrial | undefined>();

  constructor(private readonly pool: FoldPool) {}

  async validate(
    fitted: Fitted,
    change: Partial<ModelChoices>,
    job: Job,
  ): Promise<Outcome<Validation>> {
    const parsed = parseChoices({ ...fitted.choices, ...change });
    if (!parsed.ok) return parsed;
    const choices = parsed.value;
    if (choices.folds === 0) return NOT_VALIDATED;
    job.advance('validating');
    const dataset = this.datasetOf(fitted, choices);
    if (!dataset.ok) return dataset;
    const { count, shuffled } = dataset.value.folds;
    const tooMany = checkKernelRows(Math.min(shuffled.length, sampleSizeOf(choices)), choices);
    if (tooMany) return tooMany;

    const results: FoldResult[] = [];
    let done = 0;
    const chains = Array.from({ length: count }, (_, fold) => [{ fold, choices }]);
    const run = await this.pool.run(dataset.value, 'holdOut', chains, job, (result, { fold }) => {
      results[fold] = result;
      job.progress('validating', ++done / count);
    });
    if (!run.ok) return run;
    const validation = validationOf(dataset.value, results);
    if (Object.keys(change).length === 0) {
      this.heldOut.set(fitted, { dataset: dataset.value, results, validation });
    }
    return accept(validation);
  }

  roc(fitted: Fitted, pair: readonly [number, number]): Outcome<Roc> {
    const heldOut = this.heldOut.get(fitted);
    if (!heldOut) return NOT_VALIDATED;
    const { classes } = fitted.trained.task.label;
    return pair[0] !== pair[1] && pair.every((k) => k in classes)
      ? accept(heldOutRoc(heldOut.dataset, heldOut.results, pair))
      : refuse({ code: 'no-such-class', message: 'A ROC curve needs two of the classes.' });
  }

  async search(fitted: Fitted, gamma: 'search' | 'keep', job: Job): Promise<Outcome<Tuning>> {
    job.advance('tuning');
    const choices = { ...fitted.choices, folds: fitted.choices.folds || DEFAULT_CHOICES.folds };
    const dataset = this.datasetOf(fitted, choices);
    if (!dataset.ok) return dataset;
    const foldCount = dataset.value.folds.count;
    // Each γ has kernel values of its own, so it keeps its folds on one thread.
    const chains =
      gamma === 'search' && choices.kernel !== 'linear'
        ? planSearch(choices, gammasToTry(choices.kernel, fitted.set.defaultGamma), foldCount, 1)
        : planSearch(
            choices,
            [fitted.trained.fit.gamma],
            foldCount,
            this.pool.groupCount(dataset.value),
          );

    const tally = new SearchTally(foldCount);
    const cellCount = chains.flat().length;
    let done = 0;
    const run = await this.pool.run(dataset.value, 'search', chains, job, (result, cell) => {
      const point = tally.add(cell, result);
      if (point) job.emit({ kind: 'point', point });
      job.progress('tuning', ++done / cellCount);
    });
    return run.ok ? accept(tally.best()) : run;
  }

  async findings(fitted: Fitted, job: Job): Promise<Outcome<readonly Finding[]>> {
    const { trained, choices } = fitted;
    const { table, task } = trained;
    const leaks = this.leaks.get(task) ?? findLeaks(table, task);
    this.leaks.set(task, leaks);

    const heldOut = this.heldOut.get(fitted);
    const key = JSON.stringify([task.label, task.featureColumns, choices.scale, choices.balanced]);
    if (heldOut && !this.trials.has(key) && worthTryingKernel(choices, heldOut.validation)) {
      const run = await this.pool.run(heldOut.dataset, 'tryKernel', [[choices]], job, (trial) =>
        this.trials.set(key, trial),
      );
      if (!run.ok) return run;
    }
    const trial = this.trials.get(key);
    return accept(findingsOf({ trained, choices, leaks, heldOut: heldOut?.validation, trial }));
  }

  private datasetOf({ trained: { table, task } }: Fitted, choices: ModelChoices) {
    return this.dataset.get([task, choices.folds, choices.seed], () => {
      const folds = assignFolds(table, task, choices);
      return folds.ok ? accept({ table, task, folds: folds.value }) : folds;
    });
  }
}
