import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Plotter } from '../../../src/core/plots/plot';
import { trainOn } from './fixtures';

const column = (unit, offset) => (value) => (value === null ? '' : String(offset + unit * value));
const SPELLINGS = [
  column(1, 0),
  column(1e300, 0),
  column(1e-300, 0),
  column(0.25, 1e12),
  (value) => `2024-01-1${Math.abs(value)}`,
  (value) => ['red', 'green', 'blue'][Math.abs(value) % 3],
];

function numbersIn(value) {
  if (typeof value === 'number') return [value];
  return value && typeof value === 'object' ? Object.values(value).flatMap(numbersIn) : [];
}

it('gives finite numbers and a view with some area, for tiny tables of extreme values', () => {
  const cell = fc.option(fc.integer({ min: -3, max: 3 }), { freq: 8 });
  const cases = fc.record({
    spellings: fc.array(fc.nat(SPELLINGS.length - 1), { minLength: 1, maxLength: 4 }),
    cells: fc.array(fc.tuple(cell, cell, cell, cell), { maxLength: 8 }),
    classes: fc.integer({ min: 2, max: 3 }),
    kernel: fc.constantFrom('linear', 'rbf', 'poly'),
    C: fc.constantFrom(1e-6, 1, 1e6),
    columns: fc.constantFrom(undefined, ['f0', 'f1']),
  });
  const property = fc.property(cases, ({ spellings, cells, classes, kernel, C, columns }) => {
    const names = spellings.map((_, j) => `f${j}`);
    const rows = [[1, 1, 1, 1], [2, 2, 2, 2], ...cells].map((values, row) =>
      [...spellings.map((kind, j) => SPELLINGS[kind](values[j])), `c${row % classes}`].join(),
    );
    const text = [[...names, 'y'].join(), ...rows].join('\n');
    const trained = trainOn(text, { kernel, C, header: true, include: names });
    const result = new Plotter().plot(trained, { columns, logistic: true });
    expect(numbersIn(result).filter((value) => !Number.isFinite(value))).toEqual([]);
    for (const [low, high] of [result.home.x, result.home.y]) expect(low).toBeLessThan(high);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
