import type { PackedRows } from '../../math/packed-rows';
import { RowList } from '../../math/row-list';
import { conjugateGradients } from './conjugate-gradients';
import { FeatureSpaceFactor } from './feature-space-factor';
import { LevelEliminatingFactor } from './level-eliminating-factor';
import type { NewtonEquation } from './newton-equation';
import { RowSpaceFactor } from './row-space-factor';

/** Past this, a matrix and its factor would take over 250 MB. */
const MAX_FACTORED_SIZE = 4000;
/** Factoring wins outright when it costs fewer conjugate-gradient steps than this. */
const FEWEST_STEPS_WORTH_TRYING = 40;
const FEWEST_LEVELS_TO_ELIMINATE = 100;
const MAX_STEPS = 2000;

interface Factor {
  solve(equation: NewtonEquation): void;
}

/** A way to solve directly: the side of its matrix, and its work on an equation. */
interface Plan {
  readonly size: number;
  readonly work: number;
  make(): Factor;
}

/**
 * Solves a sequence of Newton equations. Conjugate gradients, which form no matrix, get as much
 * work as a factorisation would take. Once they need more, the smallest matrix that will serve is
 * factored from then on.
 */
export class NewtonSystem {
  private readonly list: RowList;
  private factor?: Factor;

  constructor(private readonly rows: PackedRows) {
    this.list = new RowList(rows.heap, rows.count);
  }

  solve(equation: NewtonEquation): void {
    const { rows, list } = this;
    if (!this.factor) {
      const listed = list.ofNonZeros(equation.curvatures).count;
      const plan = this.plan(listed);
      const stepWork = 4 * listed * rows.valuesPerRow + 16 * rows.width;
      const canFactor = plan.size <= MAX_FACTORED_SIZE;
      const steps = Math.min(canFactor ? plan.work / stepWork : Infinity, MAX_STEPS);
      const worthTrying = steps >= FEWEST_STEPS_WORTH_TRYING;
      if (worthTrying && (conjugateGradients(rows, list, equation, steps) || !canFactor)) return;
      this.factor = plan.make();
    }
    this.factor.solve(equation);
  }

  /** Where a matrix is kept up to date, forming it is paid for over the steps that follow. */
  private plan(listed: number): Plan {
    const { rows, list } = this;
    const { width, count, valuesPerRow, largestCategory: block } = rows;
    if (block && block.levelCount >= FEWEST_LEVELS_TO_ELIMINATE) {
      const size = width - block.levelCount;
      const work =
        size ** 3 / 6 + listed * valuesPerRow ** 2 + Math.min(listed, block.levelCount) * size;
      const make = () => new LevelEliminatingFactor(rows, block, list);
      if (size < Math.min(count, block.levelCount)) return { size, work, make };
    }
    if (count < width) {
      const work = listed ** 3 / 6 + (count * count * valuesPerRow) / 8;
      return { size: count, work, make: () => new RowSpaceFactor(rows, list) };
    }
    const work = width ** 3 / 6 + (listed * valuesPerRow ** 2) / 8;
    return { size: width, work, make: () => new FeatureSpaceFactor(rows, list) };
  }
}
