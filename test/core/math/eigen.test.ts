import { expect, it } from 'vitest';
import { leadingEigenvector } from '../../../src/core/math/eigen';

it('finds the eigenvector of the largest eigenvalue', () => {
  // The eigenvalues are 1 and 6, and (2, 1) belongs to 6.
  const [a, b] = leadingEigenvector([
    [5, 2],
    [2, 2],
  ]);
  expect(a / b).toBeCloseTo(2, 12);
  expect(Math.hypot(a, b)).toBeCloseTo(1, 12);
});

it('refuses a NaN, on which the library would never return', () => {
  expect(() => leadingEigenvector([[NaN]])).toThrow('not finite');
});
