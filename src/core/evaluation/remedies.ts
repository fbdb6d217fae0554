import { KERNEL_SAMPLE_ROWS } from '../model/limits';
import type { Notice } from '../outcome';
import { formatCount } from '../wording';
import type { Remedy } from './results';

const SAMPLE: Remedy = {
  title: `Use a sample of ${formatCount(KERNEL_SAMPLE_ROWS)} rows`,
  change: { sampleRows: KERNEL_SAMPLE_ROWS },
};

/** Every way out of a refusal, the best first. */
export function remediesFor({ code, remedy }: Notice): Remedy[] {
  const remedies = remedy ? [remedy] : [];
  return code === 'kernel-row-limit' ? [...remedies, SAMPLE] : remedies;
}
