import * as v from 'valibot';
import type { Choices } from './choices';
import type { Outcome } from './outcome';
import { accept, refuse } from './outcome';

function between(name: string, least: number, most: number) {
  const range = `${least.toExponential()} to ${most.toExponential()}`;
  const message = `${name} must be a positive number, from ${range}.`;
  return v.pipe(v.number(message), v.minValue(least, message), v.maxValue(most, message));
}

function whole(message: string, allowed: (value: number) => boolean) {
  return v.pipe(v.number(message), v.safeInteger(message), v.check(allowed, message));
}

const DELIMITER_MESSAGE = 'The delimiter must be one character, and not a quote or a line break.';

export const modelChoicesSchema = v.object({
  C: between('C', 1e-12, 1e12),
  kernel: v.picklist(['linear', 'rbf', 'poly'], 'The kernel must be linear, rbf or poly.'),
  gamma: v.optional(between('γ', 1e-300, 1e300)),
  degree: whole('The degree must be a whole number from 1 to 10.', (n) => n >= 1 && n <= 10),
  loss: v.picklist(['hinge', 'logistic'], 'The loss must be hinge or logistic.'),
  balanced: v.boolean(),
  scale: v.boolean(),
  folds: whole('Folds must be 0, or from 2 to 100.', (n) => n === 0 || (n >= 2 && n <= 100)),
  seed: whole('The seed must be a whole number from 0 to 4294967295.', (n) => n === n >>> 0),
  sampleRows: v.optional(whole('A sample must have at least 2 rows.', (n) => n >= 2)),
});

/** `v.partial` of this validates a change. */
export const choicesSchema = v.object({
  delimiter: v.optional(v.pipe(v.string(), v.regex(/^[^\r\n"]$/, DELIMITER_MESSAGE))),
  header: v.optional(v.boolean()),
  columnKinds: v.optional(
    v.array(
      v.object({ name: v.string(), kind: v.picklist(['number', 'date', 'category', 'text']) }),
    ),
  ),
  label: v.optional(v.string()),
  positive: v.optional(v.string()),
  threshold: v.optional(
    v.message(v.pipe(v.number(), v.finite()), 'The threshold must be a finite number.'),
  ),
  include: v.optional(v.array(v.string())),
  exclude: v.optional(v.array(v.string())),
  ...modelChoicesSchema.entries,
});

export function parseChoices(input: unknown): Outcome<Choices> {
  const result = v.safeParse(choicesSchema, input, { abortEarly: true });
  return result.success
    ? accept(result.output)
    : refuse({ code: 'invalid-choice', message: result.issues[0].message });
}
