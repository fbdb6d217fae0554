import { DataSet } from './data-sets';
import { timeEditor } from './editor';
import { timeCancel, timeSearch, timeTraining } from './ours';
import { HAS_ONEDAL, timePeer } from './peers';
import { Comparison, figure, printHeader, printRow } from './report';

const KERNEL_PEERS = ['SVC', ...(HAS_ONEDAL ? ['oneDAL'] : [])];
const SEARCH_LIMIT_MS = 180_000;

const MILLION = DataSet.numeric('1M × 20', { rows: 1_000_000 });
const SMALL = DataSet.numeric('5,000 × 20', { rows: 5000 });
const MEDIUM = DataSet.numeric('50,000 × 20', { rows: 50_000 });
const WIDE = DataSet.numeric('200 × 10,000', { rows: 200, columns: 10_000, mixing: 0 });
const TEXT = DataSet.text('generated text', { rows: 5000 });
const CLASSES = DataSet.numeric('26 generated classes', { rows: 20_000, classes: 26, noise: 0.1 });

const SHAPES = {
  plain: {},
  '1% positives': { cut: 2.6 },
  '30% of labels flipped': { flipped: 0.3 },
  '500 distinct rows': { distinct: 500 },
  'heavy tails': { heavyTails: true },
  'correlated columns': { sharedFactor: 10 },
  '3,500 category levels': { levels: [3000, 500] },
};

async function compare(title, peers, cases, { work = 'fit', stage = 'fitMs' } = {}) {
  const table = new Comparison(title, peers, work === 'fit');
  for (const { set, ...choices } of cases) {
    const task = { work, kernel: 'linear', ...choices, data: set.encoded, file: set.file };
    const ours = await timeTraining(set.file, stage, choices);
    const theirs = [];
    for (const peer of peers) theirs.push(await timePeer({ ...task, peer }));
    table.add(choices.C ? `${set.name}, C = ${choices.C}` : set.name, ours, theirs);
  }
  table.close();
}

const atCosts = (sets, costs, choices = {}) =>
  sets.flatMap((set) => costs.map((C) => ({ set, C, ...choices })));
const each = (sets, choices = {}) => sets.map((set) => ({ set, ...choices }));

/** Each section, by name. Given sets take the place of generated ones of the same kind. */
export function sections(given: DataSet[]) {
  const pick = (test, otherwise) => {
    const found = given.filter(({ encoded }) => test(encoded));
    return found.length > 0 ? found : otherwise;
  };
  const tables = () => pick(({ classes, isText }) => classes === 2 && !isText, [SMALL]);
  const texts = () => pick(({ classes, isText }) => classes === 2 && isText, [TEXT]);
  const manyClasses = () => pick(({ classes }) => classes > 2, [CLASSES]);
  const rbf = { kernel: 'rbf' };

  return {
    linear: () =>
      compare('Linear fit', ['LinearSVC'], atCosts([...tables(), MILLION], [0.01, 1, 100])),
    exact: () => compare('Linear fit beside the same objective', ['SVC'], each(tables())),
    wide: () => compare('Text and wide tables', ['LinearSVC', 'SVC'], each([...texts(), WIDE])),
    logistic: () =>
      compare('Logistic regression', ['LogisticRegression'], each(tables(), { loss: 'logistic' })),
    kernel: () => compare('Gaussian kernel fit', KERNEL_PEERS, atCosts(tables(), [1, 100], rbf)),
    async classes() {
      await compare('Many classes, linear', KERNEL_PEERS, each(manyClasses()));
      await compare('Many classes, Gaussian kernel', KERNEL_PEERS, each(manyClasses(), rbf));
    },
    scoring: () =>
      compare('Scoring every row, Gaussian kernel', KERNEL_PEERS, each(tables(), rbf), {
        work: 'score',
        stage: 'predictMs',
      }),
    async search() {
      for (const [kernel, peer, mostRows] of [
        ['linear', 'LinearSVC', 25_000],
        ['rbf', 'SVC', 7000],
      ]) {
        const table = new Comparison(`Find best C, ${kernel}`, [`GridSearchCV(${peer})`], false);
        for (const set of tables().filter(({ encoded }) => encoded.rows <= mostRows)) {
          const { ms, grid } = await timeSearch(set.file, { kernel });
          const task = { work: 'search', peer, kernel, grid, data: set.encoded };
          table.add(set.name, { ms }, [await timePeer(task, SEARCH_LIMIT_MS)]);
        }
        table.close();
      }
    },
    async pipeline() {
      const sets = new Set([
        ...tables().filter(({ encoded }) => encoded.isNumeric),
        SMALL,
        MEDIUM,
        MILLION,
      ]);
      await compare(
        'From a file to a prediction for every row',
        ['pandas + LinearSVC'],
        each([...sets]),
        { work: 'pipeline', stage: 'totalMs' },
      );
      await compare('From a file to typed columns', ['pandas.read_csv'], each([MILLION]), {
        work: 'read',
        stage: 'tableMs',
      });
    },
    async shapes() {
      const shaped = (rows) => [
        ...Object.entries(SHAPES).map(([name, shape]) =>
          DataSet.numeric(`${rows} rows, ${name}`, { rows, ...shape }),
        ),
        DataSet.numeric(`${rows} rows, 200 columns`, { rows, columns: 200, mixing: 0.05 }),
      ];
      await compare('Other shapes, linear', ['LinearSVC'], each(shaped(50_000)));
      await compare('Other shapes, Gaussian kernel', KERNEL_PEERS, each(shaped(10_000), rbf));
    },
    editor: timeEditor,
    async cancel() {
      printHeader('From Cancel until the worker has stopped', ['Work', 'ms']);
      printRow(['Reading 1M × 20', figure(await timeCancel(MILLION.file, 'reading'))]);
      printRow(['Linear fit, 1M × 20', figure(await timeCancel(MILLION.file, 'fitting'))]);
      printRow(['Kernel fit, 50,000 × 20', figure(await timeCancel(MEDIUM.file, 'fitting', rbf))]);
    },
    async growth() {
      printHeader('Ten times the size, from a file to predictions', [
        'Case',
        'Usual, ms',
        'Ten times, ms',
        'Growth',
      ]);
      const cases = [
        ['rows, from 100,000 × 20', (k) => DataSet.numeric(`rows ${k}`, { rows: k * 100_000 })],
        [
          'columns, from 200 × 1,000',
          (k) => DataSet.numeric(`columns ${k}`, { rows: 200, columns: k * 1000, mixing: 0 }),
        ],
        [
          'columns, from 20,000 × 20',
          (k) => DataSet.numeric(`tall columns ${k}`, { rows: 20_000, columns: k * 20, mixing: 0 }),
        ],
        ['texts, from 10,000', (k) => DataSet.text(`texts ${k}`, { rows: k * 10_000 })],
        [
          'rows, from 20,000 with 3,500 levels',
          (k) => DataSet.numeric(`levels ${k}`, { rows: k * 20_000, levels: [3000, 500] }),
        ],
      ];
      for (const [name, make] of cases) {
        const usual = await timeTraining(make(1).file, 'totalMs');
        const larger = await timeTraining(make(10).file, 'totalMs');
        printRow([name, figure(usual.ms), figure(larger.ms), `${figure(larger.ms / usual.ms)}×`]);
      }
    },
  };
}
