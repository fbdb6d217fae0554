/** Generated tables for the panel's tests. Row `row` is on line `row + 2`. */

const wave = (row, column) => Math.sin((row + 1) * (row + 3) * (column + 1.7));

/** Five columns of which three tell a little of the label, so that a line makes some errors. */
export function overlapping(rowCount) {
  const rows = Array.from({ length: rowCount }, (_, row) => {
    const values = [0, 1, 2, 3, 4].map((j) => wave(row, j) + (j < 3 && row % 2 ? 0.5 : 0));
    return [...values.map((value) => value.toFixed(2)), row % 2 ? 'yes' : 'no'].join();
  });
  return `a,b,c,d,e,label\n${rows.join('\n')}\n`;
}

/** Odd rows ring the even ones. */
export function rings(rowCount) {
  const rows = Array.from({ length: rowCount }, (_, row) => {
    const radius = (row % 2 ? 3 : 0.8) + 0.4 * wave(row, 0);
    const place = [Math.cos, Math.sin].map((along) => (radius * along(row * 1.2)).toFixed(2));
    return [...place, row % 2].join();
  });
  return `east,north,label\n${rows.join('\n')}\n`;
}

/** Each class is high in the column of its own name. */
export function threeClasses(names = ['ash', 'elm', 'oak']) {
  const rows = Array.from({ length: 30 }, (_, row) => {
    const values = [0, 1, 2].map((j) => (wave(row, j) + (row % 3 === j ? 4 : 0)).toFixed(2));
    return [...values, names[row % 3]].join();
  });
  return `${names.map((name) => `${name} size`).join()},label\n${rows.join('\n')}\n`;
}
