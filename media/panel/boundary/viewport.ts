import type { Range, Viewport } from '../../../src/protocol/panel-state';

export const ZOOM_STEP = 1.6;

/** Magnifies about a place given as shares of the width and height, from the lower left. */
export function zoomed(view: Viewport, factor: number, about = [0.5, 0.5]): Viewport {
  const scaled = ([low, high]: Range, share: number): Range => {
    const span = (high - low) / factor;
    const start = low + (high - low - span) * share;
    return [start, start + span];
  };
  const next = { x: scaled(view.x, about[0]), y: scaled(view.y, about[1]) };
  const isDrawable = ([low, high]: Range) =>
    Number.isFinite(high - low) && high - low > 1e-12 * Math.abs(high);
  return isDrawable(next.x) && isDrawable(next.y) ? next : view;
}

/** Moves by shares of the width and height, to the right and up. */
export function panned(view: Viewport, right: number, up: number): Viewport {
  const moved = ([low, high]: Range, share: number): Range => [
    low + (high - low) * share,
    high + (high - low) * share,
  ];
  return { x: moved(view.x, right), y: moved(view.y, up) };
}
