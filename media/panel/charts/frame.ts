import { type AxisSpec, type Scale, scaleOf, ticksOf } from './axes';
import type { Palette } from './palette';
import { type Context, type Glyph, type Pen, polyline } from './pen';

export interface LegendEntry {
  readonly glyph: Glyph;
  readonly text: string;
}

/** A chart as data, so that the page and a saved image are painted from the same thing. */
export interface ChartSpec {
  readonly title: string;
  /** What the chart shows, for someone who cannot see it. */
  readonly description: string;
  readonly legend: readonly LegendEntry[];
  readonly x: AxisSpec;
  readonly y: AxisSpec;
  readonly rightY?: AxisSpec;
  /** Room for the y axis's ticks and title. It is fixed, so that the plot keeps still. */
  readonly leftMargin?: number;
  readonly paint: (context: Context, frame: Frame) => void;
}

/** The plotting area in CSS pixels, and the scales onto it. */
export interface Frame {
  readonly width: number;
  readonly height: number;
  readonly left: number;
  readonly right: number;
  readonly top: number;
  readonly bottom: number;
  readonly x: Scale;
  readonly y: Scale;
  readonly rightY: Scale;
}

const Y_MARGIN = 50;
const TITLE_ROOM = 15;

export function frameOf(spec: ChartSpec, width: number, height: number): Frame {
  const left = Math.min(spec.leftMargin ?? Y_MARGIN, Math.round(width * 0.45));
  const right = width - (spec.rightY ? Y_MARGIN : 1);
  const [top, bottom] = [6, height - 34];
  const vertical = (axis: AxisSpec) => scaleOf(axis, [bottom, top]);
  const scales = {
    x: scaleOf(spec.x, [left, right]),
    y: vertical(spec.y),
    rightY: vertical(spec.rightY ?? spec.y),
  };
  return { width, height, left, right, top, bottom, ...scales };
}

export function verticalLine(context: Context, frame: Frame, pen: Pen, x: number): void {
  const at = Math.floor(frame.x(x)) + 0.5;
  polyline(context, { width: 1, ...pen }, [
    [at, frame.top],
    [at, frame.bottom],
  ]);
}

export function paintChart(context: Context, spec: ChartSpec, frame: Frame, palette: Palette) {
  const { left, right, top, bottom } = frame;
  context.fillStyle = palette.background;
  context.fillRect(0, 0, frame.width + 1, frame.height + 1);
  context.font = `11px ${palette.font}`;
  context.fillStyle = palette.muted;
  context.textBaseline = 'middle';

  const grid = { colour: palette.foreground, width: 1, alpha: palette.highContrast ? 0.2 : 0.07 };
  paintXAxis(context, spec.x, frame, grid);
  paintYAxis(context, spec.y, frame, grid);
  if (spec.rightY) paintYAxis(context, spec.rightY, frame);

  context.save();
  context.strokeStyle = palette.foreground;
  context.globalAlpha = palette.highContrast ? 1 : 0.2;
  context.strokeRect(left - 0.5, top - 0.5, right - left + 1, bottom - top + 1);
  context.globalAlpha = 1;
  context.beginPath();
  context.rect(left, top, right - left, bottom - top);
  context.clip();
  spec.paint(context, frame);
  context.restore();
}

function paintXAxis(context: Context, axis: AxisSpec, frame: Frame, grid: Pen): void {
  const { left, right, bottom, width } = frame;
  context.textAlign = 'center';
  let taken = -Infinity;
  for (const { value, text } of ticksOf(axis, Math.max(3, (right - left) / 70))) {
    verticalLine(context, frame, grid, value);
    const half = context.measureText(text).width / 2;
    const at = Math.min(frame.x(value), width - half);
    if (at - half < taken + 6) continue;
    context.fillText(text, at, bottom + 11);
    taken = at + half;
  }
  context.fillText(shortened(context, axis.title, right - left), (left + right) / 2, bottom + 27);
}

/** The left axis has grid lines; the one without is on the right. */
function paintYAxis(context: Context, axis: AxisSpec, frame: Frame, grid?: Pen): void {
  const { left, right, top, bottom } = frame;
  const room = (grid ? left : Y_MARGIN) - 5 - (axis.title ? TITLE_ROOM : 0);
  context.textAlign = grid ? 'right' : 'left';
  for (const { value, text } of ticksOf(axis, Math.max(2.5, (bottom - top) / 50))) {
    const y = Math.floor((grid ? frame.y : frame.rightY)(value)) + 0.5;
    if (y < top - 1 || y > bottom + 1) continue;
    if (grid && !axis.names) {
      polyline(context, grid, [
        [left, y],
        [right, y],
      ]);
    }
    const label = axis.names ? shortened(context, text, room) : text;
    context.fillText(label, grid ? left - 5 : right + 5, y, room + 2);
  }
  context.save();
  context.translate(grid ? 6 : frame.width - 6, (top + bottom) / 2);
  if (axis.title.length > 1) context.rotate(grid ? -Math.PI / 2 : Math.PI / 2);
  context.textAlign = 'center';
  context.fillText(shortened(context, axis.title, bottom - top + 12), 0, 0);
  context.restore();
}

function shortened(context: Context, text: string, room: number): string {
  if (context.measureText(text).width <= room) return text;
  const kept = Array.from(text).slice(0, 200);
  while (kept.length > 1 && context.measureText(`${kept.join('')}…`).width > room) kept.pop();
  return `${kept.join('')}…`;
}
