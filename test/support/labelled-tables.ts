// Small generated tables with a known structure, and the shortest way from their text to a fit.
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { DEFAULT_CHOICES } from '../../src/core/choices';
import { FoldFitter } from '../../src/core/evaluation/fold-fitter';
import { assignFolds } from '../../src/core/evaluation/folds';
import { validationOf } from '../../src/core/evaluation/validation';
import { chooseTask } from '../../src/core/features/choose-task';
import { train } from '../../src/core/model/train';
import type { Outcome } from '../../src/core/outcome';
import { readTable } from '../../src/core/table/read-table';

export function valueOf<T>(outcome: Outcome<T>): T {
  if (!outcome.ok) throw new Error(`${outcome.problem.code}: ${outcome.problem.message}`);
  return outcome.value;
}

export function randomNumbers(seed) {
  const generator = mersenne(seed);
  const uniform = () => uniformFloat64(generator);
  const normal = () => Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
  return { uniform, normal };
}

/** `makeRow` returns the cells. The label is the last column, `y`. */
export function csv(header, count, makeRow, seed = 1) {
  const random = randomNumbers(seed);
  const cell = (value) => (typeof value === 'number' ? Number(value.toFixed(5)) : value);
  const rows = Array.from({ length: count }, (_, i) => makeRow(random, i).map(cell).join());
  return `${header}\n${rows.join('\n')}\n`;
}

/** Unit Gaussian clouds whose neighbouring centres are `distance` apart, on a circle. */
export function clouds({ rows = 200, classes = 2, distance = 3, seed = 1 } = {}) {
  const radius = distance / (2 * Math.sin(Math.PI / classes));
  const makeRow = ({ normal }, i) => {
    const k = i % classes;
    const angle = (2 * Math.PI * k) / classes + 0.5;
    return [radius * Math.cos(angle) + normal(), radius * Math.sin(angle) + normal(), k];
  };
  return csv('a,b,y', rows, makeRow, seed);
}

/** Class 1 is a disc of half the area. No line does better than chance by much. */
export function disc(rows = 300) {
  return csv('a,b,y', rows, ({ uniform }) => {
    const [a, b] = [2 * uniform() - 1, 2 * uniform() - 1];
    return [a, b, Number(a * a + b * b < 2 / Math.PI)];
  });
}

export const choicesWith = (change = {}) => ({ ...DEFAULT_CHOICES, label: 'y', ...change });

export function taskOf(text, change = {}) {
  const choices = choicesWith(change);
  const table = valueOf(readTable(text, choices));
  return { table, task: valueOf(chooseTask(table, choices)), choices };
}

export function trainOn(text, change = {}) {
  const { table, task, choices } = taskOf(text, change);
  return valueOf(train(table, task, choices));
}

export function datasetOf(text, change = {}) {
  const { table, task, choices } = taskOf(text, change);
  return { table, task, choices, folds: valueOf(assignFolds(table, task, choices)) };
}

export function crossValidate(text, change = {}) {
  const dataset = datasetOf(text, change);
  const fitter = new FoldFitter(dataset);
  const results = Array.from({ length: dataset.folds.count }, (_, fold) =>
    fitter.holdOut(fold, dataset.choices),
  );
  return { dataset, results, ...validationOf(dataset, results) };
}
