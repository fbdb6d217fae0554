import fc from 'fast-check';
import { expect, test } from 'vitest';
import { classMarks } from '../../../src/extension/marks/class-marks';

test.each([
  ['no yes', '0 1'],
  ['3 4 5 10', '3 4 5 10'],
  ['Adelie Chinstrap Gentoo', 'Ade Chi Gen'],
  ['Iris-setosa Iris-versicolor Iris-virginica', 'set ver vir'],
  ['cat cattle catfish', 'cat c2 c3'],
])('marks %s as %s', (classes, marks) => {
  expect(classMarks(classes.split(' '))).toEqual(marks.split(' '));
});

test('distinct classes get distinct marks', () => {
  const name = fc.string({ unit: fc.constantFrom(...'ab2-é😀'), minLength: 1, maxLength: 6 });
  const property = fc.property(fc.uniqueArray(name, { minLength: 3, maxLength: 40 }), (classes) => {
    expect(new Set(classMarks(classes)).size).toBe(classes.length);
  });
  fc.assert(property, { seed: 1 });
});
