import { describe, expect, test } from 'vitest';
import { chooseTask } from '../../../src/core/features/choose-task';
import { file, generate, prepare, problemOf, tableOf, valueOf } from '../../support/tables';

const choose = (text, choices = {}) => chooseTask(tableOf(text, choices), choices);
const taskOf = (text, choices = {}) => valueOf(choose(text, choices));
const measure = (i) => ((i * 37) % 101) + 0.5;
const labelled = (labels) => generate('x,y', labels.length, (i) => [measure(i), labels[i]]);

describe('classes', () => {
  test.each([
    [
      ['2', '1'],
      ['1', '2'],
    ],
    [
      ['+1', '-1'],
      ['-1', '1'],
    ],
    [
      ['M', 'B'],
      ['B', 'M'],
    ],
    [
      ['TRUE', 'false'],
      ['false', 'TRUE'],
    ],
    [
      ['1.0', '0.0', '1'],
      ['0', '1'],
    ],
    [
      ['Yes', 'yes', ' YES', 'yes', 'no'],
      ['no', 'yes'],
    ],
    [
      ['ja', 'nein'],
      ['nein', 'ja'],
    ],
    [
      ['بله', 'خیر'],
      ['خیر', 'بله'],
    ],
    [
      ['+', '-'],
      ['-', '+'],
    ],
    [
      ['>50K', '<=50K'],
      ['<=50K', '>50K'],
    ],
    [
      ['T', 'F', 'N', 'A', 'T', 'A'],
      ['A', 'F', 'N', 'T'],
    ],
    [
      ['c10', 'c9', 'c2', 'c2'],
      ['c2', 'c9', 'c10'],
    ],
    [
      ['a', 'b', 'c'],
      ['a', 'b', 'c'],
    ],
    [
      ['0', '1', '2'],
      ['0', '1', '2'],
    ],
  ])('of %j are %j, in either order of rows', (labels, classes) => {
    expect(taskOf(labelled(labels)).label.classes).toEqual(classes);
    expect(taskOf(labelled(labels.toReversed())).label.classes).toEqual(classes);
  });

  test('leave out rows with a missing label', () => {
    expect([...taskOf(labelled(['male', 'NA', 'female', ''])).rowClasses]).toEqual([1, -1, 0, -1]);
  });

  test('of numbers do not include words for a label still to come', () => {
    const labels = Array.from({ length: 30 }, (_, i) => (i % 3 ? i % 2 : 'unknown'));
    expect(taskOf(labelled(labels)).label.classes).toEqual(['0', '1']);
  });

  test('follow the chosen positive class', () => {
    const task = taskOf(labelled(['B', 'M', '']), { positive: 'b' });
    expect(task.label.classes).toEqual(['M', 'B']);
    expect([...task.rowClasses]).toEqual([1, 0, -1]);
    expect(taskOf(labelled(['0.0', '1.0']), { positive: '0.0' }).label.classes).toEqual(['1', '0']);
  });

  test('do not come from the shifted cells of a ragged row', () => {
    const task = taskOf(file('a,b,y / 1,2,0 / 2,3,1 / 4,2,5,1 / 3,1,0 / 5,5,1'));
    expect(task.label.classes).toEqual(['0', '1']);
    expect([...task.rowClasses]).toEqual([0, 1, -1, 0, 1]);
  });

  test('come from a threshold, which a continuous label is offered', () => {
    const text = generate('x,price', 5, (i) => [measure(i), [1.5, 9.5, 4.5, 2.5, 7.5][i]]);
    const { code, remedy } = problemOf(choose(text, { label: 'price' }));
    expect(code).toBe('continuous-label');
    const task = taskOf(text, remedy.change);
    expect(task.label).toMatchObject({ classes: ['< 4.5', '≥ 4.5'], threshold: 4.5 });
    expect([...task.rowClasses]).toEqual([0, 1, 1, 0, 1]);
  });

  test('may number a hundred', () => {
    const withClasses = (count) => generate('x,label', 500, (i) => [measure(i), `k${i % count}`]);
    expect(taskOf(withClasses(100)).label.classes).toHaveLength(100);
    expect(problemOf(choose(withClasses(101))).code).toBe('too-many-classes');
  });
});

describe('the label', () => {
  const word = (i) => (i % 3 ? 'yes' : 'no');
  test.each([
    ['id,diagnosis,size', (i) => [i * 977, 'BM'[i % 2], measure(i)], 'diagnosis'],
    ['Id,Survived,Age,Port', (i) => [i, i % 2, measure(i), 'CQS'[i % 3]], 'Survived'],
    [
      'species,mass,sex,year',
      (i) => ['abc'[i % 3], measure(i), 'mf'[i % 2], 2007 + (i % 3)],
      'species',
    ],
    ['partner,fee,left', (i) => [word(i + 1), measure(i), 'pq'[i % 2]], 'left'],
    ['x,y,colour', (i) => [measure(i), measure(i + 9), 'rgb'[i % 3]], 'colour'],
    ['x,y,class', (i) => [measure(i), i % 2, 'rgb'[i % 3]], 'class'],
    ['a,label,b', (i) => [i % 2, i % 5, word(i)], 'label'],
    ['x,sold,prediction,score', (i) => [measure(i), word(i), word(i), measure(i + 3)], 'sold'],
    ['gender,x,sold,,', (i) => ['mf'[i % 2], measure(i), word(i), '', ''], 'sold'],
    ['gender,x,won', (i) => ['mf'[i % 2], measure(i), i < 2 ? word(i) : ''], 'won'],
  ])('among %s', (header, row, name) => {
    expect(taskOf(generate(header, 60, row)).label.name).toBe(name);
  });

  test('has rivals only when it is unsure', () => {
    const rows = (i) => [measure(i), word(i), word(i + 1)];
    expect(taskOf(generate('x,fever,rash', 30, rows)).otherLabels).toEqual(['fever']);
    expect(taskOf(generate('x,fever,target', 30, rows)).otherLabels).toEqual([]);
  });

  test('is chosen by name or number', () => {
    const text = file('a,b,1 / 0,p,5 / 1,q,6');
    const chosen = (label) => taskOf(text, { label, header: true }).label.index;
    expect(['b', 'B', '2', '1'].map(chosen)).toEqual([1, 1, 1, 2]);
  });
});

describe('columns', () => {
  const reasonFor = (name, cell, choices = {}) => {
    const text = generate(`${name},x,label`, 60, (i) => [cell(i), measure(i), i % 2]);
    return taskOf(text, choices).excluded.find(({ index }) => index === 0)?.reason;
  };
  const letters = (i) => String.fromCharCode(97 + (i % 26), 97 + Math.floor(i / 26));

  test.each([
    ['Id', (i) => i + 1, 'an identifier'],
    ['customerID', (i) => `${i}-AX`, 'an identifier'],
    ['patient_id', (i) => 1000 + (i >> 1), 'an identifier'],
    ['', (i) => i, 'row numbers'],
    ['n', (i) => (i * 7) % 60, 'row numbers'],
    ['Unnamed: 0', (i) => i * 3, 'an identifier'],
    ['ticket', (i) => `T${i}`, 'a different value in every row'],
    ['Name', (i) => `"S${letters(i)}, Mr. John"`, 'names that identify rows'],
    ['k', () => 99999, 'constant'],
    ['k', () => '', 'empty'],
    ['income', (i) => 30_000 + i * 613, undefined],
    ['index', (i) => i + 0.25, undefined],
    ['age', (i) => 20 + i, undefined],
    ['paid', (i) => i * 13, undefined],
    ['review', (i) => `I found item ${letters(i)} very good`, undefined],
    ['flag', (i) => (i % 3 ? '' : 'x'), undefined],
  ])('%j is left out only if it should be', (name, cell, reason) => {
    expect(reasonFor(name, cell)).toBe(reason);
  });

  test('that hold earlier predictions are left out', () => {
    const text = generate('x,y,prediction,score', 20, (i) => [measure(i), i % 2, i % 2, i - 9.5]);
    expect(taskOf(text).featureColumns).toEqual([0]);
  });

  test('with markup stay text', () => {
    const { label } = taskOf(file('<img src=x>,y / =1+1,[a](command:b) / 2,b / =1+1,b'));
    expect(label.classes).toEqual(['[a](command:b)', 'b']);
  });

  test('can be included and excluded', () => {
    expect(reasonFor('Id', (i) => i, { include: ['Id'] })).toBeUndefined();
    expect(reasonFor('z', measure, { exclude: ['1'] })).toBe('left out by choice');
  });

  test('keep the last usable one', () => {
    const text = generate('x,k,y', 20, (i) => [i, 7, i === 16 || i === 18 ? 1 : 0]);
    expect(taskOf(text).featureColumns).toEqual([0]);
    expect(taskOf(file('a,b,y / 1,99999,0 / 2,99999,1')).featureColumns).toEqual([0]);
  });
});

test.each([
  ['one-class', 'x,y / 1,1 / 2,1 / 3,1', {}],
  ['one-class', 'x,kind / 1.5,a / 2.5,a / 3.5,a', {}],
  ['one-class', 'x,kind / 1.5,a / 2.5,a', {}],
  ['one-class', 'x,y / 1,0 / 2,1', { label: 'y', threshold: 5 }],
  ['no-label', 'x,z / 1.5,2.5 / 2.5,0.1 / 3.5,7.2', {}],
  ['no-label', 'x,label / 1, / 2,', {}],
  ['continuous-label', 'x,target / 1,2.5 / 2,0.1 / 3,7.2', {}],
  ['no-features', 'k,y / 5,0 / 5,1', {}],
  ['no-features', 'y / 0 / 1', {}],
  ['no-features', 'x,y / 1,0 / 2,1', { exclude: ['x'] }],
  ['unknown-column', 'x,y / 1,0 / 2,1', { label: 'z' }],
  ['unknown-class', 'x,y / 1,0 / 2,1', { positive: '2' }],
  ['bad-threshold', 'x,y / 1,a / 2,b', { threshold: 1 }],
  ['undecodable', 'x,y / 1,\ufffd\ufffd / 2,\ufffd\ufffd', {}],
  ['undecodable', 'c,y / B\ufffdr,0 / Bar,1 / Bar,0', {}],
])('%s: %s', (code, text, choices) => {
  expect(problemOf(choose(file(text), choices)).code).toBe(code);
});

test('a category with undecodable characters can be used on request', () => {
  const text = file('c,y / B\ufffdr,0 / Bar,1 / Bar,0');
  const task = taskOf(text, problemOf(choose(text)).remedy.change);
  expect(task.notices).toMatchObject([{ code: 'undecodable', line: 2, column: 1 }]);
});

test('leaves out all three columns that logistic regression wrote', () => {
  const text = generate('x,y,prediction,score,probability', 20, (i) => [
    i / 7,
    i % 2,
    i % 2,
    i / 3,
    i / 21,
  ]);
  expect(prepare(text).task.featureColumns).toEqual([0]);
});

test.each([
  ['price index', [0, 1]],
  ['row index', [1]],
])('whole numbers that all differ, called %s, leave the features %j', (name, features) => {
  const text = generate(`${name},x,y`, 60, (i) => [100 + ((i * 37) % 601), i / 7, i % 2]);
  expect(prepare(text).task.featureColumns).toEqual(features);
});

test('uses a column that is ticked with 1 and otherwise blank', () => {
  const text = generate('x,smoker,y', 20, (i) => [i / 7, i % 3 ? '' : 1, i % 2]);
  expect(prepare(text).encoder.categories).toMatchObject([
    { name: 'smoker', levels: ['1'], hasMissing: true },
  ]);
});
