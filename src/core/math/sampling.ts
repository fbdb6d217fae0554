/** The golden-ratio sequence in [0, 1): even, and in step with no pattern in a file's rows. */
export function evenlySpread(index: number): number {
  return (Math.imul(index, 0x9e3779b9) >>> 0) / 2 ** 32;
}
