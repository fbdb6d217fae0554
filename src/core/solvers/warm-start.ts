import type { WarmStart } from './problem';

/**
 * An earlier α, moved to new costs. Where many rows sat at their cost, α follows C; where few did,
 * the margin was nearly hard and α stays.
 */
export function rescaleAlpha(start: WarmStart, costs: Float64Array): Float64Array {
  let [supportCount, boundCount] = [0, 0];
  for (let i = 0; i < costs.length; i++) {
    supportCount += Number(start.alpha[i] > 0);
    boundCount += Number(start.alpha[i] > 0.99 * start.costs[i]);
  }
  const soft = boundCount > supportCount / 3;
  const alpha = new Float64Array(costs.length);
  for (let i = 0; i < costs.length; i++) {
    const before = start.alpha[i];
    if (before > 0)
      alpha[i] = Math.min(costs[i], soft ? (before / start.costs[i]) * costs[i] : before);
  }
  return alpha;
}
