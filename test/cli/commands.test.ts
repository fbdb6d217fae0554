import { existsSync, readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { describe, expect, it } from 'vitest';
import { clouds, csv, disc } from '../support/labelled-tables';
import { cliIn } from './run-cli';

const files = { 'a.csv': clouds() };

describe('train', () => {
  it('prints the same on every run, and times only when asked', () => {
    const cli = cliIn(files);
    const { stdout } = cli.run('train a.csv --tune');
    expect(stdout).toMatch(/Held-out accuracy +9\d\.\d%.*\nTraining accuracy +9\d\.\d%/);
    expect(stdout).toContain('slightly optimistic');
    expect(cli.run('train a.csv --tune').stdout).toBe(stdout);
    expect(cli.json('train a.csv')).not.toHaveProperty('timings');
    expect(Object.keys(cli.json('train a.csv --timings').timings)).toEqual(
      ['read', 'fit', 'predict', 'validate'].map((step) => `${step}Ms`),
    );
  });

  it("gives weights in the file's units that reproduce every score", () => {
    const text = csv('a,b,y', 50, ({ normal }, i) => [
      1000 + 90 * (normal() + (i % 2)),
      normal(),
      i % 2,
    ]);
    const { rows, weights, bias } = cliIn({ 'a.csv': text }).json('train a.csv --rows');
    expect(rows).toHaveLength(50);
    for (const { line, score, prediction } of rows) {
      const [a, b] = text.split('\n')[line - 1].split(',');
      expect(score).toBeCloseTo(bias + weights.a * a + weights.b * b, 9);
      expect(prediction).toBe(Number(score >= 0));
    }
  });

  it('writes probabilities for logistic regression', () => {
    const cli = cliIn({ 'a.csv': 'x,y\n-1,0\n1,1\n0,\n' });
    cli.json('train a.csv --loss logistic --output out.csv');
    const lines = readFileSync(cli.path('out.csv'), 'utf8').split('\n');
    expect(lines[0]).toBe('x,y,prediction,score,probability');
    // The optimum has w = 2·(1 − σ(w)), so w = 0.6748.
    const probabilities = lines.slice(1, 4).map((line) => Number(line.split(',')[4]));
    expect(probabilities).toEqual([0.3374, 0.6626, 0.5].map((p) => expect.closeTo(p, 3)));
  });

  it('reports suspects by line', () => {
    const text = `${clouds({ rows: 100, distance: 10 })}\n5,2.5,1\n`;
    expect(cliIn({ 'a.csv': text }).json('train a.csv').suspects).toEqual([103]);
  });

  it.each([
    ['--sigma 0.5', { kernel: 'rbf', gamma: 2 }],
    [
      '--kernel poly --degree 2 --gamma 0.25 -C 3',
      { kernel: 'poly', degree: 2, gamma: 0.25, C: 3 },
    ],
    ['--kernel rbf --gamma 0.7 --tune', { gamma: 0.7 }],
    ['--loss logistic --folds 3', { loss: 'logistic', heldOut: { folds: 3 } }],
    ['--label 3 --positive 0 --exclude b', { classes: ['1', '0'], features: ['a'] }],
    ['--label a --threshold 0', { label: { name: 'a', column: 1 }, features: ['b', 'y'] }],
    ['--delimiter , --header --folds 0', { rowCount: 200, suspects: [] }],
  ])('takes %s', (flags, expected) => {
    expect(cliIn(files).json(`train a.csv ${flags}`)).toMatchObject(expected);
  });

  it('lets the reading be overruled', () => {
    const cli = cliIn({ 'a.tsv': `1\t2\n${'5\t0\n6\t1\n7\t0\n'.repeat(9)}` });
    const result = cli.json('train a.tsv --delimiter tab --header --label 2 --type 1=category');
    expect(Object.keys(result.weights)).toEqual(['1=5', '1=6', '1=7']);
    expect(cli.json('train a.tsv --no-header --label 2').rowCount).toBe(28);
  });

  it("keeps a file's text from acting on the terminal or the JSON", () => {
    const cli = cliIn({ 'a.csv': '__proto__,y\n1.5,a\x1b[2Ja\n2.5,b\n' });
    const { stdout } = cli.run('train a.csv --label y --rows');
    expect(stdout).toContain('[2Ja');
    expect(stdout).not.toContain('\x1b');
    expect(cli.run('train \x1b[2J.csv').stderr).toContain('Cannot read \uFFFD[2J.csv');
    expect(Object.keys(cli.json('train a.csv --label y').weights)).toEqual(['__proto__']);
  });
});

describe('encodings', () => {
  const text = `température;goût\r\n${'20,5;très sucré\r\n3,5;amer et salé\r\n'.repeat(20)}`;

  it.each([
    ['utf-8', false],
    ['utf-8', true],
    ['utf-16le', true],
    ['utf-16be', true],
    ['windows-1252', false],
  ])('reads %s (mark: %s), and writes the records back unchanged', (encoding, addBOM) => {
    const cli = cliIn({ 'a.csv': iconv.encode(text, encoding, { addBOM }) });
    const { classes } = cli.json('train a.csv --label 2 --output out.csv');
    expect(classes).toEqual(['amer et salé', 'très sucré']);
    const written = iconv.decode(readFileSync(cli.path('out.csv')), encoding, { stripBOM: false });
    expect(written).toContain('goût;prediction;score\r\n20,5;très sucré;très sucré;');
    expect(written.replace(/;[^;]*;[^;]*\r\n/g, '\r\n')).toBe((addBOM ? '\uFEFF' : '') + text);
  });

  it('finds the encoding of letters that come late in the file', () => {
    const late = `x,y\n${'1.5,plain\n'.repeat(20_000)}${'7.5,خیر\n'.repeat(5)}`;
    expect(cliIn({ 'a.csv': late }).json('train a.csv --folds 0').classes).toEqual([
      'خیر',
      'plain',
    ]);
  });

  it('can be named', () => {
    const cli = cliIn({ 'a.csv': iconv.encode('x,y\n1.5,кот\n2.5,пёс\n', 'cp866') });
    expect(cli.json('train a.csv --encoding cp866').classes).toEqual(['кот', 'пёс']);
  });
});

describe('a saved model', () => {
  it.each(['linear', 'rbf'])('predicts the scores that it was trained with (%s)', (kernel) => {
    const cli = cliIn({ 'a.csv': disc() });
    const { rows, accuracy, classes } = cli.json(`train a.csv --kernel ${kernel} --model m --rows`);
    expect(cli.json('predict m a.csv --rows')).toMatchObject({ rows, accuracy, classes });
  });

  it('fills in a table that has no label, and exports', () => {
    const cli = cliIn({ ...files, 'new.csv': 'b,a\n2.5,4.5\n-2.5,-4.5\n' });
    cli.json('train a.csv --model m');
    expect(cli.run('predict m new.csv --output out.csv').stdout).toContain('Wrote out.csv');
    expect(readFileSync(cli.path('out.csv'), 'utf8')).toMatch(
      /^b,a,prediction,score\n2.5,4.5,0,-[\d.]+\n-2.5,-4.5,1,[\d.]+\n$/,
    );
    expect(cli.json('predict m new.csv')).not.toHaveProperty('accuracy');
    expect(cli.run('export m --format python').stdout).toContain('sklearn');
    expect(cli.run('export m --format sql').stdout).toContain('"a"');
    expect(cli.run('export m --format sql --dialect spark').stdout).toContain('`a`');
  });

  it('replaces a file only with --force, and never its input', () => {
    const cli = cliIn({ ...files, m: 'old' });
    expect(cli.run('train a.csv --model m --output out.csv').stderr).toMatch(/exists.*--force/);
    expect([readFileSync(cli.path('m'), 'utf8'), existsSync(cli.path('out.csv'))]).toEqual([
      'old',
      false,
    ]);
    expect(cli.run('train a.csv --model m --force').status).toBe(0);
    for (const line of [
      'train a.csv --model ./a.csv',
      'train a.csv --model x --output ./x',
      'predict m a.csv --output a.csv',
      'predict m a.csv --output m',
    ]) {
      expect(cli.run(`${line} --force`).status).toBe(1);
    }
    expect(readFileSync(cli.path('a.csv'), 'utf8')).toBe(files['a.csv']);
  });
});

describe('exit status', () => {
  it.each([
    ['train missing.csv', 1, /missing.csv: no such file/],
    ['train .', 1, /Cannot read/],
    ['train empty.csv', 1, /empty/],
    ['train a.csv --label z', 1, /"z"/],
    ['train a.csv --type z=text', 1, /"z"/],
    ['train a.csv --type 1=text', 1, /takes a name, such as "a"/],
    ['train a.csv --label a', 1, /--threshold/],
    ['train a.csv --encoding klingon', 1, /"klingon" is not a known encoding/],
    ['predict a.csv a.csv', 1, /not a model/],
    ['export missing --format sql', 1, /no such file/],
    ['train a.csv -C 0', 2, /C must be a positive number/],
    ['train a.csv -C Infinity', 2, /C must be a positive number/],
    ['train a.csv -C 1,5', 2, /must be a number/],
    ['train a.csv --folds 1', 2, /Folds must be/],
    ['train a.csv --sigma -1', 2, /--sigma must be/],
    ['train a.csv --gamma 1 --sigma 1', 2, /cannot be used with/],
    ['train a.csv --kernel linear --gamma 1', 2, /--gamma needs/],
    ['train a.csv --kernel rbf --loss logistic', 2, /--loss logistic needs/],
    ['train', 2, /missing required argument/],
    ['export m', 2, /--format/],
  ])('of "%s" is %i, with one line that names the cause', (line, expected, cause) => {
    const { status, stdout, stderr } = cliIn({ ...files, 'empty.csv': '' }).run(line);
    expect([status, stdout]).toEqual([expected, '']);
    expect(stderr.trimEnd().split('\n')).toEqual([expect.stringMatching(cause)]);
  });

  it('is 0 for help', () => {
    expect(cliIn({}).run('train --help')).toMatchObject({
      status: 0,
      stdout: expect.stringContaining('--no-scale'),
    });
  });

  it('is 1, with a message, when the memory runs out', () => {
    const text = csv('note,y', 400_000, (_, i) => [`w${i} v${i} u${i} t${i}`, i % 2]);
    const cli = cliIn({ 'a.csv': text }, ['--max-old-space-size=64']);
    const { status, stderr } = cli.run('train a.csv --type note=text --include note');
    expect([status, stderr]).toEqual([1, expect.stringContaining('ran out of memory')]);
  });
});
