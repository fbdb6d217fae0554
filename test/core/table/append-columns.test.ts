import { expect, test } from 'vitest';
import { appendColumns } from '../../../src/core/table/append-columns';
import { tableOf } from '../../support/tables';

function append(text, label = 'yes') {
  const added = [
    { name: 'prediction', valueAt: () => label },
    { name: 'score', valueAt: (row) => row - 0.5 },
  ];
  return [...appendColumns(text, tableOf(text), added)].join('');
}

test.each([
  [
    'titles, line ends, line breaks and footers',
    '\ufeffTitle\r\nt,x\r\n"a\nb",1\r\n\r\nc, 2\r\nTotal,\r\n',
    '\ufeffTitle\r\nt,x,prediction,score\r\n"a\nb",1,yes,-0.5\r\n\r\nc, 2,yes,0.5\r\nTotal,\r\n',
  ],
  ['decimal commas', '1,5;0\n2,5;1', '1,5;0;yes;-0,5\n2,5;1;yes;0,5'],
  [
    'ragged rows',
    'a,b,c\n1,2\n3,4,5,6\n7,8,9\n1,1,1',
    'a,b,c,,prediction,score\n1,2,,,yes,-0.5\n3,4,5,6,yes,0.5\n7,8,9,,yes,1.5\n1,1,1,,yes,2.5',
  ],
  ['a name that is taken', 'x,score\n1,2', 'x,score,prediction,score (2)\n1,2,yes,-0.5'],
  [
    'runs of spaces',
    'a  b c\n1  2 3\n4  5',
    'a  b c prediction score\n1  2 3 yes -0.5\n4  5 "" yes 0.5',
  ],
])('the file keeps its %s', (_, text, expected) => {
  expect(append(text)).toBe(expected);
});

test.each([
  ['=1+1', "'=1+1"],
  ['@SUM(A1)', "'@SUM(A1)"],
  ['-2+3', "'-2+3"],
  ['+', '+'],
  ['-1', '-1'],
  ['a;=1', '"a;=1"'],
  ['say "hi", ok', '"say ""hi"", ok"'],
])('the class %s is written as %s', (label, cell) => {
  expect(append('x,y\n1,2', label)).toBe(`x,y,prediction,score\n1,2,${cell},-0.5`);
});
