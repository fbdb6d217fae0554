import type { Choices } from '../core/choices';
import { chooseTask } from '../core/features/choose-task';
import type { Task } from '../core/features/task';
import { carryOver } from '../core/model/carry-over';
import type { Solution } from '../core/model/fit';
import { fitPairs } from '../core/model/fit';
import type { Trained } from '../core/model/model';
import { conclude, prepare, sameEncoding } from '../core/model/train';
import type { TrainingSet } from '../core/model/training-set';
import type { Outcome } from '../core/outcome';
import { accept } from '../core/outcome';
import { KERNEL_GAP, LINEAR_GAP } from '../core/solvers/bounds';
import { readTable } from '../core/table/read-table';
import type { Table } from '../core/table/table';
import type { Source } from '../protocol/jobs';
import type { Timings } from '../protocol/results';
import type { Job } from './job';
import { Latest } from './latest';
import type { Origin } from './source-text';
import { readSource } from './source-text';

export interface Fitted {
  readonly origin: Origin;
  readonly choices: Choices;
  readonly set: TrainingSet;
  readonly solution: Solution;
  readonly trained: Trained;
  readonly timings: Timings;
}

/** From a source to a fit. Each step is kept, even if a later one is refused or cancelled. */
export class Trainer {
  private readonly reading = new Latest<Outcome<{ parsed: Table; origin: Origin }>>();
  private readonly task = new Latest<Outcome<Task>>();
  private encoded: Pick<Fitted, 'set' | 'choices'> | undefined;

  train(source: Source, choices: Choices, last: Fitted | undefined, job: Job): Outcome<Fitted> {
    const startedAt = performance.now();
    const { delimiter, header, columnKinds, label, positive, threshold, include, exclude } =
      choices;
    const reading = this.reading.get([source, delimiter, header, JSON.stringify(columnKinds)], () =>
      readSource(source, job, (text, onProgress) => readTable(text, choices, onProgress)),
    );
    if (!reading.ok) return reading;
    const { parsed: table, origin } = reading.value;
    const parsedAt = performance.now();
    const task = this.task.get(
      [table, label, positive, threshold, JSON.stringify([include, exclude])],
      () => chooseTask(table, choices),
    );
    if (!task.ok) return task;
    job.checkpoint();
    const { encoded } = this;
    const reusable = encoded?.set.task === task.value && sameEncoding(encoded.choices, choices);
    const prepared = prepare(table, task.value, choices, reusable ? encoded.set : undefined);
    if (!prepared.ok) return prepared;
    const set = prepared.value;
    this.encoded = { set, choices };

    job.advance('fitting');
    const readAt = performance.now();
    const monitor = job.watchFit(choices.kernel === 'linear' ? LINEAR_GAP : KERNEL_GAP);
    const start =
      last?.choices.scale === choices.scale ? carryOver(last.solution, last.set, set) : undefined;
    const solution = fitPairs(set, choices, start, monitor);

    const fittedAt = performance.now();
    const trained = conclude(set, choices, solution, (_, done) =>
      job.advance('predicting', done / table.rowCount),
    );
    const timings = {
      tableMs: parsedAt - startedAt,
      readMs: readAt - startedAt,
      fitMs: fittedAt - readAt,
      predictMs: performance.now() - fittedAt,
    };
    return accept({ origin, choices, set, solution, trained, timings });
  }
}
