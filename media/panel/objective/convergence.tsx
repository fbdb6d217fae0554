import { useMemo } from 'preact/hooks';
import type { Bounds } from '../../../src/protocol/panel-state';
import { counted } from '../../../src/protocol/shared';
import { Chart } from '../charts/chart';
import type { ChartSpec } from '../charts/frame';
import { type Palette, usePalette } from '../charts/palette';
import { DASHED, drawGlyph, fill, lineGlyph, polyline, ringGlyph } from '../charts/pen';
import { figure } from '../format';

export function Convergence({ trace }: { trace: readonly Bounds[] }) {
  const palette = usePalette();
  const spec = useMemo(() => convergenceSpec(trace, palette), [trace, palette]);
  return <Chart name="convergence" spec={spec} />;
}

function convergenceSpec(trace: readonly Bounds[], palette: Palette): ChartSpec {
  const last = trace.at(-1) ?? { objective: 0, lowerBound: 0 };
  // The first values of J can be thousands of times the last, and would flatten the rest.
  const top = Math.min(trace[0]?.objective ?? 0, 2.5 * last.objective);
  const ceiling = 1.15 * Math.max(top, 1.3 * last.objective) || 1;
  const upper = { colour: palette.foreground };
  const lower = { colour: palette.accent, dash: DASHED };
  return {
    title: 'J by iteration',
    description:
      `After ${counted(trace.length, 'iteration')}, J is ${figure(last.objective, 6)} ` +
      `and its lower bound ${figure(last.lowerBound, 6)}.`,
    legend: [
      { glyph: lineGlyph(upper), text: 'J' },
      { glyph: lineGlyph(lower), text: 'lower bound' },
    ],
    x: { title: 'iteration', kind: 'count', domain: [0.9, Math.max(2, trace.length * 1.04)] },
    y: { title: 'J', domain: [0, ceiling] },
    paint(context, { x, y }) {
      const curve = (bound: keyof Bounds) =>
        trace.map((at, i) => [x(i + 1), y(Math.min(Math.max(at[bound], 0), 20 * ceiling))]);
      const [above, below] = [curve('objective'), curve('lowerBound')];
      fill(context, { colour: palette.accent, alpha: 0.12 }, () => {
        for (const [px, py] of [...above, ...below.toReversed()]) context.lineTo(px, py);
      });
      polyline(context, lower, below);
      polyline(context, upper, above);
      drawGlyph(
        context,
        ringGlyph({ ...upper, width: 3 }, 1.5),
        x(trace.length),
        y(last.objective),
      );
    },
  };
}
