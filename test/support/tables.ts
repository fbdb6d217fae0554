import { chooseTask } from '../../src/core/features/choose-task';
import { encode, fitEncoder } from '../../src/core/features/encoder';
import { allRows } from '../../src/core/math/design';
import { readTable } from '../../src/core/table/read-table';

export function valueOf(outcome) {
  if (!outcome.ok) throw new Error(`Refused: ${outcome.problem.message}`);
  return outcome.value;
}

export function problemOf(outcome) {
  if (outcome.ok) throw new Error('Accepted, where a refusal was expected');
  return outcome.problem;
}

/** A file from its lines, parted by ` / `. */
export function file(lines: string) {
  return lines.replace(/ \/(?= )/g, '\n').replace(/\n /g, '\n');
}

export function tableOf(text: string, choices = {}) {
  return valueOf(readTable(text, choices));
}

/** A column's values, with null for a missing one. */
export function cellsOf(column) {
  if (column.values) return [...column.values].map((x) => (Number.isNaN(x) ? null : x));
  return [...column.codes].map((code) => column.levels[code] ?? null);
}

export function rowsOf(table) {
  const columns = table.columns.map(cellsOf);
  return Array.from({ length: table.rowCount }, (_, row) => columns.map((cells) => cells[row]));
}

export function namesOf(table) {
  return table.columns.map(({ name }) => name);
}

/** Each notice as `code@line`. */
export function noticesOf({ notices }) {
  return notices.map(({ code, line }) => `${code}@${line}`);
}

/** A header, and a row for each index up to `count`. */
export function generate(header: string, count: number, row: (i: number) => unknown[]) {
  return [header, ...Array.from({ length: count }, (_, i) => row(i).join(','))].join('\n');
}

/** Everything from a text to its design, fitted on the labelled rows. */
export function prepare(text: string, choices = {}, scale = true) {
  const table = tableOf(text, choices);
  const task = valueOf(chooseTask(table, choices));
  const rows = allRows(table.rowCount).filter((row) => task.rowClasses[row] >= 0);
  const encoder = fitEncoder(table, task.featureColumns, rows, scale);
  const model = { label: task.label, dialect: table.dialect, encoder };
  return { table, task, encoder, model, design: encode(encoder, table) };
}
