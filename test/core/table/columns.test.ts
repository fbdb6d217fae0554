import { describe, expect, test } from 'vitest';
import { cellsOf, generate, noticesOf, tableOf } from '../../support/tables';

/** Reads the cells as the first column of a file. */
function read(cells, delimiter = '\t', choices = {}) {
  const text = [`x${delimiter}y`, ...cells.map((cell, i) => `${cell}${delimiter}${i % 2}`)].join(
    '\n',
  );
  const table = tableOf(text, choices);
  return { ...table.columns[0], cells: cellsOf(table.columns[0]), notices: noticesOf(table) };
}

const upTo = (count) => Array.from({ length: count }, (_, i) => i);

describe('numbers', () => {
  test.each([
    [
      ['1,234', '2,5'],
      [1.234, 2.5],
    ],
    [
      ['1,234', '2.5'],
      [1234, 2.5],
    ],
    [
      ['1.234', '1.234,5', '980'],
      [1234, 1234.5, 980],
    ],
    [
      ['1.234', '0.5'],
      [1.234, 0.5],
    ],
    [
      ['1.5', '2,5', '3.5'],
      [1.5, 2.5, 3.5],
    ],
    [
      [' 1 ', '۱۲٫۵', '\u200f3'],
      [1, 12.5, 3],
    ],
    [
      ['1', '', ' ', 'NA', 'n/a', 'NaN', 'null', '?', '-', '#DIV/0!', 'None', '2'],
      [1, ...Array(10).fill(null), 2],
    ],
  ])('%j are %j', (cells, values) => {
    expect(read(cells)).toMatchObject({ kind: 'number', cells: values, notices: [] });
  });

  test('follow the mark that most of them use, wherever the odd one stands', () => {
    const cells = ['2,5', '1.5', '0.25', '1.234'];
    expect(read(cells).cells).toEqual([2.5, 1.5, 0.25, 1.234]);
    expect(read(cells.toReversed()).cells).toEqual([1.234, 0.25, 1.5, 2.5]);
  });

  test('take their decimal mark from the other columns', () => {
    const table = tableOf('a;b;y\n1.234;0,5;0\n2.500;1,5;1');
    expect(cellsOf(table.columns[0])).toEqual([1234, 2500]);
    expect(table.notices).toEqual([]);
  });

  test('take it from a cell far down the file', () => {
    expect(read([...Array(500).fill('1.234'), '1.234,5']).cells.slice(-2)).toEqual([1234, 1234.5]);
  });

  test('that nothing settles are reported', () => {
    expect(read(['980', '1,234'])).toMatchObject({
      cells: [980, 1234],
      notices: ['ambiguous-number@3'],
    });
    expect(read(['980', '1,234'], ';')).toMatchObject({
      cells: [980, 1.234],
      notices: ['ambiguous-number@3'],
    });
  });

  test('in different units are reported', () => {
    expect(read(['5 kg', '700 g', '6 kg']).notices).toEqual(['mixed-units@3']);
    expect(read(['5%', '0.07', '6%']).notices).toEqual(['mixed-units@2']);
  });

  test('stay numbers beside a few words, which are reported', () => {
    expect(read(['1.5', 'oops', '2', 'inf', '3', '4'])).toMatchObject({
      cells: [1.5, null, 2, null, 3, 4],
      notices: ['stray-value@3', 'stray-value@5'],
    });
    expect(read(upTo(100).map((i) => (i % 4 === 1 ? 'unknown' : i))).kind).toBe('number');
    expect(read(upTo(100).map((i) => (i % 4 === 1 ? i : 'not measured'))).kind).toBe('number');
  });
});

describe('the kind comes from all the values', () => {
  test('when codes follow many numbers', () => {
    const column = read([...Array(500).fill('007'), ...Array(500).fill('A7')]);
    expect(column).toMatchObject({ kind: 'category', levels: ['007', 'A7'] });
  });

  test('when numbers follow many blanks', () => {
    expect(read([...Array(500).fill(''), '1.5', '2']).cells.slice(-3)).toEqual([null, 1.5, 2]);
  });

  test('or from the user', () => {
    const as = (kind, cells) => read(cells, ',', { columnKinds: [{ name: 'x', kind }] }).cells;
    expect(as('category', ['01', '2', '01'])).toEqual(['01', '2', '01']);
    expect(as('number', ['a', 'b', '3'])).toEqual([null, null, 3]);
    expect(as('date', ['19700102', '19700201'])).toEqual([1, 31]);
  });
});

describe('dates', () => {
  test('settle their order for the whole column', () => {
    expect(read(['02/01/1970', '13/01/1970'])).toMatchObject({
      kind: 'date',
      cells: [1, 12],
      notices: [],
    });
    expect(read(['02/01/1970', '01/13/1970'])).toMatchObject({ cells: [31, 12], notices: [] });
  });

  test('say when it is a guess', () => {
    expect(read(['01/01/1970', '02/01/1970'])).toMatchObject({
      cells: [0, 31],
      notices: ['ambiguous-date@3'],
    });
    expect(read(['01.01.1970', '02.01.1970'])).toMatchObject({
      cells: [0, 1],
      notices: ['ambiguous-date@3'],
    });
  });
});

describe('categories', () => {
  test.each([
    [
      ['Red', ' red ', 'RED', 'red', 'blue'],
      ['red', 'blue'],
    ],
    [
      ['Yes', 'y', 'TRUE', 'Yes', 'no', '0', 'no'],
      ['Yes', 'no'],
    ],
    [
      ['t', 'f', 'y', 'n'],
      ['t', 'f', 'y', 'n'],
    ],
    [
      ['ham', 'ham.', 'ｈａｍ', 'ham', 'spam'],
      ['ham', 'spam'],
    ],
    [
      ['M', 'm', 'F', 'f'],
      ['m', 'f'],
    ],
    [
      ['a', 'A', 'b', 'B', 'c', 'C'],
      ['a', 'A', 'b', 'B', 'c', 'C'],
    ],
    [
      ['AA', 'Aa', 'aa'],
      ['AA', 'Aa', 'aa'],
    ],
    [
      ['خیر', 'خير', 'خیر', 'بله'],
      ['خیر', 'بله'],
    ],
    [
      ['NA', 'US', 'DE'],
      ['US', 'DE', 'NA'],
    ],
    [
      ['male', 'NA', 'female'],
      ['male', 'female'],
    ],
    [
      ['YES', 'NA', 'NO'],
      ['YES', 'NO'],
    ],
    [
      ['+', '-', '+'],
      ['+', '-'],
    ],
    [
      ['None', 'mild', 'None'],
      ['None', 'mild'],
    ],
    [upTo(40).map((i) => ['0', '1', '2', '3+'][i % 4]), ['0', '1', '2', '3+']],
  ])('%j have the levels %j', (cells, levels) => {
    const column = read(cells, ',', { header: true });
    expect(column.kind).toBe('category');
    expect(column.levels.toSorted()).toEqual(levels.toSorted());
  });
});

test.each([
  ['sentences', (i) => `the parcel number ${i} came late`, 'text'],
  ['Persian', (i) => `باتری این گوشی ${i} خوب است`, 'text'],
  ['Chinese', (i) => `这个手机的电池很好${i}我很喜欢`, 'text'],
  ['a few long answers', (i) => `paid by bank transfer ${'abc'[i % 3]}`, 'category'],
])('%s get their kind', (_, cell, kind) => {
  expect(tableOf(generate('x,y', 60, (i) => [cell(i), i % 2])).columns[0].kind).toBe(kind);
});

describe('a word after each number', () => {
  const days = upTo(20).map((i) => `${i} ${i === 1 ? 'day' : 'days'}`);

  test('is a unit, and a value in another unit is reported', () => {
    expect(read(['3 weeks', ...days])).toMatchObject({
      kind: 'number',
      cells: [null, ...upTo(20)],
      notices: ['stray-value@2'],
    });
  });

  test('is a unit in a single row of a column known to hold numbers', () => {
    const choices = { header: true, columnKinds: [{ name: 'x', kind: 'number' }] };
    expect(read(['23.4 kmpl'], '\t', choices).cells).toEqual([23.4]);
  });

  test('is no unit among a few values, or among other words', () => {
    expect(read(upTo(20).map((i) => days[i % 3])).kind).toBe('category');
    expect(read(upTo(20).map((i) => `${i} ${i % 2 ? 'days' : 'weeks'}`)).kind).not.toBe('number');
  });
});

test.each([
  '1970-Jan-02 12:00',
  '1970-01-02 12:00:00 EST',
  'Fri Jan  2 12:00:00 1970',
  'Fri Jan 02 12:00:00 PDT 1970',
  'Fri Jan 02 12:00:00 +0000 1970',
  'Fri Jan 2 13:00:00 1970 +0100',
])('%s is a date', (cell) => {
  expect(read([cell, cell])).toMatchObject({ kind: 'date', cells: [1.5, 1.5] });
});
