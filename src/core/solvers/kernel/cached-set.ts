import type { KernelRows, KernelSpace } from '../../math/kernel-space';
import { type DualPoint, gather, type Move, moveBetween } from './dual-point';

/** About ten milliseconds of work, if every step has to compute its kernel rows. */
const BYTES_BETWEEN_CHECKS = 1e8;
/** A few microseconds of work on a kernel row: less is not worth handing to another thread. */
const BYTES_PER_PIECE = 131_072;

/**
 * A set of rows small enough to keep their kernel values, each row's computed on first use, and
 * sequential minimal optimisation on it with second-order selection (Fan, Chen and Lin, 2005).
 */
export class CachedSet {
  private readonly header: Int32Array;
  private readonly beta: Float64Array;
  private readonly lower: Float64Array;
  private readonly upper: Float64Array;
  private readonly residuals: Float32Array | Float64Array;

  constructor(
    private readonly space: KernelSpace,
    rows: KernelRows,
    private readonly members: Int32Array,
  ) {
    const { heap } = space;
    const padded = space.padded(members.length);
    [this.beta, this.lower, this.upper] = [0, 1, 2].map(() => heap.float64(padded));
    const [diagonal, residuals, ...masks] = [0, 1, 2, 3].map(() => space.floats(padded));
    this.residuals = residuals;
    const rowBytes = residuals.byteLength;
    const board = heap.float64(3 * 8);
    this.header = heap.copyIntegers([
      rows.address,
      heap.copyIntegers(members).byteOffset,
      members.length,
      rowBytes,
      heap.reserve((padded / space.lanes) * space.blockBytes),
      heap.int32(padded).byteOffset,
      heap.reserve((members.length + 1) * rowBytes),
      0,
      0,
      Math.ceil(BYTES_PER_PIECE / space.blockBytes),
      ...[diagonal, this.beta, this.lower, this.upper, residuals, ...masks, board].map(
        (array) => array.byteOffset,
      ),
    ]);
    heap.simd.prepareCache(this.header.byteOffset);
  }

  /** Moves the members' β in `point`, and leaves their residuals for the caller to update. */
  optimise(
    point: DualPoint,
    bias: number,
    tolerance: number,
    maxSteps: number,
    stopRequested: () => boolean,
  ): { move: Move; steps: number } {
    const { members, beta, residuals, space } = this;
    const before = gather(point.beta, members);
    beta.set(before);
    gather(point.lower, members, this.lower);
    gather(point.upper, members, this.upper);
    // Only differences between residuals matter, and single precision is finest near zero.
    for (let k = 0; k < members.length; k++) residuals[k] = point.residuals[members[k]] - bias;

    const batch =
      16 + Math.ceil((BYTES_BETWEEN_CHECKS * space.lanes) / members.length / space.blockBytes);
    let steps = 0;
    for (
      let taken = batch;
      taken === batch && steps < maxSteps && !stopRequested();
      steps += taken
    ) {
      taken = space.heap.simd.runSmo(
        this.header.byteOffset,
        tolerance,
        Math.min(batch, maxSteps - steps),
      );
    }
    for (let k = 0; k < members.length; k++) point.beta[members[k]] = beta[k];
    return { move: moveBetween(before, beta), steps };
  }

  /** What the move adds to each member's score. */
  effectOf({ positions, amounts }: Move): Float64Array {
    const { heap } = this.space;
    return heap.scope(() => {
      const out = heap.float64(this.beta.length);
      const job = heap.copyIntegers([
        this.header.byteOffset,
        heap.copyIntegers(positions).byteOffset,
        heap.copy(amounts).byteOffset,
        positions.length,
        out.byteOffset,
      ]);
      heap.simd.addCachedSums(job.byteOffset);
      return out.slice(0, this.members.length);
    });
  }
}
