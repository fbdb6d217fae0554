import type { ClassPair } from '../../../src/protocol/panel-state';
import { type Fitted, post } from '../host';
import { Select } from './fields';

/** Which two of many classes the charts compare. With two classes there is nothing to pick. */
export function PairPicker({ state: { table, view, plot } }: { state: Fitted }) {
  const { classes } = table.label;
  if (classes.length === 2 || !plot) return null;
  const side = (name: string, own: number, other: number) => (
    <Select
      name={name}
      value={own}
      options={classes.map((text, k) => [k, text] as const).filter(([k]) => k !== other)}
      onChange={(k) => {
        const pair: ClassPair = [Math.min(k, other), Math.max(k, other)];
        post({ type: 'view', view: { ...view, pair } });
      }}
    />
  );
  const [first, second] = plot.pair;
  return (
    <span class="field">
      {side('First class', first, second)}
      <span>vs</span>
      {side('Second class', second, first)}
    </span>
  );
}
