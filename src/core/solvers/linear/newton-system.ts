import { type PackedRows, RowList } from '../../math/packed-rows';
import { conjugateGradients } from './conjugate-gradients';
import { FeatureSpaceFactor } from './feature-space-factor';
import type { NewtonEquation } from './newton-equation';
import { RowSpaceFactor } from './row-space-factor';

/** Past this, a matrix and its factor would take over 250 MB. */
const MAX_FACTORED_SIZE = 4000;
/** Factoring wins outright when it costs fewer conjugate-gradient steps than this. */
const FEWEST_STEPS_WORTH_TRYING = 40;
const MAX_STEPS = 2000;

/**
 * Solves a sequence of Newton equations. Conjugate gradients, which form no matrix, get as much
 * work as a factorisation would take. Once they need more, the smaller of the feature-by-feature
 * and the row-by-row matrix is factored from then on.
 */
export class NewtonSystem {
  private readonly list: RowList;
  private factor?: FeatureSpaceFactor | RowSpaceFactor;

  constructor(private readonly rows: PackedRows) {
    this.list = new RowList(rows.heap, rows.count);
  }

  solve(equation: NewtonEquation): void {
    const { rows, list } = this;
    if (!this.factor) {
      const { width, count, valuesPerRow } = rows;
      const listed = list.ofNonZeros(equation.curvatures).count;
      const wide = count < width;
      // Forming a matrix is paid for over the steps that follow.
      const factoringWork = wide
        ? listed ** 3 / 6 + (count * count * valuesPerRow) / 8
        : width ** 3 / 6 + (listed * valuesPerRow ** 2) / 8;
      const stepWork = 4 * listed * valuesPerRow + 16 * width;
      const canFactor = Math.min(count, width) <= MAX_FACTORED_SIZE;
      const steps = Math.min(canFactor ? factoringWork / stepWork : Infinity, MAX_STEPS);
      const worthTrying = steps >= FEWEST_STEPS_WORTH_TRYING;
      if (worthTrying && (conjugateGradients(rows, list, equation, steps) || !canFactor)) return;
      this.factor = wide ? new RowSpaceFactor(rows, list) : new FeatureSpaceFactor(rows, list);
    }
    this.factor.solve(equation);
  }
}
