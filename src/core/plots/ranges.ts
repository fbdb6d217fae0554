import { extent, quantile } from 'd3-array';
import type { Range, Spread } from './plot-data';
import { thinned } from './vectors';

const QUANTILE_SAMPLE = 2000;
/** A few far rows would otherwise squeeze all the others into a sliver. */
const FAR_SHARE = 0.02;
const FAR_SLACK = 0.3;

function padded(low: number, high: number): Range {
  const padding = 0.06 * high - 0.06 * low || Math.abs(high) / 2 || 1;
  return [low - padding, high + padding];
}

export function fullRange(values: Float64Array): Range {
  const [low = 0, high = 0] = extent(values);
  return padded(low, high);
}

/** All the values, unless some lie well beyond the rest. */
function nearExtent(values: Float64Array): Range {
  const sample = thinned(values, QUANTILE_SAMPLE);
  const [low, high] = [quantile(sample, FAR_SHARE)!, quantile(sample, 1 - FAR_SHARE)!];
  const [least = 0, most = 0] = extent(sample);
  const slack = FAR_SLACK * (high - low) || Infinity;
  return [Math.max(least, low - slack), Math.min(most, high + slack)];
}

export function usualRange(values: Float64Array): Range {
  return padded(...nearExtent(values));
}

/** Symmetric and unrounded, so that the boundary keeps its place and the axis moves smoothly. */
export function scoreRange(scores: Float64Array): Range {
  const [low, high] = nearExtent(scores);
  const reach = Math.max(1.3, -low, high);
  return padded(-reach, reach);
}

// Bins are centred on fifths, so that the rows on a margin, at z = ±1, share one.
const BINS_PER_UNIT = 5;
const SIDE_BINS = 20;

/** `sides` is 0 or 1 for a row of the pair's first or second class, and -1 for any other. */
export function spreadOf(scores: Float64Array, sides: Int8Array): Spread {
  const empty = () => new Array<number>(2 * SIDE_BINS + 1).fill(0);
  const counts = [empty(), empty()] as const;
  for (let i = 0; i < scores.length; i++) {
    if (sides[i] < 0) continue;
    const bin = Math.max(-SIDE_BINS, Math.min(SIDE_BINS, Math.round(scores[i] * BINS_PER_UNIT)));
    counts[sides[i]][bin + SIDE_BINS]++;
  }
  const reach = (SIDE_BINS + 0.5) / BINS_PER_UNIT;
  return { range: [-reach, reach], counts };
}
