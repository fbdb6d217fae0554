import { DuckDBInstance } from '@duckdb/node-api';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { exportSql } from '../../../src/core/export/sql';
import { encode } from '../../../src/core/features/encoder';
import { readForModel } from '../../../src/core/features/read-for-model';
import { predict } from '../../../src/core/model/predict';
import { clouds, trainOn, valueOf } from '../../support/labelled-tables';
import { awkwardRows, mixedRows, toCsv } from '../../support/mixed-tables';
import { scratchFolder } from '../../support/scratch-folder';

/** Loads the text into DuckDB, with a column of row numbers, and runs the exported query. */
async function runQuery(model, text, { typed = false } = {}) {
  const file = path.join(scratchFolder({ 'table.csv': text }), 'table.csv');
  const database = await DuckDBInstance.create(':memory:');
  const connection = await database.connect();
  try {
    const options = `header = true, quote = '"', escape = '"', delim = $2, all_varchar = ${!typed}`;
    await connection.run(
      `CREATE TABLE input_table AS SELECT row_number() OVER () AS n, * FROM read_csv($1, ${options})`,
      [file, model.dialect.delimiter],
    );
    const result = await connection.runAndReadAll(valueOf(exportSql(model, 'standard')));
    return result.getRowObjects().sort((a, b) => Number(a.n - b.n));
  } finally {
    connection.closeSync();
    database.closeSync();
  }
}

async function expectSameAsOurs(model, text, options) {
  const { table } = valueOf(readForModel(text, model));
  const ours = predict(model.classifier, encode(model.encoder, table));
  const rows = await runQuery(model, text, options);
  expect(rows.map((row) => row.svm_score)).toEqual(
    [...ours.scores].map((z) => expect.closeTo(z, 9)),
  );
  expect(rows.map((row) => row.svm_prediction)).toEqual(
    [...ours.classes].map((k) => model.label.classes[k]),
  );
}

const columns = ['size', 'depth', 'price', 'colour', 'country', 'member', 'shop'];
const mixed = toCsv(mixedRows({ columns }));

describe.each([{ typed: false }, { typed: true }])('on DuckDB, %j', (options) => {
  test.each([
    ['mixed columns', mixed, {}],
    ['unscaled, logistic', mixed, { scale: false, loss: 'logistic' }],
    ['five classes', toCsv(mixedRows({ columns, classes: [...'abcde'] })), {}],
    ['tied votes', clouds({ rows: 600, classes: 6, distance: 0.5 }), {}],
    ['decimal commas', clouds().replaceAll(',', ';').replaceAll('.', ','), {}],
    ['awkward names and values', toCsv(awkwardRows()), {}],
  ])('the scores are ours: %s', async (_, text, choices) => {
    const { model, task } = trainOn(text, choices);
    expect(task.excluded).toEqual([]);
    await expectSameAsOurs(model, text, options);
  });

  test('new rows with unseen levels and gaps', async () => {
    const rows = mixedRows({ columns, seed: 2 });
    rows.push(
      ['', '', '', 'green', 'FR', '', '', ''],
      ['1e2', '+1', '5', 'N/A', '?', 'y', 'x', ''],
    );
    await expectSameAsOurs(trainOn(mixed).model, toCsv(rows), options);
  });
});

test('the result is the table with two more columns, and a score of 0 is class 1', async () => {
  const { model } = trainOn('x,y\n-1,no\n1,yes\n', { scale: false });
  const machines = [{ classes: [0, 1], weights: Float64Array.of(1), bias: 0 }];
  const exact = { ...model, classifier: { kind: 'linear', machines } };
  expect(await runQuery(exact, 'x,score\n0,a\n-2,b\n')).toEqual([
    { n: 1n, x: '0', score: 'a', svm_prediction: 'yes', svm_score: 0 },
    { n: 2n, x: '-2', score: 'b', svm_prediction: 'no', svm_score: -2 },
  ]);
});

test('a formatted number that the query cannot read is an error, not a gap', async () => {
  const text = 'mass,y\n1 kg,0\n2 kg,0\n5 kg,1\n7 kg,1\n';
  await expect(runQuery(trainOn(text).model, text)).rejects.toThrow(/1kg/);
});

test('Spark SQL has its own quoting', () => {
  const query = valueOf(exportSql(trainOn(toCsv(awkwardRows())).model, 'spark'));
  for (const quoted of ["input.`b'``\\`", "'it\\'s'", "'end\\\\'", "'$\\u007Benv:home}'"]) {
    expect(query).toContain(quoted);
  }
  expect(query).not.toContain('${');
});

test.each([
  ['a kernel', clouds(), { kernel: 'rbf' }, 'Gaussian kernel'],
  ['free text', toCsv(mixedRows({ columns: ['size', 'note'] })), {}, '"note" is free text'],
  ['dates', toCsv(mixedRows({ columns: ['size', 'day'] })), {}, '"day" holds dates'],
  ['1.234,5', 'cost;y\n1.234,5;0\n2.234,5;1\n', {}, '"cost" has decimal commas'],
  ['names that differ by case', clouds().replace('a,b', 'a,A'), {}, '"A" differs'],
  [
    'a name that Spark would expand',
    clouds().replace('a,b', 'a,${b}'),
    {},
    '"${b}" cannot be quoted',
  ],
  ['too many classes', clouds({ classes: 51, rows: 255 }), {}, 'at most 50 classes'],
])('it refuses %s by name', (_, text, choices, cause) => {
  expect(exportSql(trainOn(text, choices).model, 'spark').problem).toMatchObject({
    code: 'cannot-export',
    message: expect.stringContaining(cause),
  });
});
