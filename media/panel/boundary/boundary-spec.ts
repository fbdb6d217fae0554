import type { Layout, Outline, Plot, Viewport } from '../../../src/protocol/panel-state';
import { counted } from '../../../src/protocol/shared';
import type { ChartSpec, Frame, LegendEntry } from '../charts/frame';
import type { Palette } from '../charts/palette';
import {
  classGlyph,
  type Context,
  DASHED,
  DOTTED,
  fill,
  lineGlyph,
  type Pen,
  stroke,
} from '../charts/pen';
import { errorGlyph, paintPoints, supportGlyph } from './paint-points';
import type { Places } from './points';

export interface Scene {
  readonly layout: Layout;
  readonly plot: Plot;
  readonly viewport: Viewport;
  readonly marks: readonly string[];
  /** Logistic regression has neither margins nor support vectors. */
  readonly hasMargins: boolean;
  readonly placesIn: (frame: Frame) => Places;
}

const NAMED_LANES = 12;
const CROWD = 1500;

const pensOf = (palette: Palette) => ({
  boundary: { colour: palette.foreground, width: 2 },
  margin: { colour: palette.foreground, width: 1, dash: DASHED, alpha: 0.75 },
  logistic: { colour: palette.green, width: 2, dash: DOTTED },
});

export function boundarySpec(scene: Scene, palette: Palette): ChartSpec {
  const { layout, plot, viewport } = scene;
  const tally = tallyOf(layout, plot);
  const lanes = layout.classes.length <= NAMED_LANES ? layout.classes : [];
  const names = layout.kind === 'strip' ? lanes : undefined;
  return {
    title: layout.kind === 'slice' ? 'Slice of the boundary' : 'Decision boundary',
    description:
      `${counted(layout.labels.length, 'row')} by ${layout.xAxis.title} and ` +
      `${layout.yAxis.title}, with ${counted(tally.supportVectors, 'support vector')} and ` +
      `${counted(tally.errors, 'training error')}.`,
    legend: legendOf(scene, tally.unlabelled > 0, palette),
    x: { ...layout.xAxis, domain: viewport.x },
    y: { ...layout.yAxis, domain: viewport.y, names },
    leftMargin: names?.some((name) => name.length > 4) ? 84 : undefined,
    paint: (context, frame) => paintScene(context, frame, scene, palette),
  };
}

function tallyOf({ labels }: Layout, { predictions, supportVectors }: Plot) {
  const tally = { errors: 0, unlabelled: 0, supportVectors: 0 };
  for (let i = 0; i < labels.length; i++) {
    tally.supportVectors += supportVectors[i];
    if (labels[i] < 0) tally.unlabelled++;
    else if (labels[i] !== predictions[i]) tally.errors++;
  }
  return tally;
}

function legendOf(scene: Scene, hasUnlabelled: boolean, palette: Palette): LegendEntry[] {
  const { layout, plot, marks, hasMargins } = scene;
  const pens = pensOf(palette);
  const shown = layout.kind === 'score' ? plot.pair : layout.classes.map((_, k) => k);
  const neutral = { ...palette, ofClass: () => palette.foreground };
  const hasLine = plot.regions.length > 1;
  const classEntry = (k: number) => {
    const [name, mark = name] = [layout.classes[k], marks[k]];
    const text = name.startsWith(mark) ? name : `${mark}: ${name}`;
    return { glyph: classGlyph(palette, k), text };
  };
  return [
    ...shown.map(classEntry),
    hasUnlabelled && { glyph: classGlyph(neutral, 0, 3.5, true), text: 'no label' },
    hasMargins && { glyph: supportGlyph(palette, 3.2), text: 'support vector' },
    { glyph: errorGlyph(palette, 3.2), text: 'error' },
    hasLine && { glyph: lineGlyph(pens.boundary), text: 'boundary' },
    hasLine && hasMargins && { glyph: lineGlyph(pens.margin), text: 'margin' },
    plot.logistic && { glyph: lineGlyph(pens.logistic), text: 'logistic regression' },
  ].filter((entry) => !!entry);
}

function paintScene(context: Context, frame: Frame, scene: Scene, palette: Palette): void {
  const { layout, plot, hasMargins } = scene;
  const { x, y } = frame;
  const pens = pensOf(palette);
  const path = (outline: Outline) => () => {
    for (const ring of outline) {
      context.moveTo(x(ring[0]), y(ring[1]));
      for (let i = 2; i < ring.length; i += 2) context.lineTo(x(ring[i]), y(ring[i + 1]));
    }
  };
  // An outline closes outside its own viewport, which would show while a pan awaits the next.
  const withinOutlines = (paint: () => void) => {
    const [[x0, x1], [y0, y1]] = [plot.viewport.x.map(x), plot.viewport.y.map(y)];
    context.save();
    context.beginPath();
    context.rect(x0, y1, x1 - x0, y0 - y1);
    context.clip();
    paint();
    context.restore();
  };

  withinOutlines(() => {
    for (const { classIndex, outline, beyondMargin } of plot.regions) {
      const colour = palette.ofClass(classIndex);
      fill(
        context,
        { colour, alpha: hasMargins && plot.regions.length <= 4 ? 0.05 : 0.1 },
        path(outline),
      );
      if (hasMargins) fill(context, { colour, alpha: 0.045 }, path(beyondMargin));
    }
  });
  paintPoints(context, scene.placesIn(frame), layout, plot, palette);
  withinOutlines(() => {
    // A rim of the background keeps a line visible through a crowd.
    const draw = (pen: Pen, outline: Outline) => {
      if (scene.placesIn(frame).visibleCount > CROWD) {
        const width = (pen.width ?? 1) + 2;
        stroke(context, { colour: palette.background, width, alpha: 0.6 }, path(outline));
      }
      stroke(context, pen, path(outline));
    };
    // Every edge belongs to two regions, so the first region's are all drawn by the others.
    for (const { outline } of plot.regions.slice(1)) {
      draw({ ...pens.boundary, width: plot.regions.length > 4 ? 1 : 2 }, outline);
    }
    for (const { beyondMargin } of hasMargins ? plot.regions : []) {
      draw(pens.margin, beyondMargin);
    }
    if (plot.logistic) draw(pens.logistic, plot.logistic.outline);
  });
}
