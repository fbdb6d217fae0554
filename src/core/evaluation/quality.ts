import type { Quality } from './results';

/** `confusion[label][prediction]`. */
export type Confusion = number[][];

export function emptyConfusion(classCount: number): Confusion {
  return Array.from({ length: classCount }, () => new Array<number>(classCount).fill(0));
}

/** @param predicted Parallel to `rows`. */
export function countPredictions(
  into: Confusion,
  rowClasses: Int32Array,
  rows: Int32Array,
  predicted: Int32Array,
): Confusion {
  for (let i = 0; i < rows.length; i++) into[rowClasses[rows[i]]][predicted[i]]++;
  return into;
}

export function addConfusion(into: Confusion, part: Confusion): void {
  part.forEach((counts, label) => counts.forEach((count, k) => (into[label][k] += count)));
}

export function sum(values: readonly number[]): number {
  return values.reduce((total, value) => total + value, 0);
}

export function qualityOf(confusion: Confusion): Quality {
  const sizes = confusion.map(sum);
  const total = sum(sizes);
  const hits = confusion.map((counts, k) => counts[k]);
  const recall = hits.map((count, k) => (sizes[k] > 0 ? count / sizes[k] : 0));
  return {
    accuracy: sum(hits) / total,
    balancedAccuracy: sum(recall) / sizes.filter((size) => size > 0).length,
    baseline: Math.max(...sizes) / total,
    precision: hits.map((count, k) => {
      const predicted = sum(confusion.map((counts) => counts[k]));
      return predicted > 0 ? count / predicted : null;
    }),
    recall,
    confusion,
  };
}

/** What models are compared by. Someone who balances the classes cares for each equally. */
export function scoreOf(quality: Quality, balanced: boolean): number {
  return balanced ? quality.balancedAccuracy : quality.accuracy;
}
