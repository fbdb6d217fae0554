import fc from 'fast-check';
import { afterEach, expect, test } from 'vitest';
import { plainRowReader } from '../../../src/core/table/plain-rows';
import { useReaders } from '../../../src/core/table/read-ahead';
import { readTable } from '../../../src/core/table/read-table';
import { cellsOf, generate, tableOf } from '../../support/tables';

afterEach(() => useReaders([]));

/** Stands for a thread. It has an answer ready at every `pace`-th asking; at Infinity it is dead. */
function readerAt(pace: number) {
  const answers = [];
  let [read, askings] = [undefined, 0];
  return {
    rowsRead: 0,
    send(message) {
      if (typeof message === 'string') answers.push({ message: read(message) });
      else read = plainRowReader(structuredClone(message));
    },
    receive() {
      const answer = ++askings % pace === 0 ? answers.shift() : undefined;
      this.rowsRead += answer?.message?.rowCount ?? 0;
      return answer;
    },
  };
}

/** Text, which compares far faster than long arrays do. */
function summaryOf(text: string) {
  const outcome = readTable(text, {});
  if (!outcome.ok) return JSON.stringify(outcome);
  const { columns, lines, lastLines, cellCounts, ...rest } = outcome.value;
  const described = columns.map((column) => [column.kind, column.spelling, cellsOf(column)]);
  return JSON.stringify([rest, described, [lines, lastLines, cellCounts].map(String)]);
}

const ROWS = 11_000;
const ODD_LINES = [
  '',
  '# a comment',
  'a;b;c;d;y',
  'Total;;;;',
  'Source: the shop floor',
  '1;2',
  '1;2;3;4;no;5;6',
  'NA;?;;oops;yes',
  '1;2;3;4;"up\ndown"',
  '1;2;3;4;"say ""hi"""',
  '1;2;3;4;5" nail',
  '1;2;3;4;"never closed',
  '1e3;+2; 3 ;12%;no',
  '1,5;2.5;1,234;1.234,5;no',
];

const tables = fc
  .record({
    delimiter: fc.constantFrom(';', '\t', '|', '  '),
    newline: fc.constantFrom('\n', '\r\n', '\r'),
    decimal: fc.constantFrom('.', ','),
    wholeUntil: fc.constantFrom(0, 5000),
    oddities: fc.array(fc.tuple(fc.nat(ROWS + 1), fc.constantFrom(...ODD_LINES)), { maxLength: 3 }),
  })
  .map(({ delimiter, newline, decimal, wholeUntil, oddities }) => {
    const lines = Array.from({ length: ROWS }, (_, i) => {
      const numbers = [3, 5, 7, 11].map((k) => ((i * k * 7919) % 1e7) - 5e6);
      const cells = numbers.map((x) => String(i < wholeUntil ? x : x / 100).replace('.', decimal));
      return [...cells, i % 3 ? 'yes' : 'no'].join(';');
    });
    for (const [at, line] of oddities) lines.splice(at, 0, line);
    return ['a;b;c;d;y', ...lines].join('\n').replaceAll(';', delimiter).replaceAll('\n', newline);
  });

test('readers change nothing in a table, however slow or dead they are', () => {
  let rowsRead = 0;
  const paces = fc.array(fc.constantFrom(1, 2, 7, Infinity), { minLength: 1, maxLength: 3 });
  fc.assert(
    fc.property(tables, paces, (text, ofReaders) => {
      useReaders([]);
      const alone = summaryOf(text);
      const readers = ofReaders.map(readerAt);
      useReaders(readers);
      expect(summaryOf(text) === alone).toBe(true);
      for (const reader of readers) rowsRead += reader.rowsRead;
    }),
    { seed: 3, numRuns: Number(process.env.FUZZ_RUNS ?? 60), endOnFailure: true },
  );
  expect(rowsRead).toBeGreaterThan(10 * ROWS);
});

test('the answers owed to an abandoned reading do not reach the next one', () => {
  const numbers = (first) => generate('a,b,c', 40_000, (i) => [first + i, (i * i) % 97, i % 2]);
  const readers = [readerAt(2)];
  useReaders(readers);
  const abandon = (fraction) => {
    if (fraction > 0.2) throw new Error('Cancelled');
  };
  expect(() => readTable(numbers(1e6), {}, abandon)).toThrow('Cancelled');
  const values = cellsOf(tableOf(numbers(2e6)).columns[0]);
  expect(values.filter((value, i) => value === 2e6 + i)).toHaveLength(40_000);
});
