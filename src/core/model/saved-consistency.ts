import { slotCount } from '../features/category-encoding';
import type { Encoder } from '../features/encoder';
import type { Design } from '../math/design';
import { levelKey } from '../table/levels';
import type { Classifier, Model } from './model';
import { classPairs } from './pairs';

type Check = readonly [holds: boolean, otherwise: string];

/** Why well-shaped parts do not make one model, if they do not. Scoring trusts all of this. */
export function findInconsistency(model: Model): string | undefined {
  for (const [holds, otherwise] of checks(model)) if (!holds) return otherwise;
  return undefined;
}

/** Lazy, so that each check can rely on those before it. */
function* checks({ label, choices, encoder, classifier }: Model): Generator<Check> {
  const classCount = label.classes.length;
  yield [areDistinct(label.classes), 'a class is listed twice'];
  yield [label.threshold === undefined || classCount === 2, 'a threshold needs two classes'];

  const columns = [label, ...encoder.numbers, ...encoder.categories, ...encoder.texts];
  yield [columns.length > 1, 'it has no feature columns'];
  yield [areDistinct(columns.map(({ name }) => name)), 'two columns have one name'];
  yield [areDistinct(columns.map(({ index }) => index)), 'two columns have one position'];
  yield [columns.every(({ index }) => index < encoder.columnCount), 'a column is out of range'];
  for (const { levels, pooled, folding } of encoder.categories) {
    const keys = [...levels, ...pooled].map((level) => levelKey(level, folding));
    yield [areDistinct(keys), 'a category is listed twice'];
  }
  for (const { words, idf } of encoder.texts) {
    yield [words.length === idf.length && areDistinct(words), 'its words and idf do not match'];
  }

  const kernel = classifier.kind === 'kernel' ? classifier.kernel.kind : 'linear';
  yield [choices.kernel === kernel, 'its choices name another kernel than its classifier'];
  yield [
    classPairs(classCount).join(';') ===
      classifier.machines.map(({ classes }) => classes).join(';'),
    'it does not have one machine for each pair of classes, in order',
  ];
  yield* sizeChecks(classifier, encoder);
}

function* sizeChecks(classifier: Classifier, encoder: Encoder): Generator<Check> {
  const levelCounts = encoder.categories.map(slotCount);
  const wordCount = encoder.texts.reduce((sum, { words }) => sum + words.length, 0);
  if (classifier.kind === 'linear') {
    const features = levelCounts.reduce((a, b) => a + b, encoder.numbers.length + wordCount);
    yield [
      classifier.machines.every(({ weights }) => weights.length === features),
      'it does not have one weight for each feature',
    ];
    return;
  }
  const { vectors, machines } = classifier;
  yield [
    vectors.denseCount === encoder.numbers.length &&
      vectors.categories.map(({ levelCount }) => levelCount).join() === levelCounts.join() &&
      vectors.sparse.featureCount === wordCount,
    'its support vectors have other features than its encoder',
  ];
  yield [isWellFormed(vectors), 'its support vectors are incomplete or out of range'];
  for (const { vectorRows, coefficients } of machines) {
    yield [
      vectorRows.length === coefficients.length &&
        allWithin(vectorRows, 0, vectors.rowCount) &&
        areDistinct(vectorRows),
      "a machine's coefficients do not match the support vectors",
    ];
  }
}

function isWellFormed({ rowCount, denseCount, dense, categories, sparse }: Design): boolean {
  const { starts, features, values } = sparse;
  return (
    dense.length === rowCount * denseCount &&
    categories.every(
      ({ levels, levelCount }) => levels.length === rowCount && allWithin(levels, -1, levelCount),
    ) &&
    starts.length === rowCount + 1 &&
    starts[0] === 0 &&
    starts[rowCount] === features.length &&
    values.length === features.length &&
    allWithin(features, 0, sparse.featureCount) &&
    starts
      .subarray(1)
      .every((end, row) => starts[row] <= end && areDistinct(features.subarray(starts[row], end)))
  );
}

function allWithin(values: Int32Array, start: number, end: number): boolean {
  return values.every((value) => value >= start && value < end);
}

function areDistinct(values: readonly unknown[] | Int32Array): boolean {
  return new Set<unknown>(values).size === values.length;
}
