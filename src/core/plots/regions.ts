import type { Design } from '../math/design';
import type { Classifier, Predictions, Trained } from '../model/model';
import { predict } from '../model/predict';
import type { ColumnPlane } from './column-plane';
import { coarseGrid, Grid, type Nodes } from './grid';
import type { ClassPair, Region, Viewport } from './plot-data';
import { settleTiedEdges } from './tied-edges';

/** Multiplications that one grid may cost. Past that it gets coarser, down to the least side. */
const GRID_BUDGET = 150e6;
const [LEAST_SIDE, GREATEST_SIDE] = [32, 140];
const BATCH_VALUES = 1 << 20;
/** Any value inside the margin serves: edges beside a tie are placed afterwards. */
const TIED_MARGIN = 0.1;

export function scoreRegions([first, second]: ClassPair, viewport: Viewport): Region[] {
  const grid = coarseGrid(viewport);
  return [regionOf(first, grid, (node) => -grid.x(node)), regionOf(second, grid, (n) => grid.x(n))];
}

/** A model that predicts one class for every row has no line worth drawing. */
export function wholeRegion(classIndex: number, viewport: Viewport): Region[] {
  return [regionOf(classIndex, coarseGrid(viewport), () => 0)];
}

/** What the model itself predicts, node by node, across a plane of columns. */
export function planeRegions(trained: Trained, plane: ColumnPlane, viewport: Viewport): Region[] {
  const { classifier, label } = trained.model;
  const grid = gridFor(classifier, trained.design, plane.axes.length, viewport);
  const predictAt = (nodes: Nodes) => predictNodes(trained, plane, nodes);
  const { classes, scores } = predictAt(grid);

  const present = new Set(classes);
  const hasTwo = label.classes.length === 2;
  // With more classes, a negative margin means that the votes were tied.
  const isTied = (node: number) => !hasTwo && scores[node] < 0;
  const regions = label.classes.map((_, classIndex) => {
    if (!present.has(classIndex)) return { classIndex, outline: [], beyondMargin: [] };
    // The margin falls to 0 at a region's edge from both sides, which places the edge between nodes.
    return regionOf(classIndex, grid, (node) => {
      const margin = isTied(node) ? TIED_MARGIN : Math.max(Math.abs(scores[node]), 1e-9);
      return classes[node] === classIndex ? margin : -margin;
    });
  });
  settleTiedEdges(regions, grid, { classes, isTied }, (nodes) => predictAt(nodes).classes);
  return regions;
}

function predictNodes({ model, design }: Trained, plane: ColumnPlane, nodes: Nodes): Predictions {
  const classes = new Int32Array(nodes.nodeCount);
  const scores = new Float64Array(nodes.nodeCount);
  const batch = Math.ceil(BATCH_VALUES / design.denseCount);
  for (let first = 0; first < nodes.nodeCount; first += batch) {
    const count = Math.min(batch, nodes.nodeCount - first);
    const predictions = predict(model.classifier, plane.encodeNodes(nodes, first, count));
    classes.set(predictions.classes, first);
    scores.set(predictions.scores, first);
  }
  return { classes, scores };
}

function regionOf(classIndex: number, grid: Grid, marginAt: (node: number) => number): Region {
  const [outline, beyondMargin] = grid.outlines(marginAt, [0, 1]);
  return { classIndex, outline, beyondMargin };
}

function gridFor(classifier: Classifier, design: Design, axisCount: number, viewport: Viewport) {
  const { kind, machines } = classifier;
  if (kind === 'linear' && machines.length === 1) return coarseGrid(viewport);
  if (axisCount === 1) return new Grid(viewport, 4 * GREATEST_SIDE, 4);
  const products = machines.length + (kind === 'kernel' ? classifier.vectors.rowCount : 0);
  const perNode = products * (design.denseCount + design.categories.length + 8);
  const affordable = Math.floor(Math.sqrt(GRID_BUDGET / perNode));
  const side = Math.max(LEAST_SIDE, Math.min(GREATEST_SIDE, affordable));
  return new Grid(viewport, side, side);
}
