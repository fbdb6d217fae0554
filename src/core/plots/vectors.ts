import { evenlySpread } from '../math/sampling';

/** One value from each of `count` equal stretches, or all of them if there are no more. */
export function thinned(values: Int32Array, count: number): Int32Array;
export function thinned(values: Float64Array, count: number): Float64Array;
export function thinned(values: Int32Array | Float64Array, count: number) {
  if (values.length <= count) return values;
  return values
    .slice(0, count)
    .map((_, k) => values[Math.floor(((k + evenlySpread(k)) * values.length) / count)]);
}

export function dot(a: Float64Array, b: Float64Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Adds `factor · other` to the target, in place. */
export function addMultiple(target: Float64Array, factor: number, other: Float64Array): void {
  for (let i = 0; i < target.length; i++) target[i] += factor * other[i];
}

export function centred(values: Float64Array): Float64Array {
  const mean = values.reduce((sum, value) => sum + value, 0) / values.length;
  return values.map((value) => value - mean);
}

/** The least-squares slope of `values` on a centred variable; 0 when that is constant. */
export function slope(values: Float64Array, on: Float64Array): number {
  const spread = dot(on, on);
  return spread > 1e-18 * on.length ? dot(values, on) / spread : 0;
}
