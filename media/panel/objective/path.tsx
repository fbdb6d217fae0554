import { extent, greatest, group, max, min } from 'd3-array';
import { useEffect, useMemo } from 'preact/hooks';
import type { PathPoint } from '../../../src/protocol/panel-state';
import { percent } from '../../../src/protocol/shared';
import { Chart, overPlot } from '../charts/chart';
import { type ChartSpec, type Frame, verticalLine } from '../charts/frame';
import { type Palette, usePalette } from '../charts/palette';
import { DASHED, DOTTED, drawGlyph, lineGlyph, polyline, ringGlyph } from '../charts/pen';
import { roundedC } from '../controls/c-control';
import { figure } from '../format';
import { type Change, type Fitted, post } from '../host';

/** The path is dozens of fits: past these sizes it waits to be asked for. */
const UNASKED_CELLS = 200_000;
const UNASKED_KERNEL_ROWS = 1000;

/** J, its two terms and the held-out score against C. */
export function Path({ state, change }: { state: Fitted; change: Change }) {
  const { path, status, table, fit } = state;
  const { C, gamma } = fit.summary;
  const palette = usePalette();
  const spec = useMemo(() => pathSpec(path, C, gamma, palette), [path, C, gamma, palette]);

  const isQuick =
    table.rowCount * table.columns.length <= UNASKED_CELLS &&
    (fit.choices.kernel === 'linear' || table.rowCount <= UNASKED_KERNEL_ROWS);
  const canTrace = status.phase === 'current' && status.validation === 'done' && !status.tuning;
  const trace = () => post({ type: 'tracePath' });
  // A move of C interrupts the tracing, so a path that was begun is asked for again.
  const isWanted = isQuick || path.length > 0;
  useEffect(() => {
    if (isWanted && canTrace) trace();
  }, [isWanted, canTrace, fit]);

  const overlay = (frame: Frame) =>
    path.length > 0 ? (
      <div
        class="picker"
        title="Click to set C"
        style={overPlot(frame)}
        onClick={(event) => change({ C: roundedC(frame.x.invert(frame.left + event.offsetX)) })}
      />
    ) : (
      <div class="picker-empty" style={overPlot(frame)}>
        {canTrace && !isQuick && (
          <button class="link" onClick={trace}>
            Fit at every C
          </button>
        )}
      </div>
    );
  return <Chart name="path" spec={spec} overlay={overlay} />;
}

function pathSpec(
  path: readonly PathPoint[],
  C: number,
  gamma: number | undefined,
  palette: Palette,
): ChartSpec {
  const sorted = path.toSorted((a, b) => a.C - b.C);
  const curves = group(sorted, (point) => point.gamma);
  const best = greatest(sorted, (point) => point.heldOutScore);
  const main = curves.get(gamma) ?? curves.get(best?.gamma) ?? [];
  const [lowC, highC] = extent([1e-2, 1e2, C, ...path.map((point) => point.C)]) as [number, number];
  const lowJ = (min(main, (point) => point.objective) ?? 1) / 10 || 1;
  const highJ = (max(main, (point) => point.objective) ?? 50) * 2;
  const worst = Math.min(0.95, min(path, (point) => point.heldOutScore) ?? 0.5);
  // With nothing to plot, the vertical axes have no values to tick.
  const names = path.length === 0 ? [] : undefined;
  const padding = 0.08 * (1 - worst);

  const score = { colour: palette.green, width: 2 };
  const otherScore = { ...score, width: 1, alpha: 0.35 };
  const terms = [
    ['J', { colour: palette.foreground }, (at: PathPoint) => at.objective],
    ['C·A', { colour: palette.accent, dash: DASHED }, (at: PathPoint) => at.objective - at.penalty],
    ['B', { colour: palette.purple, dash: DOTTED }, (at: PathPoint) => at.penalty],
  ] as const;
  return {
    title: 'J and score by C',
    description: best
      ? `The held-out score is highest, ${percent(best.heldOutScore)}, at C = ${figure(best.C)}.`
      : 'Not fitted at other values of C yet.',
    legend: [
      ...terms.map(([text, pen]) => ({ text, glyph: lineGlyph(pen) })),
      { text: 'held out', glyph: lineGlyph(score) },
      ...(curves.size > 1 ? [{ text: 'other γ', glyph: lineGlyph(otherScore) }] : []),
    ],
    x: { title: `C (now ${figure(C)})`, kind: 'log', domain: [lowC / 1.5, highC * 1.5] },
    y: { title: 'J', kind: 'log', domain: [lowJ, highJ], names },
    rightY: { title: 'held out', kind: 'percent', domain: [worst - padding, 1 + padding], names },
    paint(context, frame) {
      const { x, y, rightY } = frame;
      verticalLine(context, frame, { colour: palette.foreground, alpha: 0.55 }, C);
      for (const [, pen, value] of terms) {
        const points = main.map((point) => [x(point.C), y(Math.max(value(point), lowJ / 1e3))]);
        polyline(context, pen, points);
      }
      for (const curve of curves.values()) {
        const points = curve.map((point) => [x(point.C), rightY(point.heldOutScore)]);
        polyline(context, curve === main ? score : otherScore, points);
      }
      if (best) drawGlyph(context, ringGlyph(score, 3), x(best.C), rightY(best.heldOutScore));
    },
  };
}
