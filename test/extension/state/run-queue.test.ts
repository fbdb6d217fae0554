import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { RunQueue } from '../../../src/extension/state/run-queue';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

/** Runs that take `duration` ms, and a log of which value each finished with. */
function queueOf(duration) {
  const state = { value: 0, finished: [] };
  const queue = new RunQueue(
    (signal) =>
      new Promise((resolve) => {
        const { value } = state;
        const timer = setTimeout(() => resolve(void state.finished.push(value)), duration);
        signal.addEventListener('abort', () => resolve(clearTimeout(timer)));
      }),
  );
  return { queue, state };
}

async function drag({ queue, state }, moves) {
  for (state.value = 1; state.value < moves; state.value++) {
    queue.request();
    await vi.advanceTimersByTimeAsync(10);
  }
  queue.request();
  await vi.runAllTimersAsync();
  return state.finished;
}

test('quick runs finish during a drag, and the last has the newest value', async () => {
  const finished = await drag(queueOf(45), 200);
  expect(finished.length).toBeGreaterThan(30);
  expect(finished.length).toBeLessThan(50);
  expect(finished.at(-1)).toBe(200);
});

test('slow runs give way to the newest value', async () => {
  expect(await drag(queueOf(5000), 200)).toEqual([200]);
});

test('requests in one turn make one run, which finishes', async () => {
  const { queue, state } = queueOf(5000);
  queue.request();
  queue.cancel();
  queue.request();
  queue.request();
  await vi.runAllTimersAsync();
  expect(state.finished).toEqual([0]);
});

test('cancelling drops the running and the waiting run', async () => {
  const { queue, state } = queueOf(100);
  queue.request();
  await vi.advanceTimersByTimeAsync(10);
  queue.request();
  queue.cancel();
  await vi.runAllTimersAsync();
  expect(state.finished).toEqual([]);
});
