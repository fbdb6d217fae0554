import type { ClassIndexes, Layout, Range } from './plot-data';

/** In a remote window a large message holds up the row marks, which share its connection. */
const LARGE = 10_000;

export function classIndexes(length: number, classCount: number): ClassIndexes {
  return classCount <= 128 ? new Int8Array(length) : new Int16Array(length);
}

/** The same layout in fewer bytes. */
export function compacted(layout: Layout, xRange: Range, yRange: Range): Layout {
  const { rows, x, y } = layout;
  if (y.length < LARGE) return layout;
  return {
    ...layout,
    rows: rows?.at(-1) === y.length - 1 ? undefined : rows,
    x: x && narrowed(x, xRange),
    y: narrowed(y, yRange),
  };
}

/** Single precision, if that moves no value by a millionth of the range, as an offset would. */
function narrowed(values: Layout['y'], [low, high]: Range): Layout['y'] {
  const narrow = new Float32Array(values);
  const tolerance = 1e-6 * (high - low);
  for (let i = 0; i < values.length; i++) {
    if (!(Math.abs(narrow[i] - values[i]) <= tolerance)) return values;
  }
  return narrow;
}
