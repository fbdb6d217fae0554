import { evenlySpread } from '../../math/sampling';
import type { DualPoint, Violation } from './dual-point';

/** Their kernel values take 270 MB at most, in single precision. */
export const MAX_CACHED_ROWS = 8192;
/** How far a residual must be from any violation for its row to count as settled. */
const CLEARANCE = 0.05;
const RANKS = 256;
/**
 * While few rows are free, the worst violators lie together, and moving a few cures them all. So
 * these first ranks then count as one, and a round draws on the whole table.
 */
const TIED_RANKS = 120;
const FEW_FREE_ROWS = 256;
const FREE = 2 * RANKS;
const SETTLED = FREE + 1;

export interface Split {
  /** Of the chosen rows, among the members. */
  readonly positions: Int32Array;
  readonly rest: Int32Array;
}

/**
 * Ranks rows by how much moving them promises: free rows first, then rows at a bound by how far
 * their residual is on the wrong side. A row that violates with no other, by a clear distance, is
 * settled.
 */
export class RowRanking {
  readonly unsettledCount: number;
  /** From 0, the worst, for rows that can rise; from `RANKS` for rows that can fall. */
  private readonly ranks: Uint16Array;
  private readonly counts = new Int32Array(SETTLED + 1);

  constructor(
    { beta, lower, upper, residuals }: DualPoint,
    private readonly members: Int32Array,
    { highest, lowest, size, bias, freeCount }: Violation,
  ) {
    const ranksPerUnit = RANKS / (size + CLEARANCE);
    const freeRowsFit = freeCount <= 0.8 * MAX_CACHED_ROWS;
    const bestRank = freeCount < FEW_FREE_ROWS ? TIED_RANKS : 0;
    const ranks = (this.ranks = new Uint16Array(members.length));
    for (let k = 0; k < members.length; k++) {
      const i = members[k];
      const canRise = beta[i] < upper[i];
      const canFall = beta[i] > lower[i];
      const rises = canRise && !(canFall && residuals[i] < bias);
      const rank = Math.max(
        bestRank,
        (rises ? highest - residuals[i] : residuals[i] - lowest) * ranksPerUnit,
      );
      if (canRise && canFall && freeRowsFit) ranks[k] = FREE;
      else ranks[k] = rank < RANKS && (canRise || canFall) ? rank + (rises ? 0 : RANKS) : SETTLED;
      this.counts[ranks[k]]++;
    }
    this.unsettledCount = members.length - this.counts[SETTLED];
  }

  /** Splits the members into the most promising, at most `limit`, and the rest. */
  split(limit: number): Split {
    const { members, ranks, counts } = this;
    const quotas = new Int32Array(counts.length);
    quotas[FREE] = counts[FREE];
    const total = (first: number) =>
      counts.subarray(first, first + RANKS).reduce((sum, count) => sum + count);
    const room = limit - quotas[FREE];
    for (const first of [0, RANKS]) {
      let left = Math.max(room >> 1, room - total(RANKS - first));
      for (let rank = first; rank < first + RANKS; left -= quotas[rank++]) {
        quotas[rank] = Math.min(counts[rank], left);
      }
    }

    const [positions, rest] = [new Int32Array(limit), new Int32Array(members.length)];
    const unseen = counts.slice();
    let chosenCount = 0;
    for (let k = 0; k < members.length; k++) {
      const rank = ranks[k];
      // Selection sampling: fills a rank's quota exactly, from all over the file.
      if (
        quotas[rank] > 0 &&
        evenlySpread(k + counts[FREE] + counts[SETTLED]) * unseen[rank]-- < quotas[rank]
      ) {
        quotas[rank]--;
        positions[chosenCount++] = k;
      } else rest[k - chosenCount] = members[k];
    }
    return {
      positions: positions.subarray(0, chosenCount),
      rest: rest.subarray(0, members.length - chosenCount),
    };
  }
}
