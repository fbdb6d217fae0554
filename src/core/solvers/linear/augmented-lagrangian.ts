// Minimises ½‖w‖² + Σ Cᵢ·max(0, rᵢ), with rᵢ = 1 − sᵢ(w·xᵢ + b), by an augmented Lagrangian method
// with semismooth Newton steps (Yan and Li, 2020). For multipliers α and a penalty σ, put
// α⁺ = clip(α + σr, 0, C). The inner problem is piecewise quadratic in θ = (b, w), with gradient
// (0, w) − Σ α⁺ᵢsᵢx̃ᵢ, and only rows with 0 < α⁺ᵢ < Cᵢ add to its Hessian. Each round minimises it,
// sets α ← α⁺ and, rounding allowing, raises σ. It stops when the certified gap reaches the goal.
import { largestOf } from '../../math/largest';
import { RowList } from '../../math/row-list';
import type { HingeCertificate } from './hinge-certificate';
import { searchLine } from './line-search';
import { NewtonSystem } from './newton-system';

const MAX_ROUNDS = 150;
const MAX_STEPS_PER_ROUND = 60;
const MAX_IDLE_ROUNDS = 8;
/** σ·r must keep enough digits to steer α. */
const MAX_SIGMA_PER_ALPHA = 1e7;
const SIGMA_GROWTH = { usual: 2.5, afterEasyRound: 5, retreat: 1 / 4 };
/**
 * Past this σ·‖x‖², a small decrement can hide a gradient whose square spoils the dual. A round must
 * then bring that down too, and where rounding keeps it from doing so, σ retreats.
 */
const STIFF = 1e10;
const MAX_RETREATS = 30;
/** A round ends when the Newton decrement is this small beside the move of α. */
const INNER_TOLERANCE = 0.1;

export interface HingePoint {
  readonly theta: Float64Array;
  readonly alpha: Float64Array;
}

export function minimiseLagrangian(
  certificate: HingeCertificate,
  point: HingePoint,
  firstSigma: number,
  goal: number,
  stopRequested: () => boolean,
): void {
  const inner = new InnerProblem(certificate, point);
  let sigma = firstSigma;
  let retreats = 0;
  for (let round = 0, idle = 0; round < MAX_ROUNDS && idle < MAX_IDLE_ROUNDS; round++) {
    if (certificate.gap <= goal) return;
    inner.begin(sigma);
    const isStiff = sigma * certificate.rows.meanSquaredNorm > STIFF && retreats < MAX_RETREATS;
    const isRough = () => isStiff && inner.squaredGradient > goal * certificate.objective;
    let steps = 1;
    while ((inner.step(sigma) || isRough()) && steps < MAX_STEPS_PER_ROUND && !stopRequested()) {
      steps++;
    }
    point.alpha.set(inner.nextAlpha);

    const gapBefore = certificate.gap;
    certificate.judge(point.theta, point.alpha);
    if (stopRequested()) return;
    const largest = largestOf(point.alpha);
    const ceiling = largest > 0 ? MAX_SIGMA_PER_ALPHA * largest : sigma;
    idle = sigma >= ceiling / 2 && !(certificate.gap < 0.9 * gapBefore) ? idle + 1 : 0;
    let growth = steps <= 2 ? SIGMA_GROWTH.afterEasyRound : SIGMA_GROWTH.usual;
    if (steps === MAX_STEPS_PER_ROUND) growth = isRough() ? SIGMA_GROWTH.retreat : 1;
    if (growth < 1) retreats++;
    sigma = Math.min(sigma * growth, ceiling);
  }
}

class InnerProblem {
  /** α⁺ */
  readonly nextAlpha: Float64Array;
  /** α + σr. Moved with θ, not recomputed, so that σ does not magnify the rounding in r. */
  private readonly u: Float64Array;
  private readonly free: Float64Array;
  /** Each margin's rate of change along `direction`. */
  private readonly rates: Float64Array;
  /** Σ αᵢsᵢx̃ᵢ for the α in `combined`. */
  private readonly combination: Float64Array;
  private readonly combined: Float64Array;
  private readonly downhill: Float64Array;
  private readonly direction: Float64Array;
  private readonly measured: Float64Array;
  private readonly changes: RowList;
  private readonly system: NewtonSystem;

  constructor(
    private readonly certificate: HingeCertificate,
    private readonly point: HingePoint,
  ) {
    const { heap, count, width } = certificate.rows;
    [this.nextAlpha, this.u, this.free, this.rates, this.combined] = [0, 1, 2, 3, 4].map(() =>
      heap.float64(count),
    );
    [this.combination, this.downhill, this.direction] = [0, 1, 2].map(() => heap.float64(width));
    this.measured = heap.float64(2);
    this.changes = new RowList(heap, count);
    this.system = new NewtonSystem(certificate.rows);
  }

  begin(sigma: number): void {
    const { u } = this;
    const { alpha } = this.point;
    const { margins } = this.certificate;
    for (let i = 0; i < u.length; i++) u[i] = alpha[i] + sigma * (1 - margins[i]);
    this.combination.fill(0);
    this.combined.fill(0);
    this.moveMultipliers(0);
  }

  /** Takes one Newton step, and tells whether another is worth taking. */
  step(sigma: number): boolean {
    const { rows, costs } = this.certificate;
    const { simd } = rows.heap;
    const { downhill, direction, rates, measured } = this;
    const { theta } = this.point;

    this.findDownhill();
    this.system.solve({ curvatures: this.free, scale: sigma, downhill, direction });
    const decrement = simd.dot(downhill.byteOffset, direction.byteOffset, rows.width);
    if (!(decrement > 0)) return false;

    rows.multiply(direction, rates);
    const weightRate = simd.dot(direction.byteOffset + 8, direction.byteOffset + 8, rows.width - 1);
    const t = searchLine(-decrement, (t) => {
      simd.hingeSlope(
        this.u.byteOffset,
        rates.byteOffset,
        costs.byteOffset,
        rows.count,
        t * sigma,
        measured.byteOffset,
      );
      return { rise: t * weightRate + measured[0], curvature: weightRate + sigma * measured[1] };
    });
    simd.addScaled(theta.byteOffset, direction.byteOffset, rows.width, t);
    const distance = this.moveMultipliers(t * sigma);
    return t > 0 && decrement > (INNER_TOLERANCE * distance) / sigma;
  }

  get squaredGradient(): number {
    const { heap, width } = this.certificate.rows;
    const weights = this.findDownhill().byteOffset + 8;
    return heap.simd.dot(weights, weights, width - 1);
  }

  private findDownhill(): Float64Array {
    const { rows } = this.certificate;
    const { downhill, point } = this;
    rows.addRows(this.changes.ofChanges(this.nextAlpha, this.combined), this.combination);
    downhill.set(this.combination);
    rows.heap.simd.addScaled(
      downhill.byteOffset + 8,
      point.theta.byteOffset + 8,
      rows.width - 1,
      -1,
    );
    return downhill;
  }

  private moveMultipliers(step: number): number {
    const { rows, costs } = this.certificate;
    return rows.heap.simd.moveMultipliers(
      this.u.byteOffset,
      this.rates.byteOffset,
      costs.byteOffset,
      rows.count,
      step,
      this.point.alpha.byteOffset,
      this.nextAlpha.byteOffset,
      this.free.byteOffset,
    );
  }
}
