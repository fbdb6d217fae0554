// Dual coordinate descent (Hsieh et al., 2008), with the bias kept free by the method of multipliers
// on Σαs = 0. It closes the gap in a few passes when rows are nearly orthogonal, as in text and wide
// tables, and crawls otherwise, so it stops as soon as a round gains little.
import { RowList } from '../../math/packed-rows';
import { type HingePoint, P } from './augmented-lagrangian';
import type { HingeCertificate } from './hinge-certificate';
import { work } from './newton-system';

const ROUNDS_OF_GRACE = 2;

export function descendCoordinates(
  certificate: HingeCertificate,
  { theta, alpha }: HingePoint,
  goal: number,
  stopRequested: () => boolean,
): void {
  const { rows, costs, margins } = certificate;
  const { simd } = rows.heap;
  const active = new RowList(rows.heap, rows.count);
  const stiffness = P.rho * rows.meanSquaredNorm || 1;

  const bias = theta[0];
  theta.fill(0);
  rows.addRows(active.ofNonZeros(alpha), theta);
  let imbalance = theta[0];
  theta[0] = bias;

  for (let round = 0, seed = 1; certificate.gap > goal && !stopRequested(); round++) {
    const reach = Math.min(0.2, 10 * certificate.gap);
    let count = 0;
    for (let i = 0; i < rows.count; i++) {
      const settled =
        alpha[i] === 0 ? margins[i] > 1 + reach : alpha[i] === costs[i] && margins[i] < 1 - reach;
      if (!settled) active.rows[count++] = i;
    }
    const sweeps = Math.min(P.sweeps * 2, Math.ceil((P.sweeps * rows.count) / count / 2));
    for (let sweep = 0; sweep < sweeps; sweep++) {
      theta[0] += stiffness * imbalance;
      work.sweeps += count / rows.count;
      imbalance += simd.sweepCoordinates(
        rows.address,
        active.rows.byteOffset,
        count,
        rows.squaredNorms.byteOffset,
        costs.byteOffset,
        alpha.byteOffset,
        theta.byteOffset,
        stiffness,
        seed++,
      );
    }
    const gapBefore = certificate.gap;
    certificate.judge(theta, alpha);
    if (P.log) console.log('dcd', round, count, certificate.gap.toExponential(1));
    if (round >= ROUNDS_OF_GRACE && !(certificate.gap < 0.6 * gapBefore)) return;
  }
}
