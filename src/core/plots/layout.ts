import { sourceColumns } from '../features/encoder';
import { allRows } from '../math/design';
import { evenlySpread } from '../math/sampling';
import { keepRows } from '../model/class-rows';
import type { Trained } from '../model/model';
import { ColumnPlane } from './column-plane';
import { classIndexes } from './compact';
import type { Axis, ClassPair, Layout, PlotRequest, Range } from './plot-data';
import { fullRange, usualRange } from './ranges';

/** A layout, and what the worker keeps beside it. */
export interface Arrangement {
  readonly layout: Omit<Layout, 'id'> & { readonly rows: Int32Array; readonly y: Float64Array };
  /** Absent in the score view, like `xRange`. */
  readonly plane?: ColumnPlane;
  readonly xRange?: Range;
  readonly yRange: Range;
}

/** The dense features to draw over: those asked for, else the model's only ones, else none. */
export function axesOf({ model }: Trained, columns: PlotRequest['columns']): number[] {
  const { numbers, categories, texts } = model.encoder;
  const asked = (columns ?? []).map((column) => numbers.findIndex(({ name }) => name === column));
  if (asked.length > 0 && !asked.includes(-1) && asked[0] !== asked[1]) return asked;
  const isAll = numbers.length <= 2 && categories.length + texts.length === 0;
  return isAll ? numbers.map((_, j) => j) : [];
}

export function columnArrangement(trained: Trained, axes: readonly number[]): Arrangement {
  const { table, design, model } = trained;
  const { numeric } = sourceColumns(table);
  const columns = axes.map((j) => numeric(model.encoder.numbers[j]));
  const [across, up = across] = columns;
  const rows = keepRows(
    allRows(table.rowCount),
    (row) => !Number.isNaN(across.values[row]) && !Number.isNaN(up.values[row]),
  );
  const valuesOf = ({ values }: typeof across) =>
    new Float64Array(rows.length).map((_, i) => values[rows[i]]);
  const axisOf = ({ name, kind }: typeof across): Axis => ({ title: name, kind });

  const plane = new ColumnPlane(design, model.encoder, axes);
  const held = plane.held();
  const points = pointsOf(trained, rows);
  const x = valuesOf(across);
  const common = { ...points, ...held, xAxis: axisOf(across), x };
  const blankRowCount = table.rowCount - rows.length;
  if (axes.length === 1) {
    const { y, yRange } = lanes(trained, rows);
    const yAxis = { title: model.label.name, kind: 'number' } as const;
    const layout = { ...common, kind: 'strip', yAxis, y, blankRowCount } as const;
    return { layout, plane, xRange: fullRange(x), yRange };
  }
  const y = valuesOf(up);
  const kind = held.heldCount > 0 ? 'slice' : 'plane';
  const layout = { ...common, kind, yAxis: axisOf(up), y, blankRowCount } as const;
  return { layout, plane, xRange: fullRange(x), yRange: fullRange(y) };
}

/** The rows labelled with one of the pair, or without a label and predicted as one. */
export function rowsOfPair(trained: Trained, [first, second]: ClassPair): Int32Array {
  return keepRows(allRows(trained.table.rowCount), (row) => {
    const shown = shownClass(trained, row);
    return shown === first || shown === second;
  });
}

/** @param places Along the remaining direction; without one, the rows are merely spread out. */
export function scoreArrangement(
  trained: Trained,
  rows: Int32Array,
  places: Float64Array | undefined,
): Arrangement {
  const y = places ?? new Float64Array(rows.length).map((_, i) => jitter(rows[i]));
  const title = places ? 'main remaining direction' : 'rows, spread out';
  const layout = {
    ...pointsOf(trained, rows),
    kind: 'score',
    xAxis: { title: 'score z', kind: 'number' },
    yAxis: { title, kind: 'number' },
    y,
    blankRowCount: 0,
    held: [],
    heldCount: 0,
  } as const;
  return { layout, yRange: usualRange(y) };
}

function pointsOf({ task }: Trained, rows: Int32Array) {
  const labels = classIndexes(rows.length, task.label.classes.length).map(
    (_, i) => task.rowClasses[rows[i]],
  );
  return { classes: task.label.classes, rows, labels };
}

function shownClass({ task, predictions }: Trained, row: number): number {
  return task.rowClasses[row] < 0 ? predictions.classes[row] : task.rowClasses[row];
}

const jitter = (row: number) => evenlySpread(row + 1) - 0.5;

/** One band for each class, in which its rows are spread so that equal values can be told apart. */
function lanes(trained: Trained, rows: Int32Array) {
  const y = new Float64Array(rows.length).map(
    (_, i) => shownClass(trained, rows[i]) + 0.6 * jitter(rows[i]),
  );
  return { y, yRange: [-0.6, trained.task.label.classes.length - 0.4] as const };
}
