import type { Layout } from '../../../src/protocol/panel-state';
import { Checkbox, Field, Select } from '../controls/fields';
import { PairPicker } from '../controls/pair-picker';
import { type Fitted, post } from '../host';

/** A list of more columns than this is no use to anyone, and slow to build. */
const LISTED_COLUMNS = 1000;
const VIEWS = [
  ['score', 'Score'],
  ['slice', 'Two columns'],
] as const;

/** What the boundary chart is drawn over, where there is a choice. */
export function ViewPicker({ state, layout }: { state: Fitted; layout: Layout }) {
  const { table, view, fit } = state;
  const numeric = table.columns
    .filter(({ role, kind }) => role === 'feature' && (kind === 'number' || kind === 'date'))
    .slice(0, LISTED_COLUMNS)
    .map(({ name }) => name);
  const show = (columns?: readonly [string, string]) =>
    post({ type: 'view', view: { ...view, columns } });
  const [x, y] = [layout.xAxis.title, layout.yAxis.title];
  const options = numeric.map((name) => [name, name] as const);
  return (
    <div class="fields view-picker">
      {layout.kind !== 'plane' && numeric.length >= 2 && (
        <Field label="View">
          <Select
            name="View"
            value={layout.kind}
            options={VIEWS}
            onChange={(kind) => show(kind === 'slice' ? [numeric[0], numeric[1]] : undefined)}
          />
        </Field>
      )}
      {layout.kind === 'slice' && (
        <span class="field">
          <Select
            name="Horizontal column"
            value={x}
            options={options}
            onChange={(name) => show([name, name === y ? x : y])}
          />
          <span>×</span>
          <Select
            name="Vertical column"
            value={y}
            options={options}
            onChange={(name) => show([name === x ? y : x, name])}
          />
        </span>
      )}
      {(layout.kind === 'score' || view.logistic) && <PairPicker state={state} />}
      {fit.choices.loss === 'hinge' && (
        <Checkbox
          label="Compare with logistic regression"
          hint="Lay the boundary of logistic regression, at the same C, beside the SVM’s"
          checked={view.logistic ?? false}
          onChange={(logistic) => post({ type: 'view', view: { ...view, logistic } })}
        />
      )}
    </div>
  );
}
