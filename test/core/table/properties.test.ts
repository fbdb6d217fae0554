import fc from 'fast-check';
import { expect, test } from 'vitest';
import { chooseTask } from '../../../src/core/features/choose-task';
import { encode, fitEncoder } from '../../../src/core/features/encoder';
import { labelEdits } from '../../../src/core/features/label-edits';
import { readForModel } from '../../../src/core/features/read-for-model';
import { allRows } from '../../../src/core/math/design';
import { appendColumns } from '../../../src/core/table/append-columns';
import { parseDate } from '../../../src/core/table/dates';
import { parseNumber } from '../../../src/core/table/numbers';
import { readTable } from '../../../src/core/table/read-table';
import { cellsOf, prepare, rowsOf, tableOf, valueOf } from '../../support/tables';

/** FUZZ_RUNS=20000 makes the long run. */
const RUNS = { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 200) };

const record = fc.record({
  amount: fc.integer({ min: -500_000, max: 500_000 }).map((cents) => cents / 100),
  count: fc.option(fc.integer({ min: 100, max: 999 }), { freq: 10 }),
  colour: fc.constantFrom('red', 'dark blue', 'a, b', 'p;q', 'say "hi"', "it's", 'up\ndown'),
});
const records = fc
  .array(record, { minLength: 6, maxLength: 30 })
  .map((rows) =>
    [
      { amount: 0.25, count: 101, colour: 'red' },
      { amount: 7.5, count: 205, colour: 'green' },
      ...rows,
      { amount: -3.5, count: 300, colour: 'red' },
    ].map((row, i) => [row.amount, row.count, row.colour, i % 2 ? 'yes' : 'no']),
  );
const dialects = fc.record({
  delimiter: fc.constantFrom(',', ';', '\t', '|', ', ', '   '),
  quote: fc.constantFrom('"', '"', "'"),
  quoteAll: fc.boolean(),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  decimal: fc.constantFrom('.', ','),
  header: fc.boolean(),
  above: fc.constantFrom([], [], ['Export 2026', ''], ['# made by hand'], ['']),
  blankEvery: fc.constantFrom(0, 0, 3),
  below: fc.constantFrom([], [''], ['', 'Source: the shop floor']),
  mark: fc.constantFrom('', '\ufeff'),
});
const PLAIN = {
  delimiter: ',',
  quote: '"',
  newline: '\n',
  decimal: '.',
  above: [],
  below: [],
  mark: '',
};

/** The file, and the line on which each row starts. */
function write(rows, dialect) {
  const { delimiter, quote, quoteAll, decimal, blankEvery } = dialect;
  const spell = (value) => {
    let cell = typeof value === 'number' ? String(value).replace('.', decimal) : value;
    cell ??= delimiter === '   ' ? 'NA' : '';
    const needsQuotes = [delimiter[0], quote, '\n'].some((special) => cell.includes(special));
    return quoteAll || needsQuotes ? quote + cell.replaceAll(quote, quote + quote) + quote : cell;
  };
  const lines = [...dialect.above];
  const add = (row) => lines.push(...row.map(spell).join(delimiter).split('\n'));
  if (dialect.header) add(['amount', 'count', 'colour', 'sold']);
  const starts = rows.map((row, i) => {
    if (i > 0 && i % blankEvery === 0) lines.push('');
    const start = lines.length + 1;
    add(row);
    return start;
  });
  return { text: dialect.mark + [...lines, ...dialect.below].join(dialect.newline), starts };
}

test('every dialect gives the same values, design and classes, and the right lines', () => {
  fc.assert(
    fc.property(records, dialects, (rows, dialect) => {
      const { text, starts } = write(rows, dialect);
      const read = prepare(text);
      expect(rowsOf(read.table)).toEqual(rows);
      expect([...read.table.lines]).toEqual(starts);
      expect(read.design).toEqual(prepare(write(rows, { ...PLAIN, header: true }).text).design);
      expect([...read.task.rowClasses]).toEqual(rows.map((_, i) => i % 2));
    }),
    RUNS,
  );
});

test('a model reads its table in any other dialect', () => {
  fc.assert(
    fc.property(records, dialects, dialects, (rows, first, second) => {
      const { model, design, task } = prepare(write(rows, first).text);
      const { table, rowClasses } = valueOf(readForModel(write(rows, second).text, model));
      expect(encode(model.encoder, table)).toEqual(design);
      expect(rowClasses).toEqual(task.rowClasses);
    }),
    RUNS,
  );
});

test('the order of rows changes no class, level or kind', () => {
  const shuffled = records.chain((rows) =>
    fc.tuple(fc.constant(rows), fc.shuffledSubarray(rows, { minLength: rows.length })),
  );
  fc.assert(
    fc.property(shuffled, (orders) => {
      const [a, b] = orders.map((rows) => prepare(write(rows, { ...PLAIN, header: true }).text));
      expect(b.task.label).toEqual(a.task.label);
      expect(b.task.featureColumns).toEqual(a.task.featureColumns);
      expect(b.encoder.categories).toEqual(a.encoder.categories);
      expect(b.encoder.texts).toEqual(a.encoder.texts);
    }),
    RUNS,
  );
});

test('appended columns and edited labels read back, and nothing else changes', () => {
  fc.assert(
    fc.property(records, dialects, (rows, dialect) => {
      const { text } = write(rows, dialect);
      const { table, task } = prepare(text);
      const scores = [{ name: 'score', valueAt: (row) => row - 0.25 }];
      const longer = tableOf([...appendColumns(text, table, scores)].join(''));
      expect(rowsOf(longer)).toEqual(rows.map((row, i) => [...row, i - 0.25]));

      const flips = rows.map((_, row) => ({ row, classIndex: 1 - (row % 2) }));
      const lines = text.slice(dialect.mark.length).split(dialect.newline);
      for (const { line, start, end, text: cell } of valueOf(
        labelEdits(text, table, task, flips),
      )) {
        lines[line - 1] = lines[line - 1].slice(0, start) + cell + lines[line - 1].slice(end);
      }
      const flipped = rows.map((row, i) => row.with(3, i % 2 ? 'no' : 'yes'));
      expect(dialect.mark + lines.join(dialect.newline)).toBe(write(flipped, dialect).text);
    }),
    RUNS,
  );
});

const PIECES = [
  ...[
    ',',
    ',',
    ',',
    ';',
    '\t',
    '|',
    ' ',
    '\n',
    '\n',
    '\n',
    '\r',
    '\r\n',
    '"',
    '""',
    "'",
    '#',
    '# ',
  ],
  ...['0', '1', '7', '.', '-', '%', '1e300', '-1e308', '1e-320', '1e999', '1,234', '۱۲', 'NA'],
  ...['a', 'y', 'label', 'id', 'Total', 'sep=', '2024-01-31', '1/2/24', '9:30', 'a b c', '---'],
  ...['\ufeff', '\ufffd', '\0', '\u200f', '\u00a0', '\ud800', '__proto__', '\\'],
];
const noise = (maxLength) =>
  fc.array(fc.constantFrom(...PIECES), { maxLength, size: 'max' }).map((parts) => parts.join(''));
const damaged = fc
  .tuple(records, dialects, fc.array(fc.tuple(fc.nat(), fc.nat(8), noise(3)), { maxLength: 6 }))
  .map(([rows, dialect, edits]) =>
    edits.reduce(
      (text, [at, cut, added]) =>
        text.slice(0, at % text.length) + added + text.slice((at % text.length) + cut),
      write(rows, dialect).text,
    ),
  );
const grid = fc
  .array(fc.array(noise(2), { minLength: 3, maxLength: 3 }), { minLength: 2, maxLength: 8 })
  .map((rows) => rows.map((row, i) => `${row.join(',')},${i % 2}`).join('\n'));
const anyText = fc.oneof(noise(60), damaged, grid, fc.string({ unit: 'binary' }));

function isExplained(outcome) {
  if (!outcome.ok) expect(outcome.problem.message).toMatch(/^(?!.*(undefined|NaN)).+[.…]$/s);
  return !outcome.ok;
}

test('any text gives a finite design or a message', () => {
  fc.assert(
    fc.property(
      anyText,
      anyText,
      fc.option(fc.boolean(), { nil: undefined }),
      (text, other, header) => {
        const read = readTable(text, { header });
        if (isExplained(read)) return;
        const table = read.value;
        const lineCount = text.split(/\r\n?|\n/).length;
        table.lines.forEach((line, row) => {
          expect(line).toBeGreaterThan(row > 0 ? table.lastLines[row - 1] : 0);
          expect(table.lastLines[row]).toBeLessThanOrEqual(lineCount);
        });
        for (const column of table.columns) expect(cellsOf(column)).toHaveLength(table.rowCount);
        const task = chooseTask(table, {});
        if (isExplained(task)) return;

        const { featureColumns, label } = task.value;
        const encoder = fitEncoder(table, featureColumns, allRows(table.rowCount), true);
        expect(JSON.stringify(encoder)).not.toMatch(/[:,[]null/);
        const applied = readForModel(other, { label, encoder, dialect: table.dialect });
        for (const each of isExplained(applied) ? [table] : [table, applied.value.table]) {
          const { dense, sparse } = encode(encoder, each);
          expect([...dense, ...sparse.values].every(Number.isFinite)).toBe(true);
        }
      },
    ),
    { ...RUNS, numRuns: RUNS.numRuns * 4 },
  );
});

test('any cell is a finite number or date, or none', () => {
  const cells = fc.oneof(noise(6), fc.stringMatching(/^[-\d.,:/ eETZ%$()+]{1,20}$/));
  fc.assert(
    fc.property(cells, (cell) => {
      const { withPoint, withComma } = parseNumber(cell) ?? { withPoint: 0, withComma: 0 };
      expect([withPoint, withComma].every(Number.isFinite)).toBe(true);
      const { dayFirst, monthFirst } = parseDate(cell) ?? { dayFirst: 0, monthFirst: 0 };
      expect([dayFirst, monthFirst].some(Number.isFinite)).toBe(true);
    }),
    { ...RUNS, numRuns: RUNS.numRuns * 10 },
  );
});
