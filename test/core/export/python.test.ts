import iconv from 'iconv-lite';
import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import Papa from 'papaparse';
import { beforeAll, expect, test } from 'vitest';
import { exportPython } from '../../../src/core/export/python';
import { skippedLinesOf } from '../../../src/core/model/saved';
import { clouds, csv, disc, trainOn, valueOf } from '../../support/labelled-tables';
import { awkwardRows, mixedRows, toCsv } from '../../support/mixed-tables';
import { pythonWith } from '../../support/python';
import { scratchFolder } from '../../support/scratch-folder';

let python;
beforeAll(async () => void (python = await pythonWith(['scikit-learn', 'pandas'])), 900_000);

/** Runs the script on its default file or, if there is `other` text, on that. */
function runScript(text, { encoding = 'utf8', other, ...choices } = {}) {
  const { model, table } = trainOn(text, choices);
  const cwd = scratchFolder({
    'table.csv': iconv.encode(text, encoding),
    'other.csv': other ?? '',
  });
  const origin = { file: path.join(cwd, 'table.csv'), encoding, skipped: skippedLinesOf(table) };
  writeFileSync(path.join(cwd, 'train.py'), valueOf(exportPython({ ...model, origin })));
  const args = ['train.py', ...(other ? ['other.csv'] : [])];
  const { status, stdout, stderr } = spawnSync(python, args, { cwd, encoding: 'utf8' });
  return { status, stderr, rows: Papa.parse(stdout, { header: true, skipEmptyLines: true }).data };
}

function expectAgreement({ status, stderr, rows }, { table, model, predictions }) {
  expect(status, stderr).toBe(0);
  expect(rows.map(({ line }) => Number(line))).toEqual([...table.lines]);
  const { classes } = model.label;
  const same = rows.filter((row, i) => row.prediction === classes[predictions.classes[i]]);
  expect(same.length / rows.length).toBeGreaterThanOrEqual(0.995);
  if (classes.length > 2) return;
  const errors = rows.map((row, i) => Math.abs(row.score - predictions.scores[i]));
  expect(Math.max(...errors)).toBeLessThan(0.05);
}

const mixed = toCsv(mixedRows());
const fourClasses = toCsv(mixedRows({ classes: ['1', '2', '3', '10'] }));
const body = clouds().replace('a,b,y\n', '');
const european = mixedRows({ columns: ['size', 'price', 'colour'], classes: ['été', 'hiver'] }).map(
  (row) =>
    row.map((cell) => cell.replace(/[.,$]/g, (sign) => ({ '.': ',', ',': '.', $: '€' })[sign])),
);
const unquoted = mixedRows({ columns: ['note', 'depth'] })
  .map(([note, ...rest], row) => [row % 15 === 3 ? note : note.replace(',', ''), ...rest].join())
  .join('\n');
const measured = csv('a,b,y', 200, ({ normal }) => {
  const a = normal();
  return [a, normal(), 10 + a + normal() / 2];
});

test.each([
  ['every kind of column', mixed, {}],
  ['a Gaussian kernel, balanced', mixed, { kernel: 'rbf', balanced: true, C: 3 }],
  ['a polynomial kernel', mixed, { kernel: 'poly', degree: 2 }],
  ['logistic regression, the other class positive', mixed, { loss: 'logistic', positive: 'no' }],
  ['four classes, balanced', fourClasses, { balanced: true }],
  ['four classes, logistic', fourClasses, { loss: 'logistic' }],
  [
    'unscaled with a large offset',
    disc().replace(/^-?[\d.]+/gm, (a) => 1e6 + +a),
    { kernel: 'rbf', gamma: 2, scale: false },
  ],
  [
    'decimal commas in Windows-1252',
    toCsv(european, { delimiter: ';' }),
    { encoding: 'windows1252' },
  ],
  ['tabs in UTF-16', `\ufeff${clouds().replaceAll(',', '\t')}`, { encoding: 'UTF-16LE' }],
  ['runs of spaces and no header', body.replaceAll(',', '   '), { label: '3' }],
  [
    'row names as R writes them',
    `a,b,y\n${body.replace(/^.+/gm, (row, at) => `r${at},${row}`)}`,
    {},
  ],
  [
    'a threshold, with a title and totals',
    `Export 2026\n\n${measured}Total,500,9000\n`,
    { threshold: 10 },
  ],
  ['commas in unquoted text', unquoted, {}],
  ['awkward names and values', toCsv(awkwardRows()), {}],
])('the script agrees with us: %s', (_, text, choices) => {
  expectAgreement(runScript(text, choices), trainOn(text, choices));
});

test('it retrains on another file, with the columns in another order', () => {
  const other = toCsv(mixedRows({ seed: 2 }).map((row) => row.toReversed()));
  expectAgreement(runScript(`Our shop\n${mixed}`, { other }), trainOn(other));
});

test.each([
  ['a missing column', clouds().replace('a,b', 'a,c'), /no header with these columns.*'b'/],
  ['an unclosed quote', `${clouds()}"1,2,0\n3,4,1\n`, /unclosed quote.*line 202/],
])('the script stops at %s', (_, other, cause) => {
  expect(runScript(clouds(), { other })).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(cause),
  });
});

test('a class that looks like a formula is printed as text', () => {
  const { rows } = runScript('x,y\n1,-1\n2,-1\n5,=1+1\n6,=1+1\n');
  expect(rows.map(({ prediction }) => prediction)).toEqual(['-1', '-1', "'=1+1", "'=1+1"]);
});

const chinese = csv('t,y', 40, (_, i) => [`今天天气很好我们去公园${i}散步`, i % 2]);
const dated = csv('x,y', 40, ({ normal }, i) => [normal(), `2024-01-0${1 + (i % 2)}`]);

test.each([
  ['a sample', clouds(), { kernel: 'rbf', sampleRows: 50 }, 'sample of the rows'],
  [
    'balanced logistic classes',
    clouds({ classes: 3 }),
    { loss: 'logistic', balanced: true },
    'balanc',
  ],
  [
    'text without spaces',
    chinese,
    { columnKinds: [{ name: 't', kind: 'text' }] },
    '"t" is in a script',
  ],
  ['a label of dates', dated, {}, '"y" is a label of dates'],
  ['an unknown encoding', clouds(), { encoding: 'viscii' }, '"viscii"'],
])('it refuses %s by name', (_, text, { encoding, ...choices }, cause) => {
  const model = { ...trainOn(text, choices).model, origin: { encoding } };
  expect(exportPython(model).problem).toMatchObject({
    code: 'cannot-export',
    message: expect.stringContaining(cause),
  });
});
