import { describe, expect, test } from 'vitest';
import { file, generate, namesOf, noticesOf, rowsOf, tableOf } from '../../support/tables';

const ROWS = [
  [1.5, 'red', 0],
  [2.5, 'dark blue', 1],
  [4, 'red', 1],
];
const BODY = '1.5,red,0 / 2.5,dark blue,1 / 4,red,1';

describe('the same table', () => {
  test.each([
    ['semicolons', 'x;c;y / 1,5;red;0 / 2,5;dark blue;1 / 4;red;1'],
    ['tabs', 'x\tc\ty / 1.5\tred\t0 / 2.5\tdark blue\t1 / 4\tred\t1'],
    ['pipes', 'x|c|y / 1.5|red|0 / 2.5|dark blue|1 / 4|red|1'],
    ['runs of spaces', '  x   c  y  / 1.5 red 0 /  2.5  "dark blue"\t1 / 4 red   1 '],
    ['comma and space', 'x, c, y / 1.5, red, 0 / 2.5, dark blue, 1 / 4, red, 1'],
    [
      'spaces around quotes',
      '"x", "c", "y" / 1.5, "red" , 0 / 2.5, "dark blue", "1" / 4, red, "1" ',
    ],
    ['single quotes', "'x','c','y' / 1.5,'red',0 / 2.5,'dark blue',1 / 4,'red',1"],
    ['quoted decimal commas', 'x,c,y / "1,5",red,0 / "2,5",dark blue,1 / 4,red,1'],
    ['a byte order mark', `\ufeff"x",c,y / ${BODY}`],
    ['mixed line ends', 'x,c,y\r\n1.5,red,0\r2.5,dark blue,1\n4,red,1\r\n'],
    ['trailing delimiters on rows', 'x,c,y / 1.5,red,0 / 2.5,dark blue,1,, / 4,red,1'],
    ['blank lines at the end', `x,c,y / ${BODY} / ,, /  / `],
    ['a commented header', `# x,c,y / ${BODY}`],
    ['a commented header over spaces', '# x c y / 1.5 red 0 / 2.5 "dark blue" 1 / 4 red 1'],
  ])('with %s', (_, text) => {
    const table = tableOf(file(text));
    expect(namesOf(table)).toEqual(['x', 'c', 'y']);
    expect(rowsOf(table)).toEqual(ROWS);
    expect([...table.lines]).toEqual([2, 3, 4]);
    expect(table.notices).toEqual([]);
  });

  test.each([
    ['a sep line', 'sep=; / x;c;y / 1.5;red;0 / 2.5;dark blue;1 / 4;red;1', [1]],
    ['an unusual sep line', 'sep=^ / x^c^y / 1.5^red^0 / 2.5^dark blue^1 / 4^red^1', [1]],
    ['a title', `Export 2026 / / x,c,y / ${BODY}`, [1]],
    ['a padded title', `Export 2026,, / ,, / x,c,y / ${BODY}`, [1]],
    ['a title with as many commas', `Sales, north, by month / / x,c,y / ${BODY}`, [1]],
    ['a title with fewer commas', `Sales, by month / x,c,y / ${BODY}`, [1]],
    ['a title with quotes', `"Best" of 2026 / x,c,y / ${BODY}`, [1]],
    ['keys and values', `Year,2026 / Made on,2026-01-05, / / x,c,y / ${BODY}`, [1, 2]],
    ['comments', `# one, two, three / // four / x,c,y / ${BODY}`, [1, 2]],
    ['group headings', `Inputs,,Output / x,c,y / ${BODY}`, [1]],
    ['units', `x,c,y / cm,, / ${BODY}`, [2]],
    ['dashes for units', `x,c,y / -,,- / ${BODY}`, [2]],
    ['a code fence', `\`\`\`csv / x,c,y / ${BODY} / \`\`\``, [1, 6]],
    ['bracketed units', `x,c,y / [cm],[-],[0 or 1] / ${BODY}`, [2]],
    ['descriptions', `x,c,y / The width,Its colour,Was it sold / ${BODY}`, [2]],
    ['a repeated header', 'x,c,y / 1.5,red,0 / x,c,y / 2.5,dark blue,1 / 4,red,1', [3]],
    ['a row commented out', 'x,c,y / 1.5,red,0 / #3,red,0 / 2.5,dark blue,1 / 4,red,1', [3]],
    ['a totals line', `x,c,y / ${BODY} / Total,,2`, [5]],
    ['a total under the words', `x,c,y / ${BODY} / ,Total,2`, [5]],
    ['footers', `x,c,y / ${BODY} / / (3 rows) / Source: survey,, / Made by us, 2026`, [6, 7, 8]],
  ])('under %s, which is reported', (_, text, skipped) => {
    const table = tableOf(file(text));
    expect(namesOf(table)).toEqual(['x', 'c', 'y']);
    expect(rowsOf(table)).toEqual(ROWS);
    expect(noticesOf(table)).toEqual(skipped.map((line) => `skipped-line@${line}`));
  });
});

describe('the header', () => {
  test.each([
    ['1,5;0 / 2,5;1 / 0,5;0 / 3,5;1', undefined],
    ['0.1,0.2,R / 0.3,0.1,M / 0.5,0.4,M', undefined],
    ['A11 6 A34 1 / A12 48 A32 2 / A11 12 A34 1', undefined],
    ['red,small,yes / blue,big,no / red,big,yes / blue,small,no', undefined],
    ['ham,See you at noon / spam,Win a prize now / ham,On my way home', undefined],
    ['?,3,a / 1,4,b / 2,5,a', undefined],
    ['oops,3,0 / 1,4,1 / 2,5,0', undefined],
    ['1,2,3,0 / 2,4,1,1 / 5,5,2,0', undefined],
    ['colour,size,sold / red,small,yes / blue,big,no / red,big,yes', 1],
    ['colour,y / red,y / blue,n / red,n / blue,y', 1],
    ['text,kind / See you at noon,ham / Win a prize now,spam', 1],
    ['Survey / / colour,sold / red,yes / blue,no / red,no', 3],
    ['Export 2026 / / x,y / 1,0 / 2,1', 3],
    ['Survey, / colour,sold / red,yes / blue,no / red,no', 2],
    ['Shop, north / / colour,sold / red,yes / blue,no / red,no', 3],
    ['country,2024,2025,label / Peru,5,6,a / Chad,7,1,b / Fiji,2,2,a', 1],
    ['0,1,2,label / 0.5,0.2,0.1,1 / 0.7,0.1,0.3,0 / 0.2,0.4,0.4,1', 1],
    ['0,1,2 / 0.5,0.2,1 / 0.7,0.1,0 / 0.2,0.4,1 / 0.3,0.9,0 / 0.1,0.1,0', 1],
    ['#,x,y / 1,0.5,a / 2,0.7,b', 1],
  ])('of %s is on line %s', (text, line) => {
    const table = tableOf(file(text));
    expect(table.dialect.headerLine).toBe(line);
    expect(table.lines[0]).toBe((line ?? 0) + 1);
    expect(table.rowCount).toBe(file(text).split('\n').length - (line ?? 0));
  });

  test('can be switched on and off', () => {
    expect(namesOf(tableOf(file('1,2 / 3,4 / 5,6'), { header: true }))).toEqual(['1', '2']);
    expect(tableOf(file('a,b / c,d / e,f'), { header: false }).rowCount).toBe(3);
    expect(tableOf(file('a,b / 1,2 / 3,4'), { header: false }).rowCount).toBe(3);
  });

  test('gives empty and duplicate names unique ones', () => {
    const table = tableOf(file('a,a,,a (2),__proto__,"b\nc", / 1,2,3,4,5,6 / 2,3,4,5,6,7'));
    expect(namesOf(table)).toEqual([
      'a',
      'a (3)',
      'Column 3',
      'a (2)',
      '__proto__',
      'b c',
      'Column 7',
    ]);
    expect(table.notices).toEqual([]);
  });

  test('leaves room for the row names that R writes', () => {
    const table = tableOf(file('"x" "y" / "1" 0.5 "a" / "2" 0.7 "b" / "3" 0.1 "a"'));
    expect(namesOf(table)).toEqual(['Column 1', 'x', 'y']);
  });

  test('keeps its place when most rows lack their label', () => {
    const table = tableOf(file('a,b,y / 1,2,p / 2,3,q / 3,4 / 4,5 / 5,1 / 6,0 / 7,7'));
    expect(namesOf(table)).toEqual(['a', 'b', 'y']);
    expect(rowsOf(table).slice(1, 3)).toEqual([
      [2, 3, 'q'],
      [3, 4, null],
    ]);
  });
});

describe('rows', () => {
  test.each([
    'colour,x,y / #ff0000,1,0 / #00ff00,2,1',
    'x,z,y / #N/A,1,0 / 3,2,1',
    'tweet,y / # so very happy today,1 / // is a comment mark,0 / Total waste of my money,0',
    'kind,x,y / partial,1,0 / total,2,1',
    'kind,x,y / partial,1,0 / total,2,1 / total,5,0 / partial,2,0',
    'x,kind,y / 1,good,0 / 2,bad,1 / 3,average,1',
    'shop,x,y / Total Wine,1,0 / Corner,2,1 / Mean Bean,4,1',
    'c,y / red,0 / blue,1 / very dark red,',
    'a,b,y / 1,2,0 / 3,1,1 / 5,, / ?,?,? / 2,2,1',
    'a,b,c,y / 1,,, / 3,1,1,0 / 2,2,2,1',
    'name,x,y / Ann,tbd,0 / Bo,2,1 / Cy,3,0 / Di,4,1',
  ])('of %s are all kept', (text) => {
    expect(tableOf(file(text)).rowCount).toBe(file(text).split('\n').length - 1);
  });

  test('that are ragged are kept and reported', () => {
    const table = tableOf(file('a,b,y / 1,2,0 / 3,4 / 5,6,1,7 / 7,8,1 / 9,1,0'));
    expect(rowsOf(table).slice(1, 3)).toEqual([
      [3, 4, null],
      [5, 6, 1],
    ]);
    expect(noticesOf(table)).toEqual(['ragged-row@3', 'ragged-row@4']);
  });

  test('with unquoted commas in their only text keep it whole', () => {
    const table = tableOf(
      file(
        'text,y / see you at noon,ham / win, win, win a prize,spam / yes, on my way,ham / call me right now,spam',
      ),
    );
    expect(rowsOf(table).slice(1, 3)).toEqual([
      ['win, win, win a prize', 'spam'],
      ['yes, on my way', 'ham'],
    ]);
    expect(noticesOf(table)).toEqual(['ragged-row@3', 'ragged-row@4']);
  });

  test('that are blank are reported once', () => {
    const table = tableOf(file('x,y / 1,0 / / 2,1 / , / 3,1'));
    expect([...table.lines]).toEqual([2, 4, 6]);
    expect(noticesOf(table)).toEqual(['blank-line@3']);
  });

  test('end before a last line that sums them, whatever it is called', () => {
    const rows = generate('shop,a,b,y', 6, (i) => [`s${i}`, i + 1, 2 * i + 1, i % 2 ? 'p' : 'q']);
    const table = tableOf(`${rows}\nRazem,21,36,`);
    expect(table.rowCount).toBe(6);
    expect(table.columns[0].levels).not.toContain('Razem');
    expect(noticesOf(table)).toEqual(['skipped-line@8']);
    expect(tableOf(`${rows}\nRazem,21,37,`).rowCount).toBe(7);
  });

  test('of a Markdown table are read', () => {
    const table = tableOf(file('| x | y | / |---|:-:| / | 1 | a | / | 2 | b |'));
    expect(namesOf(table).slice(1, 3)).toEqual(['x', 'y']);
    expect(rowsOf(table).map((row) => row.slice(1, 3))).toEqual([
      [1, 'a'],
      [2, 'b'],
    ]);
  });

  test('past the first hundred of a kind are counted, not listed', () => {
    const { notices } = tableOf(generate('a,b,y', 1000, (i) => (i % 4 ? [i, 1, 0] : [i, 1])));
    expect(notices).toHaveLength(100);
    expect(notices[99].message).toContain('150 more');
  });
});

test.each([
  ['name;y / Smith, Ann;1 / Wu, Bo;0', ';'],
  ['Smith, Ann;1 / Wu, Bo;0', ';'],
  ['a,b|c,1 / d,e|f,0', ','],
  [`tags,y${' / a|b,1 / c|d,0'.repeat(50)}`, ','],
  ['1,5 2,5 0 / 3,5 1,0 1', ' '],
  ['2026-01-01 10:00,5,a / 2026-01-02 11:00,6,b', ','],
  ['Ann Smith\t1 / Bo Wu\t0', '\t'],
  ['New York,1 / San Diego,0', ','],
  ['1,5\t0 / 2,5\t1', '\t'],
  ['1\t2\t0 / 3\t\t4\t1 / 5\t6\t1 / 2\t2\t0 / 1\t\t1\t0', ' '],
  ['1\t2\t0 / 3\t\t1 / 5\t6\t1', '\t'],
])('the delimiter of %j is %j', (text, delimiter) => {
  expect(tableOf(file(text)).dialect.delimiter).toBe(delimiter);
});

test('keeps whole rows whose category starts with the word subtotal', () => {
  const kinds = ['Biopsy', 'Subtotal resection', 'Total resection'];
  const text = generate('surgery,age,y', 12, (i) => [kinds[i % 3], 40 + i, i % 2]);
  const table = tableOf(`${text}\nSubtotal north,546,`);
  expect([table.rowCount, noticesOf(table)]).toEqual([12, ['skipped-line@14']]);
});

test('does not split a file of tabs at the space inside every first cell', () => {
  const rows = Array.from({ length: 20 }, (_, i) => `${i} Main\t${i % 2}`);
  expect(namesOf(tableOf(['street\ty', ...rows].join('\n')))).toEqual(['street', 'y']);
});

test('reports a header that is shorter than most rows', () => {
  const table = tableOf(generate('x,city,y', 12, (i) => [i + 0.5, 'Leeds', ' UK', i % 2]));
  expect(noticesOf(table)).toEqual(['ragged-row@1']);
});
