import type { ModelChoices } from '../choices';
import type { Confusion } from './quality';
import { addConfusion, emptyConfusion, qualityOf, scoreOf } from './quality';
import type { PathPoint, Tuning } from './results';

/** Stands among the folds for the fit that holds nothing out. */
export const NO_FOLD = -1;

/** Some folds at one C and γ. */
export interface Cell {
  readonly choices: ModelChoices;
  readonly folds: readonly number[];
  /** Start from the cell before, which has the same folds and γ and a smaller C. */
  readonly warm: boolean;
}

export interface CellResult {
  readonly confusion: Confusion;
  /** Of the fit on all rows, if the cell has it. */
  readonly whole?: Pick<PathPoint, 'objective' | 'penalty'>;
}

export const LINEAR_COSTS = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100, 300, 1000];
const KERNEL_COSTS = [0.1, 0.3, 1, 3, 10, 30, 100];
/**
 * Multiples of the default γ: itself first, and the slow, large ones on different threads. A
 * polynomial's values grow with γ, so its range is lower.
 */
const GAMMA_FACTORS = { rbf: [1, 64, 16, 1 / 4, 4, 1 / 16], poly: [1, 1 / 4, 1 / 16] };

export function gammasToTry(kernel: 'rbf' | 'poly', defaultGamma: number): number[] {
  return GAMMA_FACTORS[kernel].map((factor) => Number((factor * defaultGamma).toPrecision(3)));
}

/**
 * Chains of cells, each to be run in order on one thread. A fold meets the same values of C in the
 * same order however the folds are divided, so the results do not depend on `groupCount`.
 */
export function planSearch(
  choices: ModelChoices,
  gammas: readonly (number | undefined)[],
  foldCount: number,
  groupCount: number,
): Cell[][] {
  const costs = choices.kernel === 'linear' ? LINEAR_COSTS : KERNEL_COSTS;
  const groups = Array.from({ length: Math.min(groupCount, foldCount + 1) }, (): number[] => []);
  for (let fold = 0; fold <= foldCount; fold++) {
    groups[fold % groups.length].push(fold < foldCount ? fold : NO_FOLD);
  }
  return gammas.flatMap((gamma) =>
    groups.map((folds) =>
      costs.map((C, step) => ({ choices: { ...choices, C, gamma }, folds, warm: step > 0 })),
    ),
  );
}

/** Puts cells together into points, in whatever order they finish. */
export class SearchTally {
  private readonly points: PathPoint[] = [];
  private readonly open = new Map<string, CellResult & { readonly fitCount: number }>();

  constructor(private readonly foldCount: number) {}

  /** Returns the point that this cell completes, if any. */
  add({ choices, folds }: Cell, result: CellResult): PathPoint | undefined {
    const { C, gamma, balanced } = choices;
    const key = `${C} ${gamma}`;
    const known = this.open.get(key);
    const confusion = known?.confusion ?? emptyConfusion(result.confusion.length);
    addConfusion(confusion, result.confusion);
    const whole = result.whole ?? known?.whole;
    const fitCount = (known?.fitCount ?? 0) + folds.length;
    this.open.set(key, { confusion, whole, fitCount });
    if (!whole || fitCount <= this.foldCount) return undefined;

    const { objective, penalty } = whole;
    const heldOutScore = scoreOf(qualityOf(confusion), balanced);
    this.points.push({ C, gamma, objective, penalty, heldOutScore });
    return this.points.at(-1);
  }

  /** On a tie, the simpler model: the smaller C, then the smaller γ. */
  best(): Tuning {
    const [{ C, gamma, heldOutScore }] = this.points.toSorted(
      (a, b) => b.heldOutScore - a.heldOutScore || a.C - b.C || (a.gamma ?? 0) - (b.gamma ?? 0),
    );
    return { C, gamma, heldOutScore };
  }
}
