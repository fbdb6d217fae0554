/** Generated tables whose right answers can be told by eye. */

/** Separable at x = 0, with one row of each class next to the gap. */
export const LINE = 'x,y\n-1.5,no\n-2.5,no\n-3.5,no\n-4.5,no\n1.5,yes\n2.5,yes\n3.5,yes\n4.5,yes\n';

/** Fills [0, 1) evenly, and differently for each column. */
function spread(row, column) {
  const hashed = Math.sin((row + 1) * 12.9898 + (column + 1) * 78.233) * 43758.5453;
  return hashed - Math.floor(hashed);
}

/** Row `row` is on line `row + 2`. Odd rows are `yes`, and their `a` is positive. */
export function clouds(rowCount, labelOf = (_row, label) => label) {
  const lines = ['a,b,label'];
  for (let row = 0; row < rowCount; row++) {
    const a = (row % 2 ? 1 : -1) * (1 + spread(row, 0));
    const label = labelOf(row, row % 2 ? 'yes' : 'no');
    lines.push(`${a.toFixed(3)},${spread(row, 1).toFixed(3)},${label}`);
  }
  return `${lines.join('\n')}\n`;
}

/** Labels that no model can learn, on which a kernel with a large C takes minutes. */
export function noise(rowCount, columnCount = 8) {
  const columns = Array.from({ length: columnCount }, (_, column) => column);
  const lines = [[...columns.map((column) => `f${column}`), 'label'].join()];
  for (let row = 0; row < rowCount; row++) {
    const values = columns.map((column) => spread(row, column).toFixed(4));
    lines.push([...values, spread(row, columnCount) < 0.5 ? 'no' : 'yes'].join());
  }
  return `${lines.join('\n')}\n`;
}

export const SLOW_FIT = { kernel: 'rbf', C: 1e5 };
