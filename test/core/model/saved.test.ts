import fc from 'fast-check';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportPython } from '../../../src/core/export/python';
import { exportSql } from '../../../src/core/export/sql';
import { encode } from '../../../src/core/features/encoder';
import { readForModel } from '../../../src/core/features/read-for-model';
import { predict } from '../../../src/core/model/predict';
import { loadModel, saveModel } from '../../../src/core/model/saved';
import { trainOn, valueOf } from '../../support/labelled-tables';
import { awkwardRows, mixedRows, toCsv } from '../../support/mixed-tables';

const fixture = (kind) =>
  readFileSync(path.join(__dirname, 'fixtures', `version-1-${kind}.svm.json`), 'utf8');

function score(model, text) {
  const { table } = valueOf(readForModel(text, model));
  return predict(model.classifier, encode(model.encoder, table));
}

const binary = toCsv(mixedRows());
const threeClasses = toCsv(mixedRows({ classes: ['low', 'middle', 'high'] }));

test.each([
  ['linear', binary, {}],
  ['logistic, unscaled', binary, { loss: 'logistic', scale: false }],
  ['Gaussian', binary, { kernel: 'rbf' }],
  ['linear, three classes', threeClasses, { balanced: true }],
  ['polynomial, three classes', threeClasses, { kernel: 'poly' }],
  ['a threshold', binary, { label: 'depth', threshold: -3 }],
  ['awkward names', toCsv(awkwardRows()), {}],
  ['huge and tiny values', 'a,b,y\n1e300,3e-300,0\n-1e300,1e-300,1\n5e299,2e-300,0\n', {}],
])('a loaded model gives identical scores: %s', (_, text, choices) => {
  const { model, predictions } = trainOn(text, choices);
  const saved = valueOf(saveModel(model));
  const loaded = valueOf(loadModel(saved));
  const again = score(loaded, text);
  expect([...again.scores]).toEqual([...predictions.scores]);
  expect([...again.classes]).toEqual([...predictions.classes]);
  expect(JSON.parse(valueOf(saveModel(loaded)))).toEqual(JSON.parse(saved));
});

// Every release must pass these with the files unchanged.
describe('version 1', () => {
  test('a linear model', () => {
    const text = 'size,colour,note\n12,Blue,late again\n,red,fine\n8,green,late\n10,,\n';
    const { scores } = score(valueOf(loadModel(fixture('linear'))), text);
    const byHand = [-1 + 3 + 0.5 + 0.6 * 10 + 0.8 * 20, -1 - 0.5, -1 - 3 + 0.25 + 10, -1 + 0.125];
    expect([...scores]).toEqual(byHand.map((z) => expect.closeTo(z, 12)));
  });

  test('a kernel model', () => {
    const { classes, scores } = score(valueOf(loadModel(fixture('kernel'))), '0;a\n1;b\n2,5;c\n');
    expect([...classes]).toEqual([0, 1, 2]);
    const byHand = [1 - Math.exp(-0.5), 1 - Math.exp(-0.5), Math.exp(-0.125) - Math.exp(-1.125)];
    expect([...scores]).toEqual(byHand.map((z) => expect.closeTo(z, 5)));
  });

  test('a byte order mark and Windows line ends change nothing', () => {
    const text = fixture('linear');
    expect(valueOf(loadModel(`\ufeff${text.replaceAll('\n', '\r\n')}`))).toEqual(
      valueOf(loadModel(text)),
    );
  });
});

function withValue(text, keys, value) {
  const json = JSON.parse(text);
  keys.slice(0, -1).reduce((part, key) => part[key], json)[keys.at(-1)] = value;
  return JSON.stringify(json);
}

describe('refusals', () => {
  const problemOf = (text) => loadModel(text).problem;

  test.each(['', 'x,y\n1,0\n', 'null', '[]', '{"name":"other"}'])('%j is no model', (text) => {
    expect(problemOf(text).code).toBe('not-a-model');
  });

  test('a newer version, whatever else it holds', () => {
    const { code, message } = problemOf('{"format":"svm-lens-model","version":2}');
    expect(code).toBe('newer-model');
    expect(message).toMatch(/version 2.*Update/);
  });

  test('a file cut short at any point', () => {
    const text = fixture('kernel').trim();
    for (let length = 40; length < text.length; length++) {
      expect(problemOf(text.slice(0, length)).code).toBe('damaged-model');
    }
  });

  test.each([
    ['linear', 'version', '1', 'version'],
    ['linear', 'encoder.numbers.0.scale', 0, 'encoder.numbers.0.scale'],
    ['linear', 'classifier.machines.0.weights.2', null, 'classifier.machines.0.weights'],
    ['linear', 'classifier.machines.0.weights', [1], 'one weight for each feature'],
    ['linear', 'encoder.categories.0.hasMissing', false, 'one weight for each feature'],
    ['linear', 'encoder.categories.0.levels.1', 'BLUE', 'category is listed twice'],
    ['linear', 'encoder.texts.0.idf', [1], 'words and idf'],
    ['linear', 'label.name', 'size', 'one name'],
    ['linear', 'label.index', 4, 'out of range'],
    ['linear', 'label.classes.2', 'maybe', 'each pair of classes'],
    ['linear', 'choices.kernel', 'rbf', 'another kernel'],
    ['kernel', 'classifier.machines.1.classes', [2, 0], 'each pair of classes'],
    ['kernel', 'classifier.machines.1.vectorRows.1', 3, 'coefficients'],
    ['kernel', 'classifier.vectors.rowCount', 2e9, 'incomplete'],
    ['kernel', 'classifier.vectors.sparse.starts', [0, 5, 0, 0], 'incomplete'],
    ['kernel', 'classifier.vectors.denseCount', 3, 'other features'],
  ])('%s with %s = %j', (kind, keys, value, cause) => {
    const { code, message } = problemOf(withValue(fixture(kind), keys.split('.'), value));
    expect(code).toBe('damaged-model');
    expect(message).toContain(cause);
  });

  test('a model too large for one file', () => {
    const model = valueOf(loadModel(fixture('linear')));
    const machine = { ...model.classifier.machines[0], weights: new Float64Array(10_000) };
    const classifier = { kind: 'linear', machines: Array(4950).fill(machine) };
    expect(saveModel({ ...model, classifier }).problem.code).toBe('model-too-large');
  });
});

/** The keys that lead to each part of a JSON value, with only the ends of long lists. */
function pathsIn(value) {
  if (typeof value !== 'object' || value === null) return [];
  const keys = Object.keys(value).filter(
    (_, i, all) => !Array.isArray(value) || i < 2 || i === all.length - 1,
  );
  return keys.flatMap((key) => [[key], ...pathsIn(value[key]).map((rest) => [key, ...rest])]);
}

test('a damaged file is refused with a cause, or else scores every row', { timeout: 0 }, () => {
  const text = toCsv(mixedRows({ classes: ['low', 'middle', 'high'] }).slice(0, 25));
  const columnKinds = [{ name: 'note', kind: 'text' }];
  const damage = fc.oneof(
    fc.constantFrom(undefined, null, '', [], {}, true, 0, -1, 0.5, 2 ** 31, 1e308, -1e308, 5e-324),
    fc.integer({ min: -2, max: 30 }),
    fc.double({ noNaN: true }),
    fc.jsonValue({ maxDepth: 2 }),
  );
  const files = ['linear', 'rbf', 'poly'].map((kernel) => {
    const saved = valueOf(saveModel(trainOn(text, { kernel, columnKinds }).model));
    const keys = fc.constantFrom(...pathsIn(JSON.parse(saved)));
    return fc.oneof(
      fc.tuple(keys, damage).map((change) => withValue(saved, ...change)),
      fc
        .tuple(fc.nat(saved.length), fc.nat(3), fc.constantFrom(...'09e-.,"[]}', '', 'e99'))
        .map(([at, cut, put]) => saved.slice(0, at) + put + saved.slice(at + cut)),
    );
  });

  const seen = { refused: 0, scored: 0 };
  const check = (file) => {
    const loaded = loadModel(file);
    if (!loaded.ok) {
      expect(loaded.problem.message).not.toMatch(/undefined|null|NaN/);
      return void seen.refused++;
    }
    for (const exported of [exportPython(loaded.value), exportSql(loaded.value, 'standard')]) {
      expect(exported.ok || exported.problem.code === 'cannot-export').toBe(true);
    }
    if (!readForModel(text, loaded.value).ok) return;
    expect(score(loaded.value, text).scores.some(Number.isNaN)).toBe(false);
    seen.scored++;
  };
  const numRuns = Number(process.env.FUZZ_RUNS ?? 2000);
  fc.assert(fc.property(fc.oneof(...files), check), { seed: 1, numRuns });
  expect(Math.min(seen.refused, seen.scored)).toBeGreaterThan(numRuns / 10);
});
