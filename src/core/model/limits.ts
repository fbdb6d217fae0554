import type { ModelChoices } from '../choices';
import type { Refusal } from '../outcome';
import { refuse } from '../outcome';
import { formatCount } from '../wording';

/** A kernel fit takes time quadratic in the rows: past this many, minutes. */
export const KERNEL_ROW_LIMIT = 100_000;

/** The sample that is offered past that limit. */
export const KERNEL_SAMPLE_ROWS = 20_000;

/** Pairs of classes × encoded features, in a linear model. */
const WEIGHT_LIMIT = 100_000_000;

export function checkKernelRows(rowCount: number, { kernel }: ModelChoices): Refusal | undefined {
  if (kernel === 'linear' || rowCount <= KERNEL_ROW_LIMIT) return undefined;
  return refuse({
    code: 'kernel-row-limit',
    message:
      `A kernel is limited to ${formatCount(KERNEL_ROW_LIMIT)} labelled rows, and this fit has ` +
      `${formatCount(rowCount)}. Use the linear kernel, or a sample of the rows.`,
    remedy: { title: 'Use the linear kernel', change: { kernel: 'linear' } },
  });
}

export function checkWeights(
  classCount: number,
  featureCount: number,
  { kernel }: ModelChoices,
): Refusal | undefined {
  const pairCount = (classCount * (classCount - 1)) / 2;
  if (kernel !== 'linear' || pairCount * featureCount <= WEIGHT_LIMIT) return undefined;
  return refuse({
    code: 'weight-limit',
    message:
      `${classCount} classes and ${formatCount(featureCount)} features need more than ` +
      `${formatCount(WEIGHT_LIMIT)} weights. Leave out some columns, or merge some classes.`,
  });
}
