import type { PanelCommand } from '../../../src/protocol/panel-messages';
import type { Choices, PanelTable } from '../../../src/protocol/panel-state';
import { counted, formatCount } from '../../../src/protocol/shared';
import { Field, NumberBox, Select } from '../controls/fields';
import { type Change, type Fitted, post } from '../host';
import { Columns, LISTED_COLUMNS, labelChange } from './columns';

const DELIMITERS = new Map([
  [',', 'Comma'],
  [';', 'Semicolon'],
  ['\t', 'Tab'],
  ['|', 'Pipe'],
  [' ', 'Spaces'],
]);
const LISTED_NOTICES = 5;

/** Read another way, the columns have other names, so choices that name them would be refused. */
const FORGET_COLUMNS = {
  label: null,
  positive: null,
  threshold: null,
  include: null,
  exclude: null,
  columnKinds: null,
};

export function Data({ state, change }: { state: Fitted; change: Change }) {
  const { table, file } = state;
  const { choices } = state.wanted;
  const unlabelled = table.rowCount - table.labelledRowCount;
  const command = (name: PanelCommand, title: string) => (
    <button class="secondary" onClick={() => post({ type: 'command', name })}>
      {title}
    </button>
  );
  return (
    <>
      <div class="stack">
        <LabelControls table={table} choices={choices} change={change} />
        <ReadingControls table={table} choices={choices} change={change} />
        <section>
          <h2>Use the model</h2>
          <div class="fields actions">
            {unlabelled > 0 &&
              !file.fromDisk &&
              command('fillBlanks', `Fill ${counted(unlabelled, 'blank label')}`)}
            {command('writePredictions', 'Write predictions…')}
            {command('predictFile', 'Predict another file…')}
            {command('saveModel', 'Save…')}
            {command('exportModel', 'Export…')}
          </div>
        </section>
      </div>
      <Columns columns={table.columns} choices={choices} change={change} />
    </>
  );
}

function LabelControls(props: { table: PanelTable; choices: Choices; change: Change }) {
  const { table, choices, change } = props;
  const { label, columns, rowCount, labelledRowCount } = table;
  const names = new Set([...columns.slice(0, LISTED_COLUMNS).map(({ name }) => name), label.name]);
  return (
    <section>
      <h2>What to predict</h2>
      <div class="fields">
        <Field label="Label">
          <Select
            name="Label"
            value={choices.label && names.has(choices.label) ? choices.label : label.name}
            options={[...names].map((name) => [name, name])}
            onChange={(name) => change(labelChange(name, choices))}
          />
        </Field>
        {label.threshold !== undefined ? (
          <Field label="Class 1 is at least">
            <NumberBox
              name="Threshold"
              value={choices.threshold ?? label.threshold}
              onChange={(threshold) => change({ threshold })}
            />
          </Field>
        ) : (
          label.classes.length === 2 && (
            <Field label="Class 1">
              <Select
                name="Class 1"
                value={label.classes.find((name) => name === choices.positive) ?? label.classes[1]}
                options={label.classes.map((name) => [name, name])}
                onChange={(positive) => change({ positive })}
              />
            </Field>
          )
        )}
      </div>
      <p class="muted small">
        {formatCount(labelledRowCount)} of {counted(rowCount, 'row')} have a label, in{' '}
        {label.classes.length} classes.
      </p>
    </section>
  );
}

/** Without a table, as after a refusal, these are the way to have the file read otherwise. */
export function ReadingControls(props: { table?: PanelTable; choices: Choices; change: Change }) {
  const { table, choices, change } = props;
  const { dialect, notices = [] } = table ?? {};
  const guess = (chosen: unknown, found: string | undefined) =>
    ['', chosen === undefined && found ? `${found} (guessed)` : 'Guess'] as const;
  const delimiters = new Map(DELIMITERS);
  for (const other of [dialect?.delimiter, choices.delimiter]) {
    if (other && !delimiters.has(other)) delimiters.set(other, other);
  }
  const header = dialect && (dialect.headerLine ? `Line ${dialect.headerLine}` : 'None');
  return (
    <section class="reading">
      <h2>How the file is read</h2>
      <div class="fields">
        <Field label="Delimiter">
          <Select
            name="Delimiter"
            value={choices.delimiter ?? ''}
            options={[
              guess(choices.delimiter, dialect && delimiters.get(dialect.delimiter)),
              ...delimiters,
            ]}
            onChange={(delimiter) => change({ ...FORGET_COLUMNS, delimiter: delimiter || null })}
          />
        </Field>
        <Field label="Header">
          <Select
            name="Header"
            value={String(choices.header ?? '')}
            options={[guess(choices.header, header), ['true', 'First row'], ['false', 'None']]}
            onChange={(has) => change({ ...FORGET_COLUMNS, header: has ? has === 'true' : null })}
          />
        </Field>
      </div>
      {notices.slice(0, LISTED_NOTICES).map(({ message }) => (
        <p class="muted small">{message}</p>
      ))}
      {notices.length > LISTED_NOTICES && <p class="muted small">More are in the Problems view.</p>}
    </section>
  );
}
