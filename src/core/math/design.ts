/**
 * Encoded rows. Features are numbered through the blocks in this order: dense, each category's
 * levels, sparse. Every value is finite.
 */
export interface Design {
  readonly rowCount: number;
  readonly denseCount: number;
  /** Row-major, `rowCount × denseCount`. */
  readonly dense: Float64Array | Float32Array;
  readonly categories: readonly CategoryBlock[];
  readonly sparse: SparseBlock;
}

/** A one-hot block, kept as one level index per row. */
export interface CategoryBlock {
  readonly levelCount: number;
  /** -1 is a row of zeros. */
  readonly levels: Int32Array;
}

/** Compressed rows: row i holds the entries from `starts[i]` up to `starts[i + 1]`. */
export interface SparseBlock {
  readonly featureCount: number;
  readonly starts: Int32Array;
  /** Counted from the start of this block; distinct within a row. */
  readonly features: Int32Array;
  readonly values: Float64Array;
}

export type Precision = 'single' | 'double';

export function featureCount(design: Design): number {
  const levels = design.categories.reduce((sum, block) => sum + block.levelCount, 0);
  return design.denseCount + levels + design.sparse.featureCount;
}

/** At most how many features the rows store between them. */
export function storedValueCount(
  { denseCount, categories, sparse }: Design,
  rows: Int32Array,
): number {
  let count = rows.length * (denseCount + categories.length);
  for (let i = 0; sparse.featureCount > 0 && i < rows.length; i++) {
    count += sparse.starts[rows[i] + 1] - sparse.starts[rows[i]];
  }
  return count;
}

export function emptySparseBlock(rowCount: number): SparseBlock {
  return {
    featureCount: 0,
    starts: new Int32Array(rowCount + 1),
    features: new Int32Array(0),
    values: new Float64Array(0),
  };
}

export function denseDesign(dense: Float64Array, denseCount: number): Design {
  const rowCount = dense.length / denseCount;
  return { rowCount, denseCount, dense, categories: [], sparse: emptySparseBlock(rowCount) };
}

export function allRows(rowCount: number): Int32Array {
  const rows = new Int32Array(rowCount);
  for (let row = 0; row < rowCount; row++) rows[row] = row;
  return rows;
}

/** Visits a row's stored features in block order. For one row at a time, not for inner loops. */
export function forEachFeature(
  design: Design,
  row: number,
  visit: (feature: number, value: number) => void,
): void {
  const { denseCount, dense, sparse } = design;
  for (let j = 0; j < denseCount; j++) visit(j, dense[row * denseCount + j]);
  let offset = denseCount;
  for (const { levels, levelCount } of design.categories) {
    if (levels[row] >= 0) visit(offset + levels[row], 1);
    offset += levelCount;
  }
  for (let k = sparse.starts[row]; k < sparse.starts[row + 1]; k++) {
    visit(offset + sparse.features[k], sparse.values[k]);
  }
}

/** Copies the given rows, in that order, into a design of their own. */
export function selectRows(design: Design, rows: Int32Array): Design {
  const { denseCount, sparse } = design;
  const dense = new Float64Array(rows.length * denseCount);
  const starts = new Int32Array(rows.length + 1);
  rows.forEach((row, i) => {
    for (let j = 0; j < denseCount; j++) {
      dense[i * denseCount + j] = design.dense[row * denseCount + j];
    }
    starts[i + 1] = starts[i] + sparse.starts[row + 1] - sparse.starts[row];
  });
  const features = new Int32Array(starts[rows.length]);
  const values = new Float64Array(features.length);
  rows.forEach((row, i) => {
    for (let to = starts[i], from = sparse.starts[row]; to < starts[i + 1]; to++, from++) {
      features[to] = sparse.features[from];
      values[to] = sparse.values[from];
    }
  });
  return {
    rowCount: rows.length,
    denseCount,
    dense,
    categories: design.categories.map(({ levelCount, levels }) => ({
      levelCount,
      levels: rows.map((row) => levels[row]),
    })),
    sparse: { featureCount: sparse.featureCount, starts, features, values },
  };
}
