import { allRows } from '../math/design';
import { linearScores } from '../math/linear-scores';
import { classSizes, keepRows, labelledRows } from '../model/class-rows';
import { costsOfClasses } from '../model/fit';
import type { Trained } from '../model/model';
import { classOfScore } from '../model/predict';
import type { BinaryFit } from '../solvers/problem';
import { solve } from '../solvers/solve';
import { coarseGrid } from './grid';
import type { Arrangement } from './layout';
import type { ClassPair, LogisticOverlay, Viewport } from './plot-data';
import { addMultiple, centred, slope } from './vectors';

/** Logistic regression on a pair's labelled rows, with the SVM's own C and class weights. */
export function fitLogistic(trained: Trained, pair: ClassPair, start?: BinaryFit): BinaryFit {
  const { task, design, model } = trained;
  const labelled = labelledRows(task);
  const classCosts = costsOfClasses(classSizes(task, labelled), model.choices);
  const rows = keepRows(labelled, (row) => pair.includes(task.rowClasses[row]));
  const signs = Int8Array.from(rows, (row) => (task.rowClasses[row] === pair[1] ? 1 : -1));
  const costs = Float64Array.from(rows, (row) => classCosts[task.rowClasses[row]]);
  return solve({ design, rows, signs }, { kind: 'logistic' }, { costs, start });
}

/** @param scores The SVM's z for each point. */
export function logisticOverlay(
  { design }: Trained,
  logistic: BinaryFit,
  { layout, plane }: Arrangement,
  { scores, sides }: { scores: Float64Array; sides: Int8Array },
  viewport: Viewport,
): LogisticOverlay {
  const [own] = linearScores(design, layout.rows, [logistic]);
  let [compared, agreed] = [0, 0];
  for (let i = 0; i < own.length; i++) {
    if (sides[i] < 0) continue;
    compared++;
    if (classOfScore(own[i]) === classOfScore(scores[i])) agreed++;
  }

  const grid = coarseGrid(viewport);
  let valueAt: (node: number) => number;
  if (plane) {
    const nodes = plane.encodeNodes(grid, 0, grid.nodeCount);
    const [values] = linearScores(nodes, allRows(grid.nodeCount), [logistic]);
    valueAt = (node) => values[node];
  } else {
    const nearest = nearestPlane(scores, layout.y, own);
    valueAt = (node) => nearest(grid.x(node), grid.y(node));
  }
  return { outline: grid.outlines(valueAt, [0])[0], agreement: agreed / Math.max(1, compared) };
}

/** The least-squares fit of `values` by a + b·x + c·y. */
function nearestPlane(xs: Float64Array, ys: Float64Array, values: Float64Array) {
  const [x, y, value] = [xs, ys, values].map(centred);
  const [meanX, meanY, mean] = [xs[0] - x[0], ys[0] - y[0], values[0] - value[0]];
  const yPerX = slope(y, x);
  addMultiple(y, -yPerX, x);
  const perY = slope(value, y);
  const perX = slope(value, x) - perY * yPerX;
  return (atX: number, atY: number) => mean + perX * (atX - meanX) + perY * (atY - meanY);
}
