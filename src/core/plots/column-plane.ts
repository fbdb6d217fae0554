import { maxIndex } from 'd3-array';
import type { Encoder } from '../features/encoder';
import type { NumberEncoding } from '../features/number-encoding';
import { type Design, emptySparseBlock } from '../math/design';
import type { Nodes } from './grid';
import type { Layout } from './plot-data';

const NAMED_HELD_COLUMNS = 2;
const DAY_MS = 86_400_000;

/** The rows that vary in one or two numeric columns and are typical in all the others. */
export class ColumnPlane {
  private readonly numbers: readonly NumberEncoding[];
  private readonly commonestLevels: number[];

  /** @param axes Indexes into the encoder's numbers, which are also the dense features. */
  constructor(
    private readonly design: Design,
    private readonly encoder: Encoder,
    readonly axes: readonly number[],
  ) {
    this.numbers = encoder.numbers;
    this.commonestLevels = design.categories.map(({ levels, levelCount }) => {
      const counts = new Int32Array(levelCount);
      for (const level of levels) if (level >= 0) counts[level]++;
      return maxIndex(counts);
    });
  }

  /** Encodes `count` of the nodes, starting at `first`. */
  encodeNodes(nodes: Nodes, first: number, count: number): Design {
    const { denseCount, categories, sparse } = this.design;
    const scaled = (j: number, value: number) =>
      (value - this.numbers[j].center) / this.numbers[j].scale;
    const means = Float64Array.from(this.numbers, ({ mean }, j) => scaled(j, mean));
    const [across, up] = this.axes;
    const dense = new Float64Array(count * denseCount);
    for (let i = 0; i < count; i++) {
      if (denseCount > this.axes.length) dense.set(means, i * denseCount);
      dense[i * denseCount + across] = scaled(across, nodes.x(first + i));
      if (up !== undefined) dense[i * denseCount + up] = scaled(up, nodes.y(first + i));
    }
    return {
      rowCount: count,
      denseCount,
      dense,
      categories: categories.map(({ levelCount }, c) => ({
        levelCount,
        levels: new Int32Array(count).fill(this.commonestLevels[c]),
      })),
      sparse: { ...emptySparseBlock(count), featureCount: sparse.featureCount },
    };
  }

  /** Where the other columns are held, in words. */
  held(): Pick<Layout, 'held' | 'heldCount'> {
    const { categories, texts } = this.encoder;
    const all = [
      ...this.numbers
        .filter((_, j) => !this.axes.includes(j))
        .map(({ name, kind, mean }) => ({ column: name, value: spelled(kind, mean) })),
      ...categories.map(({ name, levels, pooled }, c) => {
        const slots = [...levels, ...(pooled.length > 0 ? ['a rare value'] : []), 'blank'];
        return { column: name, value: slots[this.commonestLevels[c]] };
      }),
      ...texts.map(({ name }) => ({ column: name, value: 'blank' })),
    ];
    return { held: all.slice(0, NAMED_HELD_COLUMNS), heldCount: all.length };
  }
}

function spelled(kind: NumberEncoding['kind'], value: number): string {
  const date = new Date(value * DAY_MS);
  return kind === 'date' && !Number.isNaN(+date)
    ? date.toISOString().slice(0, 10)
    : String(Number(value.toPrecision(4)));
}
