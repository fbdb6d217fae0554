import { expect, it, vi } from 'vitest';
import { oneAtATime } from '../../../src/extension/panel/one-at-a-time';

it('answers a burst with the first and the newest only', async () => {
  const [started, finished] = [[], []];
  let position = 0;
  const ask = oneAtATime(async () => {
    const asked = position;
    started.push(asked);
    await Promise.resolve();
    finished.push(asked);
  });
  for (; position < 200; position++) ask();
  expect(started).toEqual([0]);
  await vi.waitFor(() => expect(finished).toEqual([0, 200]));
  expect(started).toEqual([0, 200]);
});
