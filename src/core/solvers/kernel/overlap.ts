import { allRows } from '../../math/design';
import type { KernelRows, KernelSpace } from '../../math/kernel-space';
import { kernelSums } from '../../math/kernel-sums';
import { evenlySpread } from '../../math/sampling';

const QUERIES = 128;
const TARGETS = 48;
/** A sample cannot show less, and a row always overlaps itself. */
const LEAST_OVERLAP = 1 / 256;

/**
 * How much of the table a well-placed row feels through a Gaussian kernel: its mean kernel value.
 * Rounding in a value is in proportion to it, so a narrow kernel gathers less of it.
 */
export function gaussianOverlap(space: KernelSpace, rows: KernelRows): number {
  const rowCount = rows.errors.length;
  if (rowCount < 4 * QUERIES) return 1;
  const sample = allRows(QUERIES + TARGETS).map((k) => evenlySpread(k) * rowCount);
  const mean = {
    vectorRows: allRows(QUERIES),
    coefficients: new Float64Array(QUERIES).fill(1 / QUERIES),
  };
  const [queries, targets] = [sample.subarray(0, QUERIES), sample.subarray(QUERIES)];
  const [means] = kernelSums(space, { rows, list: queries }, [mean], { rows, list: targets });
  return Math.min(1, Math.max(LEAST_OVERLAP, ...means));
}
