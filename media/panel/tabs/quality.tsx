import { sum } from 'd3-array';
import type { HeldOut } from '../../../src/protocol/panel-state';
import { counted, formatCount, percent } from '../../../src/protocol/shared';
import { Key } from '../charts/chart';
import { usePalette } from '../charts/palette';
import { classGlyph } from '../charts/pen';
import { type Fitted, post } from '../host';
import { Confusion } from './confusion';
import { RocChart } from './roc';

export function Quality({ state }: { state: Fitted }) {
  const { heldOut, status, table, fit } = state;
  if (!heldOut || status.validation === 'none') {
    const why = status.validationProblem?.message ?? 'This fit has no held-out score.';
    return (
      <p class="placeholder">
        {status.validation === 'pending' ? 'Testing on held-out rows…' : why}
      </p>
    );
  }
  const figures = [
    ['Held-out accuracy', heldOut.accuracy],
    ['Baseline', heldOut.baseline],
    ['Balanced accuracy', heldOut.balancedAccuracy],
    ['Training accuracy', fit.summary.trainingAccuracy],
  ] as const;
  return (
    <div class="quality-grid held-out result" aria-busy={status.validation === 'pending'}>
      <div class="intro">
        <dl class="figures">
          {figures.map(([name, share]) => (
            <div>
              <dt>{name}</dt>
              <dd>{percent(share)}</dd>
            </div>
          ))}
        </dl>
        <p class="muted small">
          Held out: each row is predicted by a model that never saw it ({heldOut.folds} folds).{' '}
          {heldOut.notices.map(({ message }) => message).join(' ')}{' '}
          {heldOut.suspectCount > 0 && !state.file.fromDisk && (
            <button class="link" onClick={() => post({ type: 'command', name: 'nextSuspect' })}>
              Go through {counted(heldOut.suspectCount, 'suspect label')}
            </button>
          )}
        </p>
      </div>
      <div class="stack">
        <Confusion classes={table.label.classes} counts={heldOut.confusion} cell={state.cell} />
        <PerClass classes={table.label.classes} heldOut={heldOut} />
      </div>
      <RocChart state={state} />
    </div>
  );
}

function PerClass({ classes, heldOut }: { classes: readonly string[]; heldOut: HeldOut }) {
  const palette = usePalette();
  return (
    <section>
      <h2 id="per-class">By class</h2>
      <table class="list" aria-labelledby="per-class">
        <thead>
          <tr>
            <th>Class</th>
            <th class="number">Rows</th>
            <th class="number" title="Of the rows predicted as this class, how many are">
              Precision
            </th>
            <th class="number" title="Of the rows of this class, how many are found">
              Recall
            </th>
          </tr>
        </thead>
        <tbody>
          {classes.map((name, k) => {
            const precision = heldOut.precision[k];
            return (
              <tr>
                <th scope="row">
                  <Key glyph={classGlyph(palette, k)} /> <bdi>{name}</bdi>
                </th>
                <td class="number">{formatCount(sum(heldOut.confusion[k]))}</td>
                <td class="number">
                  {precision === null ? 'never predicted' : percent(precision)}
                </td>
                <td class="number">{percent(heldOut.recall[k])}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </section>
  );
}
