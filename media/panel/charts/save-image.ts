import { post } from '../host';
import { type ChartSpec, type Frame, paintChart } from './frame';
import type { Palette } from './palette';
import { type Context, drawGlyph, prepareCanvas } from './pen';

const DENSITY = 2;
const PADDING = 16;
const LINE_HEIGHT = 20;

/** Hands the host a picture of a chart with its title and legend, to save where the user says. */
export function saveImage(name: string, spec: ChartSpec, frame: Frame, palette: Palette): void {
  const { width, height } = frame;
  const chart = prepareCanvas(document.createElement('canvas'), width, height, DENSITY);
  paintChart(chart, spec, frame, palette);
  const places = legendPlaces(chart, spec, width);

  const legendTop = PADDING + LINE_HEIGHT + height + LINE_HEIGHT;
  const size = [width + 2 * PADDING, legendTop + (places.at(-1)?.y ?? 0) + PADDING] as const;
  const image = prepareCanvas(document.createElement('canvas'), ...size, DENSITY);
  image.fillStyle = palette.background;
  image.fillRect(0, 0, ...size);
  image.drawImage(chart.canvas, PADDING, PADDING + LINE_HEIGHT, width, height);
  image.fillStyle = palette.foreground;
  image.textBaseline = 'middle';
  image.font = `600 13px ${palette.font}`;
  image.fillText(spec.title, PADDING, PADDING + 6, width);
  image.font = chart.font;
  spec.legend.forEach(({ glyph, text }, i) => {
    const [x, y] = [PADDING + places[i].x, legendTop + places[i].y];
    drawGlyph(image, glyph, x + 8, y);
    image.fillText(text, x + 20, y);
  });
  post({ type: 'saveImage', name, png: image.canvas.toDataURL().split(',')[1] });
}

function legendPlaces(context: Context, { legend }: ChartSpec, width: number) {
  let [x, y] = [0, 0];
  return legend.map(({ text }) => {
    const length = context.measureText(text).width + 32;
    if (x > 0 && x + length > width) [x, y] = [0, y + LINE_HEIGHT];
    x += length;
    return { x: x - length, y };
  });
}
