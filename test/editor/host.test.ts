import { expect, test } from 'vitest';
import { runHostSuite } from '../support/editor/host-suite';

test('the suite inside the extension host passes', { timeout: 1_200_000 }, async () => {
  const { passed, failed } = await runHostSuite();
  expect(failed).toEqual([]);
  expect(passed).not.toEqual([]);
});
