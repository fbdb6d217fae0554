import { useState } from 'preact/hooks';
import type { ChoiceChange } from '../../../src/protocol/panel-messages';
import type { Choices, PanelTable } from '../../../src/protocol/panel-state';
import { counted, formatCount } from '../../../src/protocol/shared';
import { Select } from '../controls/fields';
import type { Change } from '../host';

/** The filter reaches the rest. */
export const LISTED_COLUMNS = 200;
const FILTERED_FROM = 15;

const KINDS = [
  ['number', 'Number'],
  ['date', 'Date'],
  ['category', 'Category'],
  ['text', 'Text'],
] as const;
const ROLES = [
  ['feature', 'Feature'],
  ['excluded', 'Left out'],
  ['label', 'Label'],
] as const;

const without = (names: readonly string[] = [], name: string) =>
  names.filter((other) => other !== name);

export function labelChange(label: string, { include, exclude }: Choices): ChoiceChange {
  const lists = { include: without(include, label), exclude: without(exclude, label) };
  return { label, positive: null, threshold: null, ...lists };
}

function roleChange(name: string, role: (typeof ROLES)[number][0], choices: Choices): ChoiceChange {
  if (role === 'label') return labelChange(name, choices);
  const [include, exclude] = [without(choices.include, name), without(choices.exclude, name)];
  (role === 'feature' ? include : exclude).push(name);
  return { include, exclude };
}

interface Props {
  columns: PanelTable['columns'];
  choices: Choices;
  change: Change;
}

/** Each column's type and use, with the reason for any that is left out. */
export function Columns({ columns, choices, change }: Props) {
  const [filter, setFilter] = useState('');
  const wanted = filter.trim().toLowerCase();
  const matching = columns.filter(({ name }) => name.toLowerCase().includes(wanted));
  const used = columns.filter(({ role }) => role === 'feature').length;
  const kinds = choices.columnKinds ?? [];
  return (
    <section>
      <div class="chart-head">
        <h2 id="columns">
          Columns <span class="muted">{counted(used, 'feature')}</span>
        </h2>
        {columns.length > FILTERED_FROM && (
          <input
            type="text"
            aria-label="Filter columns"
            placeholder="Filter"
            value={filter}
            onInput={(event) => setFilter(event.currentTarget.value)}
          />
        )}
      </div>
      <table class="list columns" aria-labelledby="columns">
        <thead>
          <tr>
            <th>Name</th>
            <th>Type</th>
            <th>Use</th>
          </tr>
        </thead>
        <tbody>
          {matching.slice(0, LISTED_COLUMNS).map(({ name, kind, role, reason, missingCount }) => (
            <tr key={name} class={role}>
              <th scope="row">
                <bdi>{name}</bdi>{' '}
                <span class="muted small">
                  {reason ?? (missingCount > 0 && `${formatCount(missingCount)} missing`)}
                </span>
              </th>
              <td>
                <Select
                  name={`Type of ${name}`}
                  value={kinds.find((chosen) => chosen.name === name)?.kind ?? kind}
                  options={KINDS}
                  onChange={(kind) => {
                    const others = kinds.filter((chosen) => chosen.name !== name);
                    change({ columnKinds: [...others, { name, kind }] });
                  }}
                />
              </td>
              <td>
                {role === 'label' ? (
                  <strong>Label</strong>
                ) : (
                  <Select
                    name={`Use of ${name}`}
                    value={choices.exclude?.includes(name) ? 'excluded' : role}
                    options={ROLES}
                    onChange={(role) => change(roleChange(name, role, choices))}
                  />
                )}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {matching.length > LISTED_COLUMNS && (
        <p class="muted small">
          The first {LISTED_COLUMNS} of {formatCount(matching.length)}. Filter to reach the rest.
        </p>
      )}
    </section>
  );
}
