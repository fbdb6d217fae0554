import * as v from 'valibot';
import { modelChoicesSchema } from '../choices-schema';
import { MAX_FEATURE } from '../features/number-encoding';
import { MAX_CLASSES, MAX_COLUMNS } from '../table/limits';

const finite = v.pipe(v.number(), v.finite());
const positive = v.pipe(finite, v.gtValue(0));
const whole = (least: number, most: number) =>
  v.pipe(v.number(), v.integer(), v.minValue(least), v.maxValue(most));
const count = whole(0, 2 ** 31 - 1);
const strings = v.array(v.string());

/** Checked in one plain pass, because a kernel's arrays hold millions of numbers. */
function numbers(allowed: (value: number) => boolean) {
  return v.custom<number[]>(
    (input) =>
      Array.isArray(input) && input.every((value) => typeof value === 'number' && allowed(value)),
  );
}

const floats = (largest: number) =>
  v.pipe(
    numbers((value) => Math.abs(value) <= largest),
    v.transform((values) => Float64Array.from(values)),
  );
const integers = v.pipe(
  numbers((value) => value === (value | 0)),
  v.transform((values) => Int32Array.from(values)),
);

/** Times the largest feature, and summed over any row, it is still finite. */
const MAX_WEIGHT = 1e150;

const column = { name: v.pipe(v.string(), v.nonEmpty()), index: whole(0, MAX_COLUMNS - 1) };

const encoder = v.object({
  columnCount: whole(2, MAX_COLUMNS),
  numbers: v.array(
    v.object({
      ...column,
      kind: v.picklist(['number', 'date']),
      spelling: v.object({
        decimal: v.picklist(['.', ',']),
        dayFirst: v.boolean(),
        plain: v.boolean(),
      }),
      mean: finite,
      center: finite,
      scale: positive,
    }),
  ),
  categories: v.array(
    v.object({
      ...column,
      folding: v.picklist(['exact', 'case', 'boolean']),
      levels: strings,
      pooled: strings,
      hasMissing: v.boolean(),
    }),
  ),
  texts: v.array(
    v.object({ ...column, words: strings, idf: numbers((idf) => idf >= 1 && idf <= 100) }),
  ),
});

const design = v.object({
  rowCount: count,
  denseCount: count,
  dense: floats(MAX_FEATURE),
  categories: v.array(v.object({ levelCount: count, levels: integers })),
  sparse: v.object({
    featureCount: count,
    starts: integers,
    features: integers,
    values: floats(MAX_FEATURE),
  }),
});

const machine = { classes: v.strictTuple([count, count]), bias: finite };

const classifier = v.variant('kind', [
  v.object({
    kind: v.literal('linear'),
    machines: v.array(v.object({ ...machine, weights: floats(MAX_WEIGHT) })),
  }),
  v.object({
    kind: v.literal('kernel'),
    kernel: v.variant('kind', [
      v.object({ kind: v.literal('rbf'), gamma: positive }),
      v.object({
        kind: v.literal('poly'),
        gamma: positive,
        degree: modelChoicesSchema.entries.degree,
      }),
    ]),
    vectors: design,
    machines: v.array(
      v.object({ ...machine, vectorRows: integers, coefficients: floats(MAX_WEIGHT) }),
    ),
  }),
]);

/** The shape of each part of a version 1 file. `saved-consistency.ts` checks that they fit. */
export const savedModelSchema = v.object({
  origin: v.optional(
    v.object({
      file: v.optional(v.string()),
      encoding: v.optional(v.string()),
      skipped: v.optional(v.object({ lines: v.array(count), lastRecordLine: count })),
    }),
  ),
  label: v.object({
    ...column,
    classes: v.pipe(strings, v.minLength(2), v.maxLength(MAX_CLASSES)),
    threshold: v.optional(finite),
  }),
  dialect: v.object({
    delimiter: v.pipe(v.string(), v.regex(/^[^\r\n"]$/)),
    quote: v.picklist(['"', "'"]),
    headerLine: v.optional(whole(1, 2 ** 31 - 1)),
  }),
  choices: modelChoicesSchema,
  encoder,
  classifier,
});
