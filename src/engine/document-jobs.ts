import { resolve } from 'node:path';
import { parseChoices } from '../core/choices-schema';
import { exportPython } from '../core/export/python';
import { exportSql } from '../core/export/sql';
import { encode } from '../core/features/encoder';
import { labelEdits } from '../core/features/label-edits';
import { readForModel } from '../core/features/read-for-model';
import { explainer } from '../core/model/explain';
import type { Applied } from '../core/model/model';
import { predict } from '../core/model/predict';
import type { SavedModel } from '../core/model/saved';
import { loadModel, saveModel, skippedLinesOf } from '../core/model/saved';
import type { Outcome, Refusal } from '../core/outcome';
import { accept, refuse } from '../core/outcome';
import { Plotter } from '../core/plots/plot';
import type { DocumentJobs, Source } from '../protocol/jobs';
import { Evaluator } from './evaluator';
import type { FoldPool } from './fold-pool';
import type { Job } from './job';
import { Latest } from './latest';
import { predictedFile } from './predicted-file';
import { hyperplaneOf, predictionReport, tableReport } from './reports';
import type { Handlers } from './serve';
import type { Origin } from './source-text';
import { readSource, textOf } from './source-text';
import type { Fitted } from './trainer';
import { Trainer } from './trainer';
import { warmUp } from './warm-up';
import { writeFile } from './write-file';

/** The model on show and its table. */
interface Current {
  readonly origin: Origin;
  readonly applied: Applied;
  /** Absent if the model was trained elsewhere. */
  readonly fitted?: Fitted;
}

const NO_MODEL = refuse({
  code: 'no-model',
  message: 'There is no model. Train on the file first.',
});
const NO_ROW = refuse({ code: 'no-such-row', message: 'The table has no such row.' });

/** The worker's side of a `Session`. */
export function documentJobs(pool: FoldPool): Handlers<DocumentJobs> {
  const trainer = new Trainer();
  const evaluator = new Evaluator(pool);
  const plotter = new Plotter();
  const explanations = new Latest<ReturnType<typeof explainer>>();
  let source: Source | undefined;
  let current: Current | undefined;

  const withFit =
    <In, Out>(handle: (fitted: Fitted, input: In, job: Job) => Out) =>
    (input: In, job: Job): Out | Refusal =>
      current?.fitted ? handle(current.fitted, input, job) : NO_MODEL;

  const predictedPieces = (job: Job): Outcome<Iterable<Uint8Array>> => {
    if (!current) return NO_MODEL;
    job.advance('writing');
    const { applied, origin } = current;
    const text = textOf(origin);
    return text.ok ? accept(predictedFile(applied, text.value, origin.encoding, job)) : text;
  };

  const currentModel = (trainingFile?: string): Outcome<SavedModel> => {
    if (!current) return NO_MODEL;
    if (!current.fitted) return accept(current.applied.model);
    const { encoding } = current.origin;
    const file = trainingFile ?? pathOf(current.origin);
    const { model, table } = current.applied;
    return accept({ ...model, origin: { file, encoding, skipped: skippedLinesOf(table) } });
  };

  return {
    warmUp: (_, job) => accept(warmUp(job)),

    open(opened) {
      source = opened;
      return accept(undefined);
    },

    train(asked, job) {
      const choices = parseChoices(asked);
      if (!choices.ok) return choices;
      if (!source) return NO_MODEL;
      const last = current?.fitted;
      const outcome = trainer.train(source, choices.value, last, job);
      if (!outcome.ok) return outcome;
      const fitted = outcome.value;
      const { trained, origin, timings } = fitted;
      const { task, fit: summary, predictions, supportVectors } = trained;
      const table = task === last?.trained.task ? undefined : tableReport(trained);
      job.commit();
      current = { origin, fitted, applied: { ...trained, rowClasses: task.rowClasses } };
      const fit = { choices: asked, summary, predictions, supportVectors };
      return accept({ table, fit, timings });
    },

    predict({ savedModel, reading }, job) {
      const loaded = loadModel(savedModel);
      if (!loaded.ok) return loaded;
      if (!source) return NO_MODEL;
      const model = loaded.value;
      const read = readSource(source, job, (text, onProgress) =>
        readForModel(text, model, reading, onProgress),
      );
      if (!read.ok) return read;
      const { table, rowClasses, notices } = read.value.parsed;
      const design = encode(model.encoder, table);
      const predictions = predict(model.classifier, design, undefined, (_, done) =>
        job.advance('predicting', done / table.rowCount),
      );
      job.commit();
      const applied = { table, design, model, rowClasses, predictions };
      current = { origin: read.value.origin, applied };
      return accept(predictionReport(applied, notices));
    },

    validate: withFit((fitted, change, job) => evaluator.validate(fitted, change, job)),
    findings: withFit((fitted, _, job) => evaluator.findings(fitted, job)),
    search: withFit((fitted, gamma, job) => evaluator.search(fitted, gamma, job)),
    roc: withFit((fitted, pair) => evaluator.roc(fitted, pair)),
    plot: withFit(({ trained }, request) => accept(plotter.plot(trained, request))),
    hyperplane: withFit(({ trained }) => accept(hyperplaneOf(trained.model))),

    labelEdits: withFit(({ origin, trained: { table, task } }, changes) => {
      const text = textOf(origin);
      if (!text.ok) return text;
      const inOrder = changes.toSorted((a, b) => a.row - b.row);
      const edits = labelEdits(text.value, table, task, inOrder);
      if (!edits.ok) return edits;
      return accept(edits.value.map((edit, i) => ({ ...edit, row: inOrder[i].row })));
    }),

    explain(row) {
      if (!current) return NO_MODEL;
      const { applied } = current;
      if (!(row in applied.rowClasses)) return NO_ROW;
      return accept(explanations.get([applied], () => explainer(applied))(row));
    },

    saveModel(trainingFile) {
      const model = currentModel(trainingFile);
      return model.ok ? saveModel(model.value) : model;
    },

    exportModel({ format, dialect = 'standard', savedModel, trainingFile }) {
      const model = savedModel === undefined ? currentModel(trainingFile) : loadModel(savedModel);
      if (!model.ok) return model;
      return format === 'python' ? exportPython(model.value) : exportSql(model.value, dialect);
    },

    predictedFile(_, job) {
      const pieces = predictedPieces(job);
      return pieces.ok ? accept(Buffer.concat([...pieces.value])) : pieces;
    },

    writePredictions(destination, job) {
      const pieces = predictedPieces(job);
      const input = current && pathOf(current.origin);
      return pieces.ok ? writeFile(destination, pieces.value, input ? [input] : []) : pieces;
    },
  };
}

function pathOf({ source }: Origin): string | undefined {
  return 'path' in source ? resolve(source.path) : undefined;
}
