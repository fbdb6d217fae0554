import { expect, test } from 'vitest';
import { labelEdits } from '../../../src/core/features/label-edits';
import { file, prepare, problemOf, valueOf } from '../../support/tables';

function editsOf(text, row, choices = {}) {
  const { table, task } = prepare(text, { label: 'y', ...choices });
  return labelEdits(text, table, task, [{ row, classIndex: 1 }]);
}

test.each([
  ['x,y / 1,0.0 / 2,1.0 / 3,', 'x,y / 1,0.0 / 2,1.0 / 3,1.0'],
  ['y;x / "no";1 / "yes";2 / NA;3', 'y;x / "no";1 / "yes";2 / "yes";3'],
  ['x, y / 1, B / 2, M / 3, B ', 'x, y / 1, B / 2, M / 3, M '],
  ['x  y / 1  a / 2  b /  3   ?', 'x  y / 1  a / 2  b /  3   b'],
  ['x,z,y / 1,1,a / 2,5,b / 3', 'x,z,y / 1,1,a / 2,5,b / 3,,b'],
  ['x\ty\tz / 1\ta\t1 / 2\tb\t5 / 3\t\t2', 'x\ty\tz / 1\ta\t1 / 2\tb\t5 / 3\tb\t2'],
  ['t,y / p,0 / q,1 / "r,\n""s""",', 't,y / p,0 / q,1 / "r,\n""s""",1'],
  ['t,y / a b c d,0 / e f g h,1 / i, j k l,0', 't,y / a b c d,0 / e f g h,1 / i, j k l,1'],
  ['x,y / 1,۰ / 2,۱ / 3,', 'x,y / 1,۰ / 2,۱ / 3,۱'],
])('%j becomes %j', (before, after) => {
  const lines = file(before).split('\n');
  const [{ line, start, end, text }] = valueOf(editsOf(lines.join('\r\n'), 2));
  lines[line - 1] = lines[line - 1].slice(0, start) + text + lines[line - 1].slice(end);
  expect(lines.join('\n')).toBe(file(after));
});

test("another column's value is never overwritten", () => {
  const text = file('x,y / 1,a / 2,b / 3,5,b / 4,a / 5,b');
  expect(problemOf(editsOf(text, 2))).toMatchObject({ code: 'label-not-editable', line: 4 });
});

test('measurements split at a threshold are never overwritten', () => {
  const text = file('x,y / 1,1.5 / 2,4.5 / 3,2.5');
  expect(problemOf(editsOf(text, 2, { threshold: 3 })).code).toBe('label-not-editable');
});
