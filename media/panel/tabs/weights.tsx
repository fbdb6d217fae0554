import { useMemo } from 'preact/hooks';
import type { ClassPair, Equation } from '../../../src/protocol/panel-state';
import { counted } from '../../../src/protocol/shared';
import { Chart } from '../charts/chart';
import { type ChartSpec, verticalLine } from '../charts/frame';
import { type Palette, usePalette } from '../charts/palette';
import { classGlyph, fill } from '../charts/pen';
import { PairPicker } from '../controls/pair-picker';
import { figure, isolated } from '../format';
import type { Change, Fitted } from '../host';

export function Weights({ state, change }: { state: Fitted; change: Change }) {
  const { plot, layout, fit } = state;
  const palette = usePalette();
  const spec = useMemo(
    () =>
      plot?.equation && layout && weightsSpec(plot.equation, plot.pair, layout.classes, palette),
    [plot, layout, palette],
  );
  if (fit.choices.kernel !== 'linear') {
    return (
      <p class="placeholder">
        A curved boundary has no weight for each column: it is made of{' '}
        {counted(fit.summary.supportVectorCount, 'support vector')}.
        <button class="link" onClick={() => change({ kernel: 'linear' })}>
          Use the linear kernel
        </button>
      </p>
    );
  }
  if (!spec || !plot?.equation || !layout) return <p class="placeholder">Drawing the weights…</p>;
  const { terms, omittedTermCount, biasInFileUnits } = plot.equation;
  const [negative, positive] = plot.pair.map((k) => <bdi>{layout.classes[k]}</bdi>);
  return (
    <>
      <div class="stack" style={{ '--bars': terms.length }}>
        <PairPicker state={state} />
        <Chart
          name="weight-bars"
          spec={spec}
          caption={
            fit.choices.scale
              ? 'A numeric column’s weight is per standard deviation, so the bars compare.'
              : 'Scaling is off: a column of small numbers has a long bar for that reason alone.'
          }
        />
      </div>
      <section class="result">
        <h2>Equation, in the file’s units</h2>
        <div class="equation">
          <span>z =</span>
          <span class="number">{figure(biasInFileUnits, 5)}</span>
          <span />
          {terms.map(({ feature, weightInFileUnits }) => (
            <>
              <span>{weightInFileUnits < 0 ? '−' : '+'}</span>
              <span class="number">{figure(Math.abs(weightInFileUnits), 5)}</span>
              <span>
                × <bdi>{feature}</bdi>
              </span>
            </>
          ))}
        </div>
        <p class="muted small">
          {omittedTermCount > 0 && `And ${counted(omittedTermCount, 'term')} of less weight. `}z ≥ 0
          means “{positive}”; below 0 means “{negative}”.
        </p>
      </section>
    </>
  );
}

function weightsSpec(
  { terms }: Equation,
  pair: ClassPair,
  classes: readonly string[],
  palette: Palette,
): ChartSpec {
  const reach = 1.08 * Math.abs(terms[0]?.weight ?? 0) || 1;
  const names = terms.map(({ feature }) => feature);
  return {
    title: 'Largest weights',
    description: terms.map(({ feature, weight }) => `${feature}: ${figure(weight)}`).join('; '),
    legend: pair.map((k) => ({
      glyph: classGlyph(palette, k),
      text: `towards ${isolated(classes[k])}`,
    })),
    x: { title: 'weight θ', domain: [-reach, reach] },
    y: { title: '', domain: [terms.length - 0.4, -0.6], names },
    leftMargin: Math.min(200, 16 + 6.5 * Math.max(...names.map((name) => name.length))),
    paint(context, frame) {
      const { x, y } = frame;
      terms.forEach(({ weight }, i) => {
        fill(context, { colour: palette.ofClass(pair[weight < 0 ? 0 : 1]) }, () =>
          context.rect(x(0), Math.round(y(i)) - 6, x(weight) - x(0), 12),
        );
      });
      verticalLine(context, frame, { colour: palette.foreground, alpha: 0.5 }, 0);
    },
  };
}
