import { expect, test } from 'vitest';
import * as limits from '../../../src/core/table/limits';
import { readTable } from '../../../src/core/table/read-table';
import { generate, prepare, problemOf } from '../../support/tables';

const row = (width, cell) => Array.from({ length: width }, (_, j) => cell(j));

test.each([
  ['empty-file', () => ''],
  ['empty-file', () => '\ufeff \n\n,,\n'],
  ['no-rows', () => 'x,y\n'],
  ['binary-file', () => 'PK\x03\x04\x14\0\x06\0\b\0\0\0!\0b\ufffd\x01\x02'],
  ['undecodable', () => [...'x,y\n1,0\n2,1\n'].join('\0')],
  ['not-a-table', () => '[\n  {"x": 1, "y": 0},\n  {"x": 2, "y": 1}\n]'],
  ['not-a-table', () => '{"x":1,"y":0}\n{"x":2,"y":1}'],
  ['not-a-table', () => '+1 1:0.5 3:0.2\n-1 2:0.7'],
  ['not-a-table', () => '<?xml version="1.0"?>\n<rows/>'],
  ['short-header', () => 'a,b,y\n1,5,2,5,0\n2,5,3,5,1'],
  ['short-header', () => 'pay,age,y\n52,000,31,1\n48,500,45,0\n61,250,22,1'],
  ['line-too-long', () => 'x'.repeat(limits.MAX_RECORD_LENGTH + 1)],
  ['too-many-columns', () => `${'1,'.repeat(limits.MAX_COLUMNS)}1\n`.repeat(2)],
  ['too-many-rows', () => '1,0\n'.repeat(limits.MAX_ROWS + 2)],
  [
    'too-many-cells',
    () => `${'1,'.repeat(999)}1\n`.repeat(30) + '1\n'.repeat(limits.MAX_CELLS / 1000),
  ],
  ['file-too-large', () => '1,0\n'.repeat(limits.MAX_FILE_SIZE / 4 + 1)],
])('%s is refused', (code, text) => {
  expect(problemOf(readTable(text(), {})).code).toBe(code);
});

test.each(['', ',,', '"', '\n'])('%j is no delimiter', (delimiter) => {
  expect(problemOf(readTable('x,y\n1,0', { delimiter })).code).toBe('bad-delimiter');
});

test('a long line is named', () => {
  const text = `x,y\r1,0\r${'9'.repeat(limits.MAX_RECORD_LENGTH + 1)}\r2,1`;
  expect(problemOf(readTable(text, {}))).toMatchObject({ code: 'line-too-long', line: 3 });
});

test('100,000 columns are read and encoded', () => {
  const width = 100_000;
  const header = [...row(width, (j) => `g${j}`), 'label'].join(',');
  const text = generate(header, 8, (i) => [...row(width, (j) => i + j + 0.5), i % 2]);
  const { design, task } = prepare(text, {}, false);
  expect(task.label.name).toBe('label');
  expect(design.denseCount).toBe(width);
  expect(design.dense.at(-1)).toBe(7 + width - 0.5);
});
