// Dual coordinate descent (Hsieh et al., 2008), with the bias kept free by the method of multipliers
// on Σαs = 0. It closes the gap in a few passes when rows are nearly orthogonal, as in text and wide
// tables, and crawls otherwise, so it stops once rounds gain little.
import { RowList } from '../../math/row-list';
import type { HingePoint } from './augmented-lagrangian';
import type { HingeCertificate } from './hinge-certificate';

const ROUNDS_OF_GRACE = 2;
/** With this many features Newton steps are dear, so one or two poor rounds do not end the descent. */
const PATIENCE = { fromWidth: 500, rounds: 3 };
/** A round's work, in passes over all rows. With few rows unsettled it makes more, shorter passes. */
const PASSES_PER_ROUND = 3;
const MAX_SWEEPS_PER_ROUND = 12;
/** The penalty on Σαs ≠ 0, as a share of a row's own curvature. */
const BIAS_STIFFNESS = 0.05;

export function descendCoordinates(
  certificate: HingeCertificate,
  { theta, alpha }: HingePoint,
  goal: number,
  stopRequested: () => boolean,
): void {
  const { rows, costs, margins } = certificate;
  const { simd } = rows.heap;
  const active = new RowList(rows.heap, rows.count);
  const stiffness = BIAS_STIFFNESS * rows.meanSquaredNorm || 1;

  const bias = theta[0];
  theta.fill(0);
  rows.addRows(active.ofNonZeros(alpha), theta);
  let imbalance = theta[0];
  theta[0] = bias;

  const patience = rows.width < PATIENCE.fromWidth ? 1 : PATIENCE.rounds;
  const gaps = [];
  for (let round = 0, seed = 1; certificate.gap > goal && !stopRequested(); round++) {
    const reach = Math.min(0.2, 10 * certificate.gap);
    let count = 0;
    for (let i = 0; i < rows.count; i++) {
      const settled =
        alpha[i] === 0 ? margins[i] > 1 + reach : alpha[i] === costs[i] && margins[i] < 1 - reach;
      if (!settled) active.rows[count++] = i;
    }
    const sweeps = Math.min(
      MAX_SWEEPS_PER_ROUND,
      Math.ceil((PASSES_PER_ROUND * rows.count) / count),
    );
    for (let sweep = 0; sweep < sweeps; sweep++) {
      theta[0] += stiffness * imbalance;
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
    gaps.push(certificate.gap);
    certificate.judge(theta, alpha);
    if (
      round >= ROUNDS_OF_GRACE &&
      !(certificate.gap < 0.6 ** patience * gaps[gaps.length - patience])
    )
      return;
  }
}
