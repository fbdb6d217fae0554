import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LineShifts } from '../../../src/extension/state/line-shifts';

const change = (line, character, endLine, endCharacter, text) => ({
  range: { start: { line, character }, end: { line: endLine, character: endCharacter } },
  text,
});

test.each([
  ['a line inserted above', change(1, 0, 1, 0, 'new\n'), [1, 3, 4]],
  ['a line added below', change(1, 5, 1, 5, '\nnew'), [1, 2, 4]],
  ['a deleted line', change(1, 0, 2, 0, ''), [1, undefined, 2]],
  ['the last line deleted', change(1, 5, 2, 5, ''), [1, 2, undefined]],
  ['a changed value', change(1, 2, 1, 3, '7'), [1, 2, 3]],
  ['typing at the start of a line', change(1, 0, 1, 0, '7'), [1, 2, 3]],
  ['a line pasted over', change(1, 0, 1, 5, 'other'), [1, undefined, 3]],
  ['everything replaced', change(0, 0, 2, 5, 'c\nb\na'), [undefined, undefined, undefined]],
])('follows lines through %s', (_name, edit, expected) => {
  const shifts = new LineShifts();
  shifts.record([edit]);
  expect([1, 2, 3].map((line) => shifts.current(line))).toEqual(expected);
});

test('after any edits, an unedited line has its old text and a followed one its old start', () => {
  const edit = fc.tuple(fc.nat(), fc.nat(12), fc.string({ unit: fc.constantFrom('x', '\n') }));
  const property = fc.property(fc.array(edit, { maxLength: 6 }), (edits) => {
    const original = [...'ABCDEFGHIJKL'].map((letter) => `${letter},1`);
    let text = original.join('\n');
    const place = (offset) => {
      const before = text.slice(0, offset).split('\n');
      return { line: before.length - 1, character: before.at(-1).length };
    };
    const shifts = new LineShifts();
    for (const [seed, length, inserted] of edits) {
      const start = seed % (text.length + 1);
      const end = Math.min(text.length, start + length);
      shifts.record([{ range: { start: place(start), end: place(end) }, text: inserted }]);
      text = text.slice(0, start) + inserted + text.slice(end);
    }
    const lines = text.split('\n');
    original.forEach((content, at) => {
      const [line, unedited] = [shifts.current(at + 1), shifts.unedited(at + 1)];
      if (unedited !== undefined) expect(lines[unedited - 1]).toBe(content);
      if (line === undefined) return;
      expect(shifts.original(line)).toBe(at + 1);
      expect([content[0], 'x']).toContain(lines[line - 1][0]);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 2000 });
});

test('follows no line through more edits than it can walk quickly', () => {
  const shifts = new LineShifts();
  shifts.record(Array.from({ length: 5000 }, () => change(9, 0, 9, 0, '\n')));
  expect([shifts.current(1), shifts.original(1)]).toEqual([undefined, undefined]);
});
