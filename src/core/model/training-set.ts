import type { Encoder } from '../features/encoder';
import { encode, fitEncoder } from '../features/encoder';
import type { Task } from '../features/task';
import type { Design, Precision } from '../math/design';
import { featureCount } from '../math/design';
import { sumRows } from '../math/row-sums';
import type { BinaryProblem } from '../solvers/problem';
import type { Table } from '../table/table';
import { classSizes } from './class-rows';
import type { ClassPair } from './pairs';

/** A table encoded for learning from some of its rows: all of a fit that C does not change. */
export class TrainingSet {
  readonly encoder: Encoder;
  /** Every table row. */
  readonly design: Design;
  readonly classRows: readonly Int32Array[];
  private last: { readonly pair: ClassPair; readonly problem: BinaryProblem } | undefined;
  private gamma: number | undefined;

  /** @param rows The labelled rows to learn from, ascending. */
  constructor(
    readonly table: Table,
    readonly task: Task,
    readonly rows: Int32Array,
    scale: boolean,
    precision?: Precision,
  ) {
    this.encoder = fitEncoder(table, task.featureColumns, rows, scale);
    this.design = encode(this.encoder, table, precision);
    this.classRows = groupByClass(task, rows);
  }

  /**
   * Solvers reuse their work for the same problem object. Only the last is kept, because with
   * many classes all of them together would hold each row many times.
   */
  problem(pair: ClassPair): BinaryProblem {
    if (this.last?.pair[0] === pair[0] && this.last.pair[1] === pair[1]) return this.last.problem;
    const { rows, signs } = merge(this.classRows[pair[0]], this.classRows[pair[1]]);
    this.last = { pair, problem: { design: this.design, rows, signs } };
    return this.last.problem;
  }

  /** 1 / (features × variance of all the encoded values): scikit-learn's "scale". */
  get defaultGamma(): number {
    this.gamma ??= 1 / (featureCount(this.design) * valueVariance(this.design, this.rows));
    return this.gamma > 0 && this.gamma < Infinity ? this.gamma : 1;
  }
}

/** Two ascending lists as one. The classes take turns at random, so the loop does not branch on it. */
function merge(negatives: Int32Array, positives: Int32Array) {
  const rows = new Int32Array(negatives.length + positives.length);
  const signs = new Int8Array(rows.length);
  let [n, p] = [0, 0];
  while (n < negatives.length && p < positives.length) {
    const isPositive = Number(positives[p] < negatives[n]);
    rows[n + p] = negatives[n] + isPositive * (positives[p] - negatives[n]);
    signs[n + p] = 2 * isPositive - 1;
    p += isPositive;
    n += 1 - isPositive;
  }
  rows.set(n < negatives.length ? negatives.subarray(n) : positives.subarray(p), n + p);
  return { rows, signs: signs.fill(n < negatives.length ? -1 : 1, n + p) };
}

function groupByClass(task: Task, rows: Int32Array): Int32Array[] {
  const groups = classSizes(task, rows).map((size) => new Int32Array(size));
  const filled = groups.map(() => 0);
  for (let i = 0; i < rows.length; i++) {
    const k = task.rowClasses[rows[i]];
    groups[k][filled[k]++] = rows[i];
  }
  return groups;
}

function valueVariance(design: Design, rows: Int32Array): number {
  const cells = rows.length * featureCount(design);
  const totals = sumRows(design, rows, new Float64Array(rows.length).fill(1));
  const mean = totals.reduce((sum, total) => sum + total, 0) / cells;
  const { dense, denseCount, categories, sparse } = design;
  let squares = 0;
  let zeros = cells - rows.length * denseCount;
  for (let i = 0; i < rows.length; i++) {
    const row = rows[i];
    for (let j = 0; j < denseCount; j++) squares += (dense[row * denseCount + j] - mean) ** 2;
    for (let c = 0; c < categories.length; c++) {
      if (categories[c].levels[row] < 0) continue;
      squares += (1 - mean) ** 2;
      zeros--;
    }
    for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++, zeros--) {
      squares += (sparse.values[k] - mean) ** 2;
    }
  }
  return (squares + zeros * mean ** 2) / cells;
}
