import { allRows, type Precision } from '../../math/design';
import type { Heap } from '../../math/heap';
import { type KernelRows, KernelSpace } from '../../math/kernel-space';
import { kernelSums, sumError } from '../../math/kernel-sums';
import { largestOf } from '../../math/largest';
import type { BinaryProblem, Kernel } from '../problem';
import { CachedSet } from './cached-set';
import {
  type DualPoint,
  gather,
  measureViolation,
  type Move,
  moveBetween,
  type Violation,
} from './dual-point';
import { gaussianOverlap } from './overlap';
import { MAX_CACHED_ROWS, RowRanking, type Split } from './promising-rows';

const FEWEST_CHOSEN = 1024;
/** Of a cached level's rows, and of the steps in its last round. */
const FEWEST_WORTH_RANKING = 200;
const CHOSEN_PER_FREE_ROW = 1.5;
/** What is left of the violation after a round on chosen rows, on all rows, and on all unsettled ones. */
const REDUCTION = { chosen: 0.3, all: 0.1, unsettled: 0.02 };

/** Some rows being optimised while the others stand still. Only their residuals are current. */
interface Level {
  readonly members: Int32Array;
  readonly cache?: CachedSet;
}

export interface Run {
  readonly point: DualPoint;
  stepsLeft: number;
  /** The steps that the last round took, by a level's members. */
  readonly lastSteps: WeakMap<object, number>;
  stopRequested(): boolean;
  /** Told of each rise in the dual objective. */
  onGain(gain: number): void;
}

/**
 * Raises the dual by one move, applied at every scale: optimise the most promising rows alone, then
 * update the others' residuals for the rows that moved. Few kernel values are ever stored: those of
 * a set small enough to cache. The rest are cheaper to compute again than to keep.
 */
export class Decomposition {
  private readonly space: KernelSpace;
  private readonly rows: KernelRows;
  private readonly overlap: number;
  private readonly top: Level;

  constructor(
    heap: Heap,
    private readonly problem: BinaryProblem,
    private readonly kernel: Kernel,
    readonly precision: Precision,
  ) {
    const { design, rows } = problem;
    const isCached = rows.length <= MAX_CACHED_ROWS;
    this.space = new KernelSpace(heap, kernel, precision, design, rows, isCached);
    this.rows = this.space.prepare(design, rows);
    this.overlap = kernel.kind === 'rbf' ? gaussianOverlap(this.space, this.rows) : 1;
    this.top = this.level(allRows(rows.length));
  }

  get largestKernelError(): number {
    return largestOf(this.rows.errors);
  }

  violation(point: DualPoint): Violation {
    return measureViolation(point, this.top.members);
  }

  /** One round on all rows, which leaves every residual current. */
  improve(run: Run, violation: Violation, tolerance: number): void {
    this.round(run, this.top, violation, tolerance);
  }

  /** Computes the residuals afresh in double precision, which sheds the rounding in them. */
  refresh(run: Run): void {
    const { problem, kernel, top } = this;
    const { point } = run;
    const { positions, amounts } = moveBetween(new Float64Array(point.beta.length), point.beta);
    const { heap } = this.space;
    heap.scope(() => {
      const space = new KernelSpace(heap, kernel, 'double', problem.design, problem.rows);
      const rows = space.prepare(problem.design, problem.rows);
      problem.signs.forEach((sign, i) => (point.residuals[i] = point.aim * sign));
      followUncached(run, space, rows, { positions, amounts }, top.members);
      point.squaredError = sumError(rows, { vectorRows: positions, coefficients: amounts }) ** 2;
    });
  }

  /** Brings residuals up to date with a move of β, whose positions are rows of the problem. */
  follow(run: Run, move: Move): void {
    const { members, cache } = this.top;
    this.noteRounding(run.point, move.positions, move);
    if (cache) subtract(run.point, members, cache.effectOf(move));
    else followUncached(run, this.space, this.rows, move, members);
  }

  private level(members: Int32Array): Level {
    return {
      members,
      cache:
        members.length <= MAX_CACHED_ROWS
          ? new CachedSet(this.space, this.rows, members)
          : undefined,
    };
  }

  private round(run: Run, level: Level, violation: Violation, tolerance: number): void {
    const { members, cache } = level;
    const goal = (reduction: number) => Math.max(0.9 * tolerance, reduction * violation.size);
    const lastSteps = run.lastSteps.get(members) ?? 0;
    if (!cache || Math.min(members.length, lastSteps) > FEWEST_WORTH_RANKING) {
      const ranking = new RowRanking(run.point, members, violation);
      const { unsettledCount } = ranking;
      // Dropping the settled rows shortens every step, but the others' kernel values are redone.
      const saving = lastSteps * (members.length - unsettledCount);
      if (unsettledCount <= members.length / 2 && (!cache || saving > unsettledCount ** 2 / 2)) {
        return this.descend(run, level, ranking.split(unsettledCount), goal(REDUCTION.unsettled));
      }
      if (!cache) {
        const wanted = Math.ceil(FEWEST_CHOSEN + CHOSEN_PER_FREE_ROW * violation.freeCount);
        const chosen = ranking.split(Math.min(MAX_CACHED_ROWS, wanted));
        return this.descend(run, level, chosen, goal(REDUCTION.chosen));
      }
    }
    this.step(
      run,
      { members, cache },
      violation.bias,
      goal(level === this.top ? REDUCTION.all : 0),
    );
  }

  /** About one step of sequential minimal optimisation for each row, unless the goal comes first. */
  private step(run: Run, { members, cache }: Required<Level>, bias: number, goal: number): void {
    const { point } = run;
    const maxSteps = members.length + 100;
    const { move, steps } = cache.optimise(point, bias, goal, maxSteps, () => run.stopRequested());
    // A round that cannot move uses up the budget, so that rounding cannot keep the fit going.
    run.stepsLeft -= steps > 0 ? steps : run.stepsLeft / 8 + 1;
    run.lastSteps.set(members, steps);

    const effect = cache.effectOf(move);
    const moved = move.positions.map((k) => members[k]);
    let gain = 0;
    for (let m = 0; m < moved.length; m++) {
      gain += move.amounts[m] * (point.residuals[moved[m]] - bias - effect[move.positions[m]] / 2);
    }
    subtract(point, members, effect);
    this.noteRounding(point, moved, move);
    run.onGain(gain);
  }

  private descend(run: Run, level: Level, { positions, rest }: Split, tolerance: number): void {
    const { point } = run;
    const chosen = positions.map((k) => level.members[k]);
    const before = gather(point.beta, chosen);
    this.space.heap.scope(() => {
      const inner = this.level(chosen);
      let violation = measureViolation(point, chosen);
      if (!(violation.size > tolerance)) run.stepsLeft -= run.stepsLeft / 8 + 1;
      while (violation.size > tolerance && run.stepsLeft > 0 && !run.stopRequested()) {
        this.round(run, inner, violation, tolerance);
        violation = measureViolation(point, chosen);
      }
    });
    const move = moveBetween(before, gather(point.beta, chosen));
    if (level.cache) {
      const effect = level.cache.effectOf({
        ...move,
        positions: move.positions.map((k) => positions[k]),
      });
      for (let k = 0, r = 0; r < rest.length; k++)
        if (level.members[k] === rest[r]) point.residuals[rest[r++]] -= effect[k];
    } else {
      const moved = { ...move, positions: move.positions.map((k) => chosen[k]) };
      followUncached(run, this.space, this.rows, moved, rest);
    }
  }

  private noteRounding(point: DualPoint, moved: Int32Array, { amounts }: Move): void {
    point.squaredError +=
      this.overlap * sumError(this.rows, { vectorRows: moved, coefficients: amounts }) ** 2;
  }
}

/** The move's positions are rows of the problem. */
function followUncached(
  run: Run,
  space: KernelSpace,
  rows: KernelRows,
  move: Move,
  targets: Int32Array,
) {
  const sum = { vectorRows: allRows(move.positions.length), coefficients: move.amounts };
  const queries = { rows, list: move.positions };
  const [effect] = kernelSums(space, queries, [sum], { rows, list: targets }, () =>
    run.stopRequested(),
  );
  subtract(run.point, targets, effect);
}

function subtract({ residuals }: DualPoint, members: Int32Array, effect: Float64Array): void {
  for (let k = 0; k < members.length; k++) residuals[members[k]] -= effect[k];
}
