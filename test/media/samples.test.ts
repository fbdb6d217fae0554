import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { crossValidate, taskOf, trainOn } from '../support/labelled-tables';
import { SAMPLES } from '../support/paths';
import { generateSamples, WRONG_ROWS } from '../support/samples';

const read = (name) => readFileSync(path.join(SAMPLES, name), 'utf8');
const guessed = { label: undefined };

test('the samples are what their script makes, and say so', () => {
  const files = Object.fromEntries(readdirSync(SAMPLES).map((name) => [name, read(name)]));
  expect(files, 'Run: npm run media').toEqual(generateSamples());
  for (const text of Object.values(files)) expect(text).toMatch(/^# Generated data/);
});

test.each([
  ['outlier.csv', 'label', []],
  ['ring.csv', 'label', []],
  ['customers.csv', 'churned', ['customer_id']],
])('%s trains without a question', (name, label, excluded) => {
  const { task } = taskOf(read(name), guessed);
  expect(task.label.name).toBe(label);
  expect(task.otherLabels).toEqual([]);
  expect(task.excluded.map((column) => column.name)).toEqual(excluded);
});

test.each([true, false])('the outlier on line 11 flips with C, scaling %s', (scale) => {
  const wrongLines = (C) => {
    const { table, task, predictions } = trainOn(read('outlier.csv'), { ...guessed, scale, C });
    return [...table.lines].filter((_, row) => predictions.classes[row] !== task.rowClasses[row]);
  };
  expect(wrongLines(1)).toEqual([11]);
  expect(wrongLines(100)).toEqual([]);
});

test('the ring needs a kernel', () => {
  const heldOut = (kernel) => crossValidate(read('ring.csv'), { ...guessed, kernel }).accuracy;
  expect(heldOut('linear')).toBeLessThan(0.7);
  expect(heldOut('rbf')).toBeGreaterThan(0.97);
});

test("the customers' wrong labels are the top suspects, and sixteen are blank", () => {
  const { suspects, dataset } = crossValidate(read('customers.csv'), guessed);
  expect(suspects.slice(0, WRONG_ROWS.length).sort((a, b) => a - b)).toEqual(WRONG_ROWS);
  expect(dataset.task.rowClasses.filter((k) => k < 0)).toHaveLength(16);
});
