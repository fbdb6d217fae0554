import { useMemo } from 'preact/hooks';
import type { Roc } from '../../../src/protocol/panel-state';
import { Chart } from '../charts/chart';
import type { ChartSpec } from '../charts/frame';
import { type Palette, usePalette } from '../charts/palette';
import { DASHED, fill, lineGlyph, polyline } from '../charts/pen';
import { PairPicker } from '../controls/pair-picker';
import { isolated } from '../format';
import type { Fitted } from '../host';

export function RocChart({ state }: { state: Fitted }) {
  const { roc } = state;
  const { classes } = state.table.label;
  const palette = usePalette();
  const spec = useMemo(() => roc && rocSpec(roc, classes, palette), [roc, classes, palette]);
  return (
    <div class="stack">
      {spec && <Chart name="roc" spec={spec} />}
      <PairPicker state={state} />
    </div>
  );
}

function rocSpec(roc: Roc, classes: readonly string[], palette: Palette): ChartSpec {
  const [negative, positive] = roc.classes.map((k) => isolated(classes[k]));
  const curve = { colour: palette.ofClass(roc.classes[1]), width: 2 };
  const chance = { colour: palette.foreground, width: 1, dash: DASHED, alpha: 0.5 };
  const area = (roc.auc < 1 ? Math.min(roc.auc, 0.999) : 1).toFixed(3);
  const domain = [-0.01, 1.01] as const;
  return {
    title: `ROC: ${positive} against ${negative}`,
    description: `On held-out rows, the area under the curve is ${area}, where chance gives 0.5.`,
    legend: [
      { glyph: lineGlyph(curve), text: `held out, AUC ${area}` },
      { glyph: lineGlyph(chance), text: 'chance' },
    ],
    x: { title: 'false positive rate', kind: 'percent', domain },
    y: { title: 'true positive rate', kind: 'percent', domain },
    paint(context, { x, y }) {
      const points = roc.falsePositiveRates.map((rate, i) => [
        x(rate),
        y(roc.truePositiveRates[i]),
      ]);
      const diagonal = [0, 1].map((rate) => [x(rate), y(rate)]);
      fill(context, { ...curve, alpha: 0.1 }, () => {
        for (const [px, py] of [...points, [x(1), y(0)]]) context.lineTo(px, py);
      });
      polyline(context, chance, diagonal);
      polyline(context, curve, points);
    },
  };
}
