import { describe, expect, test } from 'vitest';
import { readTable } from '../../../src/core/table/read-table';
import { forEachRecord } from '../../../src/core/table/records';
import { cellsOf, file, generate, noticesOf, problemOf, tableOf } from '../../support/tables';

function recordsOf(text) {
  const records = [];
  const problem = forEachRecord(text, { delimiter: ',', quote: '"' }, (cells) => {
    records.push(cells);
    return false;
  });
  expect(problem).toBeUndefined();
  return records;
}

test.each([
  ['a comma in quotes', 'Ada,"Leeds, UK",007', [['Ada', 'Leeds, UK', '007']]],
  [
    'empty quotes',
    '5,"",""\r\n6,7,8',
    [
      ['5', '', ''],
      ['6', '7', '8'],
    ],
  ],
  ['doubled quotes', '1,"so ""very"" odd"', [['1', 'so "very" odd']]],
  ['JSON', '1,"{""k"": ""v"", ""n"": [1.0, 2]}"', [['1', '{"k": "v", "n": [1.0, 2]}']]],
  [
    'line breaks',
    '"up \r\ndown",1\r\n2,3',
    [
      ['up \ndown', '1'],
      ['2', '3'],
    ],
  ],
  ['quotes around line breaks', '1,"a \n""b"" \nc"', [['1', 'a \n"b" \nc']]],
  ['other scripts', 'ŋ,字,😀', [['ŋ', '字', '😀']]],
  [
    'an inch sign',
    '5" nail,1\n7" nail,0',
    [
      ['5" nail', '1'],
      ['7" nail', '0'],
    ],
  ],
  [
    'a quotation first',
    '"Big" Jim,1\n"x",0',
    [
      ['"Big" Jim', '1'],
      ['x', '0'],
    ],
  ],
  [
    'inner quotes not doubled',
    '"a "b" c, d",1\n"x",0',
    [
      ['"a "b" c, d"', '1'],
      ['x', '0'],
    ],
  ],
  ['a space, then a quote with a comma', '1, "a, b", 2', [['1', 'a, b', ' 2']]],
])('cells with %s', (_, text, records) => {
  expect(recordsOf(text)).toEqual(records);
});

test('a line break in a cell moves the later rows down', () => {
  const table = tableOf('t,y\n"a\nb",1\nc,0');
  expect([...table.lines]).toEqual([2, 4]);
  expect([...table.lastLines]).toEqual([3, 4]);
});

test('cells and lines are right across the chunks of a long file', () => {
  const note = (i) => `word ${i}\r\n""a"" b\r\n`.repeat(i === 700 ? 30_000 : i % 4) + `end of ${i}`;
  const table = tableOf(generate('note,x,y', 9000, (i) => [`"${note(i)}"`, i, i % 2]));
  expect(cellsOf(table.columns[0])).toEqual(
    Array.from({ length: 9000 }, (_, i) => note(i).replaceAll('\r', '').replaceAll('""', '"')),
  );
  let line = 2;
  table.lines.forEach((actual, i) => {
    expect(actual).toBe(line);
    line += note(i).split('\n').length;
  });
});

test.each(['\n', '\r\n', '\r'])('a chunk may end at any character of a file with %j', (end) => {
  const block = ['1,a', '', '2,"b', '', 'c"', '3,"d"', ''].join(end);
  for (let shift = 0; shift < block.length; shift++) {
    const table = tableOf(`x${'x'.repeat(shift)},y${end}${block.repeat(4000)}`);
    expect(table.rowCount).toBe(12_000);
    expect(table.lines.at(-1)).toBe(1 + 6 * 4000);
  }
});

describe('a stray quote', () => {
  const withQuotes = (count, cellAt) =>
    generate('c,x,y', count, (i) => [cellAt(i + 2) ?? 'red', i, i % 2]);

  test.each([
    ['alone', 99, (line) => (line === 40 ? '"red' : undefined), 40],
    ['among quoted cells', 99, (line) => (line === 40 ? '"red' : '"red"'), 40],
    ['closed by another', 99, (line) => ({ 40: '"red', 60: 'red"' })[line], 40],
    ['deep in a long file', 40_000, (line) => (line === 20_000 ? '"red' : undefined), 20_000],
    ['on the last line', 9, (line) => (line === 10 ? '"red' : undefined), 10],
  ])('%s is refused with its line', (_, count, cellAt, line) => {
    const problem = problemOf(readTable(withQuotes(count, cellAt), {}));
    expect(problem).toMatchObject({ code: 'unclosed-quote', line });
    expect(problem.message).toContain(`line ${line}`);
  });

  test('in the header is refused', () => {
    const problem = problemOf(readTable(file('"x,y / 1,0 / 2,1'), {}));
    expect(problem).toMatchObject({ code: 'unclosed-quote', line: 1 });
  });

  test('that joins two rows is reported', () => {
    const table = tableOf(withQuotes(20, (line) => ({ 5: '"red', 6: 'red"' })[line]));
    expect(noticesOf(table)).toEqual(['joined-lines@5']);
  });
});

test('does not split a cell whose inner quotes follow backslashes, as Spark writes them', () => {
  const cell = String.raw`"she said \"yes, please\" twice"`;
  expect(recordsOf(`1,${cell},0\n2,"C:\\",1`)).toEqual([
    ['1', cell, '0'],
    ['2', 'C:\\', '1'],
  ]);
});
