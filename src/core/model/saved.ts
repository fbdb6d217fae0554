import * as v from 'valibot';
import { accept, type Outcome, refuse } from '../outcome';
import { MAX_FILE_SIZE } from '../table/limits';
import type { Table } from '../table/table';
import { formatCount } from '../wording';
import type { Classifier, Model } from './model';
import { findInconsistency } from './saved-consistency';
import { savedModelSchema } from './saved-schema';

export interface SavedModel extends Model {
  /** The training file, which an exported script reads by default. */
  readonly origin?: {
    readonly file?: string;
    readonly encoding?: string;
    readonly skipped?: SkippedLines;
  };
}

/** Titles, notes and totals, by 1-based line. The last record tells whether lines have moved since. */
interface SkippedLines {
  readonly lines: readonly number[];
  readonly lastRecordLine: number;
}

export function skippedLinesOf(table: Table): SkippedLines | undefined {
  const lines = table.notices.flatMap(({ code, line }) =>
    code === 'skipped-line' ? (line ?? []) : [],
  );
  if (lines.length === 0) return undefined;
  return { lines, lastRecordLine: Math.max(table.lines[table.rowCount - 1], ...lines) };
}

const FORMAT = 'svm-lens-model';
const VERSION = 1;

/** The longest that JSON writes a number, with its comma. */
const NUMBER_LENGTH = 26;
const MAX_NUMBERS = Math.floor(MAX_FILE_SIZE / NUMBER_LENGTH);

const envelopeSchema = v.object({ format: v.literal(FORMAT), version: v.optional(v.unknown()) });

/** JSON with one part on each line. Numbers are written in full, so scores come back identical. */
export function saveModel(model: SavedModel): Outcome<string> {
  const { origin, label, dialect, encoder, classifier } = model;
  if (numberCount(classifier) > MAX_NUMBERS) {
    return refuse({
      code: 'model-too-large',
      message: `The model has more than ${formatCount(MAX_NUMBERS)} numbers, too many to save. Use fewer rows, columns or classes.`,
    });
  }
  // Parsing leaves out the reading choices, which can come along in the same object.
  const choices = v.parse(savedModelSchema.entries.choices, model.choices);
  const parts = {
    format: FORMAT,
    version: VERSION,
    origin,
    label,
    dialect,
    choices,
    encoder,
    classifier,
  };
  const lines = Object.entries(parts)
    .filter(([, part]) => part !== undefined)
    .map(([name, part]) => `  "${name}": ${JSON.stringify(part, typedArraysAsLists)}`);
  return accept(`{\n${lines.join(',\n')}\n}\n`);
}

export function loadModel(text: string): Outcome<SavedModel> {
  const json = parseJson(text);
  if (!v.is(envelopeSchema, json)) {
    return json === undefined && text.includes(`"${FORMAT}"`)
      ? damaged('it is not complete, valid JSON')
      : refuse({ code: 'not-a-model', message: 'This file is not a model saved by SVM Lens.' });
  }
  const { version } = json;
  if (typeof version === 'number' && Number.isInteger(version) && version > VERSION) {
    return refuse({
      code: 'newer-model',
      message: `This model has format version ${version}, and this SVM Lens reads up to version ${VERSION}. Update SVM Lens to open it.`,
    });
  }
  if (version !== VERSION) return damaged('version is missing or not valid');

  const result = v.safeParse(savedModelSchema, json, { abortEarly: true });
  if (!result.success) return damaged(`${v.getDotPath(result.issues[0])} is missing or not valid`);
  const inconsistency = findInconsistency(result.output);
  return inconsistency ? damaged(inconsistency) : accept(result.output);
}

function damaged(cause: string) {
  return refuse({
    code: 'damaged-model',
    message: `The model file is damaged: ${cause}. Train and save the model again.`,
  });
}

function parseJson(text: string): unknown {
  try {
    // Editors on Windows add a byte order mark, which JSON does not allow.
    return JSON.parse(text.trimStart());
  } catch {
    return undefined;
  }
}

function typedArraysAsLists(_key: string, value: unknown): unknown {
  return value instanceof Float64Array || value instanceof Int32Array ? Array.from(value) : value;
}

function numberCount(classifier: Classifier): number {
  if (classifier.kind === 'linear') {
    return classifier.machines.reduce((sum, { weights }) => sum + weights.length, 0);
  }
  const { rowCount, dense, categories, sparse } = classifier.vectors;
  const stored = dense.length + rowCount * (categories.length + 1) + 2 * sparse.values.length;
  return classifier.machines.reduce((sum, { vectorRows }) => sum + 2 * vectorRows.length, stored);
}
