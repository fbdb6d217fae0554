import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { allRows, denseDesign, featureCount, forEachFeature } from '../../src/core/math/design';

export function randomNumbers(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  const uniform = () => uniformFloat64(generator);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

/** A problem from rows of numbers and their 0/1 labels. */
export function problemOf(points, labels) {
  return {
    design: denseDesign(Float64Array.from(points.flat()), points[0].length),
    rows: allRows(points.length),
    signs: Int8Array.from(labels, (label) => 2 * label - 1),
  };
}

/** Gaussian rows labelled by a noisy line, with optional categories and sparse features. */
export function generatedProblem({
  rowCount = 80,
  width = 4,
  noise = 0.5,
  cut = 0,
  distinct = rowCount,
  levelCounts = [],
  words = 0,
  seed = 1,
  reshape = (row) => row,
}) {
  const { uniform, normal } = randomNumbers(seed);
  const line = Array.from({ length: width }, normal);
  const pool = Array.from({ length: distinct }, () => Array.from({ length: width }, normal));
  const points = Array.from({ length: rowCount }, (_, i) => pool[i % distinct]);
  const side = (x) => x.reduce((z, value, j) => z + value * line[j], 0) / Math.hypot(...line);
  const labels = points.map((x) => Number(side(x) + noise * normal() > cut));
  if (new Set(labels).size === 1) labels[0] = 1 - labels[0];
  const problem = problemOf(points.map(reshape), labels);

  const categories = levelCounts.map((levelCount) => ({
    levelCount,
    levels: Int32Array.from(labels, () => Math.floor(uniform() * (levelCount + 1)) - 1),
  }));
  const bags = labels.map((label) => {
    const word = () => Math.floor(((uniform() + 0.2 * label) / 1.2) * words);
    return [...new Set(Array.from({ length: words && Math.floor(6 * uniform()) }, word))];
  });
  const starts = new Int32Array(rowCount + 1);
  bags.forEach((bag, i) => (starts[i + 1] = starts[i] + bag.length));
  const features = Int32Array.from(bags.flat());
  const sparse = {
    featureCount: words,
    starts,
    features,
    values: Float64Array.from(features, uniform),
  };
  return { ...problem, design: { ...problem.design, categories, sparse } };
}

export function fullRow(design, row) {
  const values = new Float64Array(featureCount(design));
  forEachFeature(design, row, (feature, value) => (values[feature] = value));
  return values;
}

export function dot(a, b) {
  let sum = 0;
  for (let j = 0; j < a.length; j++) sum += a[j] * b[j];
  return sum;
}

/** The textbook formulas, in double precision. */
export function kernelValue(kernel, a, b) {
  if (kernel.kind === 'poly') return (kernel.gamma * dot(a, b) + 1) ** kernel.degree;
  let distance = 0;
  for (let j = 0; j < a.length; j++) distance += (a[j] - b[j]) ** 2;
  return Math.exp(-kernel.gamma * distance);
}
