import { max, sum } from 'd3-array';
import { formatCount } from '../../../src/protocol/shared';
import { type ChartSpec, frameOf } from '../charts/frame';
import type { Palette } from '../charts/palette';
import { fill } from '../charts/pen';
import { saveImage } from '../charts/save-image';

const LETTER_WIDTH = 7;
const LONGEST_NAME = 20;
/** A canvas of many classes must stay within what a browser will allocate. */
const WIDEST_GRID = 3000;
const ROW_HEIGHT = 28;
const AXIS_HEIGHT = 40;

/** The page shows the matrix as a table, for its buttons. A picture of it has to be painted. */
export function saveConfusionImage(
  classes: readonly string[],
  counts: readonly (readonly number[])[],
  palette: Palette,
): void {
  const size = classes.length;
  const nameWidth = LETTER_WIDTH * Math.min(LONGEST_NAME, max(classes, (name) => name.length) ?? 0);
  const leftMargin = 24 + nameWidth;
  const spec: ChartSpec = {
    title: 'Confusion matrix, on held-out rows',
    description: '',
    legend: [],
    x: { title: 'predicted', domain: [-0.5, size - 0.5], names: classes },
    y: { title: 'labelled', domain: [size - 0.5, -0.5], names: classes },
    leftMargin,
    paint(context, { x, y }) {
      const [width, height] = [x(1) - x(0), y(1) - y(0)];
      context.textAlign = 'center';
      counts.forEach((row, label) => {
        const total = sum(row);
        row.forEach((rows, prediction) => {
          const cell = () => context.rect(x(prediction - 0.5), y(label - 0.5), width, height);
          const colour = label === prediction ? palette.green : palette.mismatch;
          // The axis's grid line would run through the count.
          fill(context, { colour: palette.background }, cell);
          if (rows > 0)
            fill(context, { colour, alpha: 0.06 + 0.3 * Math.sqrt(rows / total) }, cell);
          context.fillStyle = rows > 0 ? palette.foreground : palette.muted;
          context.fillText(formatCount(rows), x(prediction), y(label), width - 2);
        });
      });
    },
  };
  const gridWidth = Math.min(WIDEST_GRID, Math.max(240, size * Math.max(44, nameWidth + 8)));
  const gridHeight = Math.min(WIDEST_GRID, Math.max(140, size * ROW_HEIGHT));
  const frame = frameOf(spec, leftMargin + gridWidth, gridHeight + AXIS_HEIGHT);
  saveImage('confusion', spec, frame, palette);
}
