import { contours } from 'd3-contour';
import type { Outline, Range, Viewport } from './plot-data';

/** Places in a plane, numbered from 0. */
export interface Nodes {
  readonly nodeCount: number;
  x(node: number): number;
  y(node: number): number;
}

/** Nodes over a viewport and one step beyond it, so that outlines close out of sight. */
export class Grid implements Nodes {
  readonly nodeCount: number;

  constructor(
    private readonly viewport: Viewport,
    private readonly across: number,
    private readonly down: number,
  ) {
    this.nodeCount = across * down;
  }

  x(node: number): number {
    return place(this.viewport.x, this.across, node % this.across);
  }

  y(node: number): number {
    return place(this.viewport.y, this.down, Math.floor(node / this.across));
  }

  /** The neighbouring nodes between which an outline's corner lies; none on the grid's rim. */
  edgeAt(x: number, y: number): readonly [number, number] | undefined {
    const column = indexAt(this.viewport.x, this.across, x);
    const row = indexAt(this.viewport.y, this.down, y);
    if (column <= 0 || row <= 0 || column >= this.across - 1 || row >= this.down - 1)
      return undefined;
    const offLine = (index: number) => Math.abs(index - Math.round(index));
    if (offLine(column) > offLine(row)) {
      const first = Math.round(row) * this.across + Math.floor(column);
      return [first, first + 1];
    }
    const first = Math.floor(row) * this.across + Math.round(column);
    return [first, first + this.across];
  }

  /** Where a value given at each node is at least each level. Exact for a linear value. */
  outlines(valueAt: (node: number) => number, levels: readonly number[]): Outline[] {
    const values = Array.from({ length: this.nodeCount }, (_, node) => valueAt(node));
    const tracer = contours().size([this.across, this.down]);
    return levels.map((level) =>
      tracer
        .contour(values, level)
        .coordinates.flat()
        .map((ring) => {
          // d3 puts a node at the centre of its cell.
          const corners = ring.flatMap(([column, row]) => [
            place(this.viewport.x, this.across, column - 0.5),
            place(this.viewport.y, this.down, row - 0.5),
          ]);
          return Float64Array.from(corners);
        }),
    );
  }
}

/** Enough for a value that is linear across the plane. */
export const coarseGrid = (viewport: Viewport) => new Grid(viewport, 6, 6);

function indexAt([low, high]: Range, nodes: number, value: number): number {
  return 1 + ((value - low) / (high - low)) * (nodes - 3);
}

function place([low, high]: Range, nodes: number, index: number): number {
  return low + ((high - low) * (index - 1)) / (nodes - 3);
}
