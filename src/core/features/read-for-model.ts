import type { ReadingChoices } from '../choices';
import { accept, type Notice, type Outcome, refuse } from '../outcome';
import { quoted } from '../table/notices';
import { type Expectation, readPlannedTable } from '../table/read-table';
import { type Dialect, missingCount, type Table } from '../table/table';
import { counted } from '../wording';
import { seenInTraining } from './category-encoding';
import { type Encoder, sourceColumns } from './encoder';
import { matchColumns } from './match-columns';
import { matchLabels } from './match-labels';
import type { Label } from './task';
import { undecodableIn } from './undecodable';

/** The part of a model that says what its input looks like. */
export interface ModelInput {
  readonly label: Label;
  readonly dialect: Dialect;
  readonly encoder: Encoder;
}

export interface TableForModel {
  /** The model's columns carry the model's names, so that `encode` finds them. */
  readonly table: Table;
  /** Each row's index into the model's classes; -1 where it has no label, or an unknown one. */
  readonly rowClasses: Int32Array;
  /** The table's own notices too. */
  readonly notices: readonly Notice[];
}

/** Reads another file the way that a model's training file was read. */
export function readForModel(
  text: string,
  model: ModelInput,
  choices: ReadingChoices = {},
  onProgress?: (fraction: number) => void,
): Outcome<TableForModel> {
  const { encoder, label } = model;
  const matched = matchColumns(text, model, choices);
  if (!matched.ok) return matched;
  const { plan, labelIndex } = matched.value;

  const expected = new Map<string, Expectation>();
  // A file with another delimiter was saved elsewhere, and may have another decimal mark too.
  const isSameDialect = plan.sample.syntax.delimiter === model.dialect.delimiter;
  for (const { name, kind, spelling } of encoder.numbers) {
    expected.set(name, {
      kind,
      spelling: isSameDialect ? spelling : { dayFirst: spelling.dayFirst },
    });
  }
  for (const { name } of encoder.texts) expected.set(name, { kind: 'text' });
  for (const { name, folding, levels, pooled } of encoder.categories) {
    expected.set(name, { kind: 'category', known: { folding, levels: [...levels, ...pooled] } });
  }
  const expectations = plan.names.map((name) => expected.get(name));
  if (labelIndex !== undefined && label.threshold !== undefined) {
    const isDate = Number.isNaN(Number(label.classes[0].slice(2)));
    expectations[labelIndex] = { kind: isDate ? 'date' : 'number' };
  } else if (labelIndex !== undefined) {
    expectations[labelIndex] = {
      kind: 'category',
      known: { folding: 'exact', levels: label.classes },
    };
  }
  const read = readPlannedTable(text, plan, expectations, onProgress);
  if (!read.ok) return read;
  const table = read.value;

  const unreadable = unreadableColumn(table, encoder);
  if (unreadable) return refuse(unreadable);
  const { rowClasses, notices } = matchLabels(table, labelIndex, label);
  const all = [
    ...matched.value.notices,
    ...table.notices,
    ...unseenNotices(table, encoder),
    ...notices,
  ];
  return accept({ table, rowClasses, notices: all });
}

/** A column that is mostly words where the model has numbers would predict from means alone. */
function unreadableColumn(table: Table, encoder: Encoder): Notice | undefined {
  const { numeric, coded } = sourceColumns(table);
  for (const { name, index, kind, strayCount, values } of encoder.numbers.map(numeric)) {
    if (strayCount < 3 || strayCount <= values.length - missingCount(table.columns[index]))
      continue;
    const message = `The model needs a ${kind} in ${quoted(name)}, but most of that column holds something else.`;
    return { code: 'wrong-column-kind', message, column: index + 1 };
  }
  for (const encoding of encoder.categories) {
    const wasGarbled = encoding.levels.some((level) => level.includes('\ufffd'));
    const garbled = wasGarbled ? undefined : undecodableIn(table, coded(encoding));
    if (garbled) return garbled;
  }
  return undefined;
}

function unseenNotices(table: Table, encoder: Encoder): Notice[] {
  const { coded } = sourceColumns(table);
  return encoder.categories.flatMap((encoding) => {
    const { name, index, levels, codes } = coded(encoding);
    const isSeen = levels.map(seenInTraining(encoding));
    const rows = codes.filter((code) => code >= 0 && !isSeen[code]);
    if (rows.length === 0) return [];
    const line = table.lines[codes.indexOf(rows[0])];
    const message = `${quoted(name)} has values that training never saw in ${counted(rows.length, 'row')}, such as ${quoted(levels[rows[0]])} on line ${line}. They are predicted all the same.`;
    return [{ code: 'unseen-value', message, line, column: index + 1 }];
  });
}
