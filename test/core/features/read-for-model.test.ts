import { expect, test } from 'vitest';
import { encode } from '../../../src/core/features/encoder';
import { readForModel } from '../../../src/core/features/read-for-model';
import { file, noticesOf, prepare, problemOf, valueOf } from '../../support/tables';

const TRAINING = 'y,Width cm,c / no,1.5,red / yes,2.5,blue / yes,4,red';

function apply(text, training = TRAINING, choices = {}) {
  const { model } = prepare(file(training), choices, false);
  const read = valueOf(readForModel(file(text), model));
  const { dense, categories } = encode(model.encoder, read.table);
  return {
    numbers: [...dense],
    levels: categories.flatMap(({ levels }) => [...levels]),
    classes: [...read.rowClasses],
    notices: noticesOf(read),
  };
}

test.each([
  ['in another order', 'c,extra,y,Width cm / red,9,yes,7.5 / blue,9,no,8', [1, 0], []],
  ['in another dialect', 'WIDTH_CM;C;Y / 7,5;RED;YES / 8; blue;No', [1, 0], []],
  ['without the label', 'Width cm,c / 7.5,red / 8,blue', [-1, -1], []],
  ['without a header', 'yes,7.5,red / no,8,blue', [1, 0], ['matched-by-position@undefined']],
  ['without either', '7.5,red / 8,blue', [-1, -1], ['matched-by-position@undefined']],
  ['with full stops', 'y,Width cm,c / yes.,7.5,red / no.,8,blue', [1, 0], ['respelled-label@2']],
  ['with 1 for yes', 'y,Width cm,c / 1,7.5,red / 0,8,blue', [1, 0], ['respelled-label@2']],
  ['with another label', 'y,Width cm,c / yes,7.5,red / maybe,8,blue', [1, -1], ['unknown-label@3']],
])('a file %s is matched', (_, text, classes, notices) => {
  expect(apply(text)).toEqual({ numbers: [7.5, 8], levels: [1, 0], classes, notices });
});

test('an unseen category is predicted and mentioned', () => {
  expect(apply('Width cm,c / 1,red / 2,green')).toMatchObject({
    levels: [1, -1],
    notices: ['unseen-value@3'],
  });
});

test('one row of one column is enough', () => {
  expect(apply('x / 0', 'x,y / -1,no / 1,yes').numbers).toEqual([0]);
  expect(apply('x / 1,5 / 2,5', 'x;y / -1,5;no / 1,5;yes').numbers).toEqual([1.5, 2.5]);
  expect(apply('c / blue', 'c,y / red,0 / blue,1 / red,0').levels).toEqual([0]);
  expect(apply('blue / red', 'c,y / red,0 / blue,1 / red,0').levels).toEqual([0, 1]);
});

test('columns keep the kinds and spellings that they had in training', () => {
  const training = 'd;n;c;y / 13/01/1970;0,5;NA;0 / 14/01/1970;1,5;US;1 / 15/01/1970;2;DE;1';
  expect(apply('d;n;c / 02/01/1970;1.234;NA', training)).toMatchObject({
    numbers: [1, 1234],
    levels: [1],
  });
  expect(apply('c,x / 7,1 / 7,2', 'c,x,y / 7,1,0 / a,2,1 / b,3,1').levels).toEqual([0, 0]);
});

test("the model's decimal mark holds for files of its own dialect", () => {
  const training = 'n\tk\ty / 1.200,5\t1\t0 / 0,5\t2\t1';
  expect(apply('n\tk / 1.234\t1', training).numbers).toEqual([1234, 1]);
  expect(apply('n,k / 1.234,1', training).numbers).toEqual([1.234, 1]);
});

test('numeric labels match by value, and by the threshold', () => {
  expect(apply('x,y / 5,1.0 / 6,-1.0', 'x,y / 1,-1 / 2,+1').classes).toEqual([1, 0]);
  const split = { label: 'p', threshold: 3, positive: '< 3' };
  expect(apply('x,p / 5,2.9 / 6,3 / 7,', 'x,p / 1,1.5 / 2,4.5', split).classes).toEqual([1, 0, -1]);
});

test.each([
  ['missing-column', 'y,c / no,red / yes,red', '"Width cm"'],
  ['missing-column', '1,2,3,4,5 / 6,7,8,9,0', '5 columns'],
  ['wrong-column-kind', 'Width cm,c / wide,red / thin,red / wide,blue', '"Width cm"'],
  ['undecodable', 'Width cm,c / 1,r\ufffdd', 'line 2'],
])('%s: %s', (code, text, mention) => {
  const problem = problemOf(readForModel(file(text), prepare(file(TRAINING)).model));
  expect(problem.code).toBe(code);
  expect(problem.message).toContain(mention);
});
