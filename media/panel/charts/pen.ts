import {
  symbolCircle,
  symbolCross,
  symbolDiamond,
  symbolSquare,
  symbolStar,
  symbolTriangle,
  symbolWye,
} from 'd3-shape';
import type { Palette } from './palette';

export type Context = CanvasRenderingContext2D;

export interface Pen {
  readonly colour: string;
  readonly width?: number;
  readonly dash?: number[];
  readonly alpha?: number;
}

/** Draws a small figure around the origin: a point's marker, or a legend's key. */
export type Glyph = (context: Context) => void;

export const DASHED = [5, 4];
export const DOTTED = [2, 3];

// Seven shapes against ten colours give seventy classes a look of their own.
const SHAPES = [
  symbolCircle,
  symbolTriangle,
  symbolSquare,
  symbolDiamond,
  symbolWye,
  symbolStar,
  symbolCross,
];

export function stroke(context: Context, pen: Pen, trace: () => void): void {
  context.save();
  context.strokeStyle = pen.colour;
  context.lineWidth = pen.width ?? 1.5;
  context.globalAlpha = pen.alpha ?? 1;
  context.lineJoin = 'round';
  context.setLineDash(pen.dash ?? []);
  context.beginPath();
  trace();
  context.stroke();
  context.restore();
}

export function fill(context: Context, pen: Pen, trace: () => void): void {
  context.save();
  context.fillStyle = pen.colour;
  context.globalAlpha = pen.alpha ?? 1;
  context.beginPath();
  trace();
  context.fill('evenodd');
  context.restore();
}

export function polyline(context: Context, pen: Pen, points: readonly (readonly number[])[]): void {
  stroke(context, pen, () => points.forEach(([x, y]) => context.lineTo(x, y)));
}

export function lineGlyph(pen: Pen): Glyph {
  return (context) =>
    polyline(context, pen, [
      [-7, 0],
      [7, 0],
    ]);
}

/** A class's marker; hollow for a row that has a prediction but no label. */
export function classGlyph(palette: Palette, index: number, radius = 4, hollow = false): Glyph {
  const pen = { colour: palette.ofClass(index), width: 1.2 };
  const area = (index % SHAPES.length === 0 ? Math.PI : 2.6) * radius ** 2;
  return (context) =>
    (hollow ? stroke : fill)(context, pen, () => SHAPES[index % SHAPES.length].draw(context, area));
}

export function ringGlyph(pen: Pen, radius: number): Glyph {
  return (context) => stroke(context, pen, () => context.arc(0, 0, radius, 0, 2 * Math.PI));
}

export function crossGlyph(pen: Pen, reach: number): Glyph {
  return (context) =>
    stroke(context, pen, () => {
      for (const side of [-reach, reach]) {
        context.moveTo(-reach, side);
        context.lineTo(reach, -side);
      }
    });
}

export function drawGlyph(context: Context, glyph: Glyph, x: number, y: number): void {
  context.save();
  context.translate(x, y);
  glyph(context);
  context.restore();
}

/** Sizes a canvas for a density of pixels and returns a context that draws in CSS pixels. */
export function prepareCanvas(
  canvas: HTMLCanvasElement,
  width: number,
  height: number,
  density = devicePixelRatio,
): Context {
  const [across, down] = [Math.round(width * density), Math.round(height * density)];
  // Setting a size reallocates the pixels even when it is the same.
  if (canvas.width !== across || canvas.height !== down) {
    Object.assign(canvas, { width: across, height: down });
  }
  const context = canvas.getContext('2d', { willReadFrequently: true })!;
  context.reset();
  context.scale(density, density);
  return context;
}
