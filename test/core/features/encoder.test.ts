import { expect, test } from 'vitest';
import { encode, fitEncoder } from '../../../src/core/features/encoder';
import {
  describeFeatures,
  inFileUnits,
  unseenValues,
} from '../../../src/core/features/feature-meanings';
import { checkUnscaled } from '../../../src/core/features/number-encoding';
import { featureCount, forEachFeature } from '../../../src/core/math/design';
import { wordsOf } from '../../../src/core/table/words';
import { file, generate, prepare, tableOf } from '../../support/tables';

function featuresOf({ encoder, design }, row) {
  const names = describeFeatures(encoder);
  expect(names).toHaveLength(featureCount(design));
  const features = {};
  forEachFeature(design, row, (feature, value) => (features[names[feature].name] = value));
  return features;
}

const near = (values) => values.map((value) => expect.closeTo(value, 12));
const AS_TEXT = { columnKinds: [{ name: 't', kind: 'text' }] };

test('numbers are imputed and standardised on the labelled rows', () => {
  const text = file('x,y / 1,0 / 5,1 / ,0 / ,1 / 103,');
  expect([...prepare(text).design.dense]).toEqual(
    near([-2, 2, 0, 0, 100].map((x) => x / Math.SQRT2)),
  );
  expect([...prepare(text, {}, false).design.dense]).toEqual([1, 5, 3, 3, 103]);
});

test.each([1e300, 1e-300, 1.7e308, 1e-320])('values of ±%d standardise like any other', (size) => {
  const { dense } = prepare(file(`x,y / ${size},0 / ${size},0 / -${size},1 / -${size},1`)).design;
  expect([...dense]).toEqual([1, 1, -1, -1].map((x) => expect.closeTo(x, 2)));
});

test('a large offset costs no precision', () => {
  const { dense } = prepare(file('x,y / 1000000000000001,0 / 1000000000000003,1')).design;
  expect([...dense]).toEqual(near([-1, 1]));
});

test('huge values are refused without scaling', () => {
  const { problem } = checkUnscaled(tableOf(file('x,y / 1,0 / 1e300,1')), [0]);
  expect(problem).toMatchObject({ code: 'value-too-large', line: 3, column: 1 });
  expect(checkUnscaled(tableOf(file('x,y / 1,0 / 1e30,1')), [0])).toBeUndefined();
});

test('a category has a feature for each level and for blanks, and none for unseen values', () => {
  const prepared = prepare(file('c,y / red,0 / blue,1 / ,1 / red,0 / green,'));
  expect([0, 2, 4].map((row) => featuresOf(prepared, row))).toEqual([
    { 'c=red': 1 },
    { 'c (missing)': 1 },
    {},
  ]);
  expect(unseenValues(prepared.encoder, prepared.table, 4)).toEqual([
    { column: 'c', value: 'green' },
  ]);
  expect(unseenValues(prepared.encoder, prepared.table, 0)).toEqual([]);
});

test('rare levels share one feature', () => {
  const prepared = prepare(
    generate('c,y', 130, (i) => [i < 100 ? `k${i % 5}` : `rare${i}`, i % 2]),
  );
  expect(featureCount(prepared.design)).toBe(6);
  expect(featuresOf(prepared, 120)).toEqual({ 'c (rare values)': 1 });
  expect(unseenValues(prepared.encoder, prepared.table, 120)).toEqual([]);
});

test('text becomes TF-IDF of unit length', () => {
  const prepared = prepare(file('t,y / Good good film,1 / bad film!,0 / unheard of,'), AS_TEXT);
  const good = 2 * (1 + Math.log(3 / 2));
  const [a, b] = near([good / Math.hypot(good, 1), 1 / Math.hypot(good, 1)]);
  expect(featuresOf(prepared, 0)).toEqual({ 't: good': a, 't: film': b });
  expect(featuresOf(prepared, 2)).toEqual({});
});

test('words are found in any script', () => {
  expect(wordsOf('Café, naïve 42!')).toEqual(['café', 'naïve', '42']);
  expect(wordsOf('خيلي خوب')).toEqual(wordsOf('خیلی خوب'));
  expect(wordsOf('我喜欢北京')).toContain('北京');
});

test('nothing in an encoder comes from other rows, and it survives JSON', () => {
  const training = 'x,c,t,y / 1,red,good film,0 / 3,blue,bad film,1';
  const fit = (rest) => {
    const table = tableOf(file(`${training} / ${rest}`), AS_TEXT);
    return { table, encoder: fitEncoder(table, [0, 1, 2], Int32Array.of(0, 1), true) };
  };
  const { table, encoder } = fit('900,green,awful film,1');
  expect(encoder).toEqual(fit(',,good good,0').encoder);
  expect(encode(JSON.parse(JSON.stringify(encoder)), table)).toEqual(encode(encoder, table));
});

test("weights in the file's units give the same score", () => {
  const { encoder } = prepare(file('x,c,y / 10,p,0 / 14,q,1'));
  const line = inFileUnits(encoder, { weights: Float64Array.of(3, 1, -1), bias: 2 });
  expect([...line.weights, line.bias]).toEqual(near([1.5, 1, -1, -16]));
});

test('single precision rounds each feature, and keeps a huge one finite', () => {
  const { encoder, design, table } = prepare('a,y\n0.1,0\n0.7,1\n0.4,0\n0.9,1\n1e80,\n');
  const expected = [...design.dense.subarray(0, 4), 1e38].map(Math.fround);
  expect([...encode(encoder, table, 'single').dense]).toEqual(expected);
});
