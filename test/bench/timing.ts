/** Long enough for a shared machine's fast and slow spells to fall on everyone alike. */
const BUDGET_MS = 3000;

export function median(values: number[]) {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/**
 * The median of the runs after the first. Ours and the peers are repeated by this same rule; a run
 * that takes the whole budget is not repeated, because warming up is then no part of it.
 */
export async function warmMedian(run: () => Promise<number>) {
  const first = await run();
  if (first > BUDGET_MS) return first;
  const times = [];
  for (const end = performance.now() + BUDGET_MS; performance.now() < end;) times.push(await run());
  return median(times);
}

export async function elapsed(work: () => Promise<unknown>) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}
