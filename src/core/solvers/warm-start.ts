import type { WarmStart } from './problem';

/**
 * An earlier α, moved to new costs. Where rows sat at their cost, α follows C; where none did, the
 * margin was hard and α stays.
 */
export function rescaleAlpha(start: WarmStart, costs: Float64Array): Float64Array {
  let soft = false;
  for (let i = 0; i < costs.length && !soft; i++) {
    soft = start.alpha[i] > 0.99 * start.costs[i];
  }
  const alpha = new Float64Array(costs.length);
  for (let i = 0; i < costs.length; i++) {
    const before = start.alpha[i];
    if (before > 0)
      alpha[i] = Math.min(costs[i], soft ? (before / start.costs[i]) * costs[i] : before);
  }
  return alpha;
}
