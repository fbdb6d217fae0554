/** Long enough for a shared machine's fast and slow spells to fall on everyone alike. */
const BUDGET_MS = 3000;
const LONG_MS = 6000;
const FEWEST_RUNS = 3;

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median of the runs after the first. Ours and the peers are repeated by this same rule; a
 * very long run is not repeated, because warming up is then no part of it.
 */
export async function warmMedian(run: () => Promise<number>) {
  const first = await run();
  if (first > LONG_MS) return first;
  const times = [];
  const end = performance.now() + BUDGET_MS;
  while (times.length < FEWEST_RUNS || performance.now() < end) times.push(await run());
  return median(times);
}

export async function elapsed(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
