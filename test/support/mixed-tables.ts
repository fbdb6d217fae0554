// Generated tables with every kind of column, for the tests of saving and exporting.
import Papa from 'papaparse';
import { randomNumbers } from './labelled-tables';

const WORDS = ['late', 'Again', 'fine', 'خوب', 'thanks', 'broken', 'café', 'box', 'very', 'the'];

/** Each column gives a cell, and how far that cell pushes its row towards the later classes. */
const COLUMNS = {
  size({ normal, uniform }, row) {
    const x = normal();
    const gap = ['', ' ', 'NA', '?', 'unknown'][row % 5];
    return uniform() < 0.06 ? [gap, 0] : [(50 + 10 * x).toFixed(2), x];
  },
  depth({ normal }) {
    const x = normal();
    return [(x - 3).toFixed(3), -x];
  },
  price({ uniform }) {
    const x = 4 * uniform() - 1;
    const amount = `$${Math.abs(1000 * x).toLocaleString('en-US', { maximumFractionDigits: 2 })}`;
    return uniform() < 0.05 ? ['n/a', 0] : [x < 0 ? `(${amount})` : amount, (x - 1) / 2];
  },
  colour({ uniform }) {
    const k = Math.floor(8 * uniform());
    return [['red', 'Red.', '\u00a0RED\t', 'blue', 'Été', 'été', '', '?'][k], k < 3 ? 1 : -0.5];
  },
  country({ uniform }) {
    const k = Math.floor(4 * uniform());
    return [['NA', 'US', 'DE', ''][k], k === 0 ? 1 : -0.3];
  },
  member({ uniform }) {
    const k = Math.floor(4 * uniform());
    return [['yes', 'TRUE', 'no', 'No'][k], k < 2 ? 0.5 : -0.5];
  },
  shop({ uniform }, row) {
    const k = Math.floor(12 * uniform());
    return row % 16 === 0 ? [`stall${row}`, 1] : [`shop${k}`, (k % 3) / 2 - 0.5];
  },
  day({ uniform }) {
    const x = uniform();
    const date = new Date(Date.UTC(2024, 0, 1 + Math.floor(700 * x)));
    return [date.toLocaleDateString('en-GB', { timeZone: 'UTC' }), 2 * x - 1];
  },
  note({ uniform }) {
    const words = Array.from({ length: 7 }, () => WORDS[Math.floor(WORDS.length * uniform())]);
    return [`${words.join(' ')}, "ok"!`, words.includes('late') ? 1 : -1];
  },
};

/** The label is `y`, and is blank in one row of twenty. */
export function mixedRows({
  columns = Object.keys(COLUMNS),
  classes = ['no', 'yes'],
  seed = 1,
} = {}) {
  const random = randomNumbers(seed);
  const rows = Array.from({ length: 400 }, (_, row) => {
    const drawn = columns.map((name) => COLUMNS[name](random, row));
    const push = drawn.reduce((sum, [, amount]) => sum + amount, 0.7 * random.normal());
    const k = Math.floor(classes.length / (1 + Math.exp(-push)));
    return [...drawn.map(([cell]) => cell), row % 20 === 7 ? '' : classes[k]];
  });
  return [[...columns, 'y'], ...rows];
}

export const toCsv = (rows, options = {}) => `${Papa.unparse(rows, options)}\r\n`;

/** Names, levels and classes that would be code if they were pasted into a script or a query. */
export function awkwardRows() {
  const names = ['a"; DROP TABLE t; --', "b'`\\", '"""+str(1/0)+"""{0}', '<img src=x> 😀', 'y'];
  const levels = [
    "it's",
    'end\\',
    '"); exit(3) #',
    '${env:HOME}',
    'two\nlines',
    '*/ -- %s $1',
    '=1+1',
  ];
  const classes = ["'); SELECT 1/0; --", '[a](command:b) \\"""'];
  const { normal, uniform } = randomNumbers(2);
  const rows = Array.from({ length: 200 }, () => {
    const [a, b, j, k] = [normal(), normal(), uniform(), uniform()];
    const [first, second] = [j, k].map((u) => levels[Math.floor(levels.length * u)]);
    return [a.toFixed(3), b.toFixed(3), first, second, classes[Number(a - b + 3 * (j - k) > 0)]];
  });
  return [names, ...rows];
}
