import { bisectLeft } from 'd3-array';
import type { Layout, Plot } from '../../../src/protocol/panel-state';
import type { Frame } from '../charts/frame';

/** Where each point is on the canvas, in CSS pixels. NaN for one that is out of view. */
export interface Places {
  readonly x: Float32Array;
  readonly y: Float32Array;
  readonly visibleCount: number;
}

/** A pinned point stays this far inside the plot's edge. */
const EDGE = 3;

/** With `pinned`, a point beyond the view is drawn at its edge, on its own side of the boundary. */
export function placePoints(layout: Layout, plot: Plot, frame: Frame, pinned: boolean): Places {
  const { left, right, top, bottom } = frame;
  const [xs, ys] = [layout.x ?? plot.scores, layout.y];
  const [x0, y0] = [frame.x.invert(left), frame.y.invert(top)];
  const perX = (right - left) / (frame.x.invert(right) - x0);
  const perY = (bottom - top) / (frame.y.invert(bottom) - y0);
  const places = { x: new Float32Array(ys.length), y: new Float32Array(ys.length) };
  let visibleCount = 0;
  for (let i = 0; i < ys.length; i++) {
    let x = left + (xs[i] - x0) * perX;
    let y = top + (ys[i] - y0) * perY;
    if (pinned) {
      x = Math.min(Math.max(x, left + EDGE), right - EDGE);
      y = Math.min(Math.max(y, top + EDGE), bottom - EDGE);
    }
    const visible = x >= left && x < right && y >= top && y < bottom;
    if (visible) visibleCount++;
    places.x[i] = visible ? x : NaN;
    places.y[i] = visible ? y : NaN;
  }
  return { ...places, visibleCount };
}

export const rowOfPoint = ({ rows }: Layout, point: number) => rows?.[point] ?? point;

/** The point of a table row, if that row is drawn. */
export function pointOfRow({ rows, y }: Layout, row: number | null): number | undefined {
  if (row === null) return undefined;
  if (!rows) return row < y.length ? row : undefined;
  const point = bisectLeft(rows, row);
  return rows[point] === row ? point : undefined;
}

export function nearestPoint(places: Places, x: number, y: number, reach = Infinity) {
  return cheapest(places, x, y, reach ** 2, (dx, dy) => dx * dx + dy * dy);
}

/** Where an arrow key leads: the next point that way, preferring one straight ahead. */
export function nextPoint(places: Places, from: number, [ax, ay]: readonly number[]) {
  return cheapest(places, places.x[from], places.y[from], Infinity, (dx, dy) => {
    const ahead = dx * ax + dy * ay;
    return ahead > 0 ? ahead + 2 * Math.abs(dx * ay - dy * ax) : Infinity;
  });
}

function cheapest(
  places: Places,
  x: number,
  y: number,
  limit: number,
  costOf: (dx: number, dy: number) => number,
): number | undefined {
  let best: number | undefined;
  for (let i = 0; i < places.x.length; i++) {
    const cost = costOf(places.x[i] - x, places.y[i] - y);
    if (cost < limit) [best, limit] = [i, cost];
  }
  return best;
}
