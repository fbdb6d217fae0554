import type { Layout, Plot } from '../../../src/protocol/panel-state';
import { evenlySpread } from '../../../src/protocol/shared';
import type { Palette } from '../charts/palette';
import { classGlyph, type Context, crossGlyph, type Glyph, ringGlyph } from '../charts/pen';
import { paintDensity, type Sprite, spriteOf, stamp } from './pixels';
import type { Places } from './points';

/** With more points than this in view, markers would hide each other: they are drawn as density. */
export const MARKER_LIMIT = 8000;
/** Over a density, about this many errors and support vectors are still marked. */
const SAMPLED_MARKS = 120;
/** Markers shrink as they crowd. Below this radius their rings and crosses are lighter. */
const SMALL = 2.3;

export const supportGlyph = (palette: Palette, radius: number) =>
  ringGlyph(
    { colour: palette.foreground, width: 1, alpha: radius < SMALL ? 0.3 : radius / 5.5 },
    radius * 1.9,
  );

export const errorGlyph = (palette: Palette, radius: number) =>
  crossGlyph(
    { colour: palette.mismatch, ...(radius < SMALL && { width: 1, alpha: 0.6 }) },
    radius * (radius < SMALL ? 1.2 : 1.6),
  );

export function paintPoints(
  context: Context,
  places: Places,
  { labels, classes }: Layout,
  { predictions, supportVectors }: Plot,
  palette: Palette,
): void {
  const pixelRatio = context.getTransform().a;
  const { width, height } = context.canvas;
  const imageData = context.getImageData(0, 0, width, height);
  const image = { data: imageData.data, width, height };
  const isDense = places.visibleCount > MARKER_LIMIT;
  const roomEach = Math.sqrt((width * height) / places.visibleCount) / pixelRatio;
  const radius = Math.min(4, Math.max(1.6, 0.62 * Math.sqrt(roomEach)));
  const sprite = (glyph: Glyph) => spriteOf(glyph, pixelRatio);
  const solid = classes.map((_, k) => sprite(classGlyph(palette, k, radius)));
  const put = (mark: Sprite, i: number) =>
    stamp(image, mark, Math.round(places.x[i] * pixelRatio), Math.round(places.y[i] * pixelRatio));

  const [rings, errors]: number[][] = [[], []];
  for (let i = 0; i < labels.length; i++) {
    if (Number.isNaN(places.x[i])) continue;
    if (supportVectors[i]) rings.push(i);
    if (labels[i] >= 0 && labels[i] !== predictions[i]) errors.push(i);
  }
  const markAll = (points: number[], glyph: Glyph) => {
    const mark = sprite(glyph);
    const share = isDense ? SAMPLED_MARKS / points.length : 1;
    // Chosen by the point's number, so that the sample does not flicker as C moves.
    for (const i of points) if (evenlySpread(i) < share) put(mark, i);
  };

  if (isDense) {
    const colourOf = (i: number) => solid[labels[i] < 0 ? predictions[i] : labels[i]].colour;
    paintDensity(image, places, pixelRatio, colourOf);
  }
  markAll(rings, supportGlyph(palette, radius));
  // A large marker keeps its shape by lying over its cross; in a crowd the cross would be lost.
  if (radius >= SMALL) markAll(errors, errorGlyph(palette, radius));
  if (!isDense) {
    const hollow: Sprite[] = [];
    for (let i = 0; i < labels.length; i++) {
      if (Number.isNaN(places.x[i])) continue;
      const k = predictions[i];
      if (labels[i] >= 0) put(solid[labels[i]], i);
      else put((hollow[k] ??= sprite(classGlyph(palette, k, radius, true))), i);
    }
  }
  if (radius < SMALL) markAll(errors, errorGlyph(palette, radius));
  context.putImageData(imageData, 0, 0);
}
