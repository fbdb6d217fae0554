import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDate } from '../../../src/core/table/dates';
import { parseNumber, parsePlainNumber } from '../../../src/core/table/numbers';

const POINT = '.'.charCodeAt(0);

test('the digit loop gives exactly what Number gives', () => {
  const spelled = fc.stringMatching(/^[-+]?\d{1,19}(\.\d{0,25})?(e[-+]?\d{1,2})?$/);
  const printed = fc.double({ noNaN: true, noDefaultInfinity: true }).map(String);
  fc.assert(
    fc.property(fc.oneof(spelled, printed), (text) => {
      expect(parsePlainNumber(text, POINT) + 0).toBe(Number(text) + 0);
    }),
    { seed: 1, numRuns: 20_000 },
  );
  expect(parsePlainNumber('9007199254740993', POINT)).toBe(9007199254740992);
});

test.each([
  '',
  ' ',
  '-',
  '.',
  '-.',
  'e5',
  '1e',
  '0x10',
  '1_000',
  '1.2.3',
  '1,2,3',
  '1 2',
  '--1',
  '1e999',
  'Infinity',
  '1-2',
  '5th',
  '12,34,5',
])('%j is no number', (text) => {
  expect(parsePlainNumber(text, POINT)).toBeNaN();
  expect(parseNumber(text)).toBeUndefined();
});

test.each([
  ['1,5', 1.5],
  ['0,125', 0.125],
  ['1,234.5', 1234.5],
  ['1.234,5', 1234.5],
  ['1,234,567', 1234567],
  ['1.234.567', 1234567],
  ['1\u202f234,5', 1234.5],
  ["1'234.5", 1234.5],
  ['12,34,567', 1234567],
  ['1,5E-3', 0.0015],
  ['12.5 %', 12.5],
  ['-$1,200.50', -1200.5],
  ['$-3', -3],
  ['3,50 €', 3.5],
  ['USD 7', 7],
  ['(42)', -42],
  ['($42.10)', -42.1],
  ['42-', -42],
  ['−7', -7],
  ['۱۲٫۵', 12.5],
  ['١٢٬٣٤٥', 12345],
  ['۱٫۲۳۴', 1.234],
  ['72 kg', 72],
  ['７．２５', 7.25],
  ["'007", 7],
  ['="007"', 7],
  ['.5', 0.5],
])('%s is %d whatever the decimal mark', (text, value) => {
  expect(parseNumber(text)).toMatchObject({ withPoint: value, withComma: value });
});

test('a lone separator before three digits has two readings', () => {
  expect(parseNumber('1,234')).toMatchObject({ withPoint: 1234, withComma: 1.234 });
  expect(parseNumber('1.234')).toMatchObject({ withPoint: 1.234, withComma: 1234 });
});

const days = (iso) => Date.parse(iso) / 86_400_000;

test.each([
  ...[
    '2024-03-15',
    '2024/3/15',
    '15 March 2024',
    '15-Mar-24',
    'Mar 15, 2024',
    'March 15th, 2024',
    'Fri, 15 Mar 2024',
    '15. März 2024',
    '15MAR2024',
    '2024年3月15日',
    '۲۰۲۴/۰۳/۱۵',
  ].map((text) => [text, '2024-03-15']),
  ['2024-03', '2024-03-01'],
  ['Mar 2024', '2024-03-01'],
  ['2024-03-15T18:30:15.5Z', '2024-03-15T18:30:15.5Z'],
  ['2024-03-15 18:30:00+02:00', '2024-03-15T16:30:00Z'],
  ['2024-03-15 12:05 AM', '2024-03-15T00:05:00Z'],
  ['6:30 pm', '1970-01-01T18:30:00Z'],
])('%s is %s', (text, iso) => {
  expect(parseDate(text).dayFirst).toBeCloseTo(days(iso), 8);
  expect(parseDate(text).monthFirst).toBeCloseTo(days(iso), 8);
});

test('day and month are read in both orders', () => {
  expect(parseDate('01/02/2024')).toEqual({
    dayFirst: days('2024-02-01'),
    monthFirst: days('2024-01-02'),
  });
  expect(parseDate('13.02.99')).toEqual({ dayFirst: days('1999-02-13'), monthFirst: NaN });
});

test.each([
  'item 1',
  '2023-02-29',
  '13/13/2024',
  '1.2.10',
  '25:00',
  '10-20',
  '3 a',
  'Marketing 2024',
  '555-12-34',
])('%s is no date', (text) => expect(parseDate(text)).toBeUndefined());
