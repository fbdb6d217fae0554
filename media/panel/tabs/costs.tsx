import { max, range, sum } from 'd3-array';
import { useMemo } from 'preact/hooks';
import type { Plot } from '../../../src/protocol/panel-state';
import { counted, formatCount, hingeCost, logisticCost } from '../../../src/protocol/shared';
import { pointOfRow } from '../boundary/points';
import { Chart } from '../charts/chart';
import { type ChartSpec, type Frame, verticalLine } from '../charts/frame';
import { type Palette, usePalette } from '../charts/palette';
import { DASHED, DOTTED, fill, type Glyph, lineGlyph, polyline } from '../charts/pen';
import { PairPicker } from '../controls/pair-picker';
import { figure, isolated } from '../format';
import type { Fitted } from '../host';

export function Costs({ state }: { state: Fitted }) {
  const { layout, plot, fit, cursorRow } = state;
  if (!layout || !plot) return <p class="placeholder">Drawing the costs…</p>;
  const cursor = pointOfRow(layout, cursorRow);
  return (
    <>
      <div class="intro">
        <PairPicker state={state} />
        <p>
          Each row adds a cost to A, by its score z. Logistic regression charges the smooth curve.
          The SVM straightens it, so that a row beyond the margin costs nothing.
        </p>
        <p>
          C weighs these costs against a wide margin:{' '}
          <strong class="lambda">λ = 1/C = {figure(1 / fit.summary.C)}</strong>
        </p>
      </div>
      {([1, 0] as const).map((side) => (
        <CostChart
          side={side}
          name={layout.classes[plot.pair[side]]}
          plot={plot}
          isHinge={fit.choices.loss === 'hinge'}
          cursorScore={
            cursor !== undefined && layout.labels[cursor] === plot.pair[side]
              ? plot.scores[cursor]
              : undefined
          }
        />
      ))}
    </>
  );
}

interface Props {
  /** The y of these rows. */
  side: 0 | 1;
  name: string;
  plot: Plot;
  isHinge: boolean;
  cursorScore: number | undefined;
}

function CostChart(props: Props) {
  const { side, name, plot, isHinge, cursorScore } = props;
  const palette = usePalette();
  const spec = useMemo(() => costSpec(props, palette), [side, name, plot, isHinge, palette]);
  const overlay = ({ x, y }: Frame) => {
    if (cursorScore === undefined) return null;
    const z = Math.min(Math.max(cursorScore, plot.spread.range[0]), plot.spread.range[1]);
    const cost = (isHinge ? hingeCost : logisticCost)(side ? z : -z);
    return <div class="halo cursor" style={{ left: `${x(z)}px`, top: `${y(cost)}px` }} />;
  };
  return <Chart name={side ? 'cost-one' : 'cost-zero'} spec={spec} overlay={overlay} />;
}

function costSpec({ side, name, plot, isHinge }: Props, palette: Palette): ChartSpec {
  const [low, high] = plot.spread.range;
  const counts = plot.spread.counts[side];
  const sign = side ? 1 : -1;
  const cost = side ? 'cost₁(z)' : 'cost₀(z)';
  const used = { colour: palette.foreground, width: 2 };
  const other = { colour: palette.green, width: 2, dash: DOTTED };
  const [hingePen, logisticPen] = isHinge ? [used, other] : [other, used];
  const bars = { colour: palette.ofClass(plot.pair[side]), alpha: 0.55 };
  const barGlyph: Glyph = (context) => fill(context, bars, () => context.rect(-4, -5, 8, 10));
  // An end bar can hold most of the rows. It is cut short and numbered, not left to dwarf the rest.
  const tallest = Math.max(5, 1.3 * (max(counts.slice(1, -1)) ?? 0));
  // Both axes start a little below 0, so that the flat of the hinge clears the frame.
  const upTo = (top: number) => [-0.03 * top, top] as const;
  return {
    title: `${cost}, for rows labelled ${isolated(name)}`,
    description:
      `The cost is 0 ${side ? 'above z = 1' : 'below z = −1'} and rises in a straight line ` +
      `on the other side. Bars spread ${counted(sum(counts), 'row')} along z.`,
    legend: [
      { glyph: lineGlyph(hingePen), text: `SVM: max(0, 1 ${side ? '−' : '+'} z)` },
      { glyph: lineGlyph(logisticPen), text: `logistic: −log${side ? ' σ(z)' : '(1 − σ(z))'}` },
      { glyph: barGlyph, text: 'rows' },
    ],
    x: { title: 'score z', domain: [low, high] },
    y: { title: cost, domain: upTo(high + 1.2) },
    rightY: { title: 'rows', kind: 'count', domain: upTo(tallest * 1.2) },
    paint(context, frame) {
      const { x, y, rightY } = frame;
      const width = (x(high) - x(low)) / counts.length;
      fill(context, bars, () => {
        counts.forEach((rows, bin) => {
          const height = rows && Math.max(2.5, rightY(0) - rightY(Math.min(rows, tallest)));
          context.rect(x(low) + bin * width + 0.5, rightY(0), width - 1, -height);
        });
      });
      for (const [rows, end, align] of [
        [counts[0], low, 'left'],
        [counts[counts.length - 1], high, 'right'],
      ] as const) {
        if (rows <= tallest) continue;
        context.textAlign = align;
        context.fillText(` ${formatCount(rows)} beyond `, x(end), rightY(tallest) - 8);
      }
      verticalLine(context, frame, { colour: palette.foreground, alpha: 0.5 }, 0);
      verticalLine(context, frame, { colour: palette.foreground, alpha: 0.5, dash: DASHED }, sign);
      const curve = (zs: number[], costOf: typeof hingeCost) =>
        zs.map((z) => [x(z), y(costOf(sign * z))]);
      polyline(context, logisticPen, curve(range(low, high + 0.1, 0.1), logisticCost));
      polyline(context, hingePen, curve([low, sign, high], hingeCost));
    },
  };
}
