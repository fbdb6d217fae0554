import { describe, expect, it } from 'vitest';
import { cliIn } from './run-cli';

const near = (value) => expect.closeTo(value, 3);
const trainOn = (rows, flags = '--no-scale') =>
  cliIn({ 'a.csv': rows.replaceAll(' / ', '\n') }).json(`train a.csv --rows ${flags}`);
const predictionsOf = ({ rows }) => rows.map(({ prediction }) => prediction);

describe('cases solved by hand', () => {
  it('does not penalise the bias', () => {
    expect(trainOn('x,y / 100,0 / 101,0 / 103,1 / 104,1')).toMatchObject({
      status: 'optimal',
      weights: { x: near(1) },
      bias: near(-102),
      objective: near(0.5),
    });
  });

  it.each(['x,y / -1,no / 1,yes', 'x,y / 1,yes / -1,no'])('makes yes class 1 in %s', (rows) => {
    expect(trainOn(rows)).toMatchObject({
      classes: ['no', 'yes'],
      weights: { x: near(1) },
      bias: near(0),
      objective: near(0.5),
    });
    expect(trainOn(rows, '--no-scale -C 0.25')).toMatchObject({
      weights: { x: near(0.5) },
      objective: near(0.375),
    });
  });

  it.each([1, 0.25])('gives the tie to class 1, at C = %d', (C) => {
    for (const rows of ['x,y / -1,no / 1,yes / 0,', 'x,y / 1,yes / -1,no / 0,']) {
      expect(trainOn(rows, `--no-scale -C ${C}`).rows[2]).toMatchObject({ line: 4, prediction: 1 });
    }
  });

  it.each([
    [['1', '1', '2', '2'], '2'],
    [['-1', '-1', '+1', '+1'], '+1'],
    [['B', 'B', 'M', 'M'], 'M'],
    [['false', 'false', 'TRUE', 'TRUE'], 'TRUE'],
    [['0.0', '0.0', '1.0', '1.0'], '1.0'],
    [['no', 'No', 'Yes', 'yes', ' YES'], 'yes'],
  ])('reads %j as two classes', (labels, positive) => {
    const rows = labels.map((label, i) => `${i < 2 ? i : i + 5}.5,${label}`);
    const result = trainOn(['x,y', ...rows].join(' / '));
    const meaning = (name) => Number(name) || name.toLowerCase();
    expect(result.classes).toHaveLength(2);
    expect(meaning(result.classes[1])).toBe(meaning(positive));
    expect(predictionsOf(result)).toEqual(labels.map((_, i) => Number(i >= 2)));
  });

  it('says when the minority is ignored, and offers balancing', () => {
    const rows = Array.from({ length: 20 }, (_, x) => `${x},${Number(x === 16 || x === 18)}`);
    const cli = cliIn({ 'a.csv': ['x,y', ...rows].join('\n') });
    const result = cli.json('train a.csv --no-scale --rows');
    expect(result).toMatchObject({ weights: { x: near(0) }, objective: near(4) });
    expect(predictionsOf(result)).toEqual(new Array(20).fill(0));
    expect(cli.run('train a.csv --no-scale').stdout).toMatch(/Every row is predicted.*--balanced/);
    expect(predictionsOf(cli.json('train a.csv --no-scale --balanced --rows'))[18]).toBe(1);
  });

  it('leaves out a constant column', () => {
    expect(trainOn('a,b,y / 1,99999,0 / 2,99999,1', '--folds 5')).toMatchObject({
      features: ['a'],
      excluded: [{ name: 'b', column: 2 }],
      weights: { a: near(2) },
      bias: near(-3),
      accuracy: 1,
    });
  });

  it('refuses one class', () => {
    const { status, stdout, stderr } = cliIn({ 'a.csv': 'x,y\n1,1\n2,1\n3,1\n' }).run(
      'train a.csv',
    );
    expect([status, stdout]).toEqual([1, '']);
    expect(stderr).toMatch(/^svm-lens: .*(one|two) (class|value).*\n$/);
  });
});
