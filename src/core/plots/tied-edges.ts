import type { Grid, Nodes } from './grid';
import type { Region } from './plot-data';

const HALVINGS = 5;

interface Votes {
  readonly classes: Int32Array;
  readonly isTied: (node: number) => boolean;
}

/**
 * Where votes are tied, a margin does not tell how far the next region is, and an outline would
 * follow the grid's steps. Its corners there are moved, in place, by bisection.
 */
export function settleTiedEdges(
  regions: readonly Region[],
  grid: Grid,
  { classes, isTied }: Votes,
  classify: (nodes: Nodes) => Int32Array,
): void {
  const corners: Corner[] = [];
  for (const { classIndex, outline } of regions) {
    for (const ring of outline) {
      for (let at = 0; at < ring.length; at += 2) {
        const edge = grid.edgeAt(ring[at], ring[at + 1]);
        if (!edge?.some(isTied)) continue;
        const [inside, outside] = classes[edge[0]] === classIndex ? edge : [edge[1], edge[0]];
        const step = [grid.x(outside) - grid.x(inside), grid.y(outside) - grid.y(inside)];
        const place = ring.subarray(at, at + 2);
        place.set([grid.x(inside) + step[0] / 2, grid.y(inside) + step[1] / 2]);
        corners.push({ classIndex, place, step });
      }
    }
  }
  const nodes: Nodes = {
    nodeCount: corners.length,
    x: (i) => corners[i].place[0],
    y: (i) => corners[i].place[1],
  };
  for (let halving = 0; halving < HALVINGS; halving++) {
    const found = classify(nodes);
    corners.forEach(({ classIndex, place, step }, i) => {
      const share = (found[i] === classIndex ? 1 : -1) / 2 ** (halving + 2);
      place[0] += share * step[0];
      place[1] += share * step[1];
    });
  }
}

interface Corner {
  readonly classIndex: number;
  /** Its x and y, as a view of its ring. */
  readonly place: Float64Array;
  /** From the node inside the region to the one outside. */
  readonly step: readonly number[];
}
