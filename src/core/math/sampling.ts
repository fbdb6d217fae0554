/** The golden-ratio sequence in [0, 1): even, and in step with no pattern in a file's rows. */
export function evenlySpread(index: number): number {
  return (Math.imul(index, 0x9e3779b9) >>> 0) / 2 ** 32;
}

/** At most `count` of the rows, at even steps. */
export function sampleOf(rows: Int32Array, count: number): Int32Array {
  const sample = new Int32Array(Math.min(rows.length, count));
  for (let k = 0; k < sample.length; k++) {
    sample[k] = rows[Math.floor(((k + 0.5) * rows.length) / sample.length)];
  }
  return sample;
}
