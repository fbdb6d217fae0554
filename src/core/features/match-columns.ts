import type { ReadingChoices } from '../choices';
import { accept, type Notice, type Outcome, refuse } from '../outcome';
import { columnNames } from '../table/column-names';
import { foldCase } from '../table/levels';
import { quoted } from '../table/notices';
import { planTable, type TablePlan } from '../table/plan';
import type { Column } from '../table/table';
import { counted } from '../wording';
import type { ModelInput } from './read-for-model';

interface Match {
  /** Its columns are renamed to the model's names. */
  readonly plan: TablePlan;
  readonly labelIndex?: number;
  readonly notices: readonly Notice[];
}

type Source = Pick<Column, 'name' | 'index'>;

/** Finds a model's columns in another file: by name where both have a header, else by position. */
export function matchColumns(
  text: string,
  model: ModelInput,
  choices: ReadingChoices,
): Outcome<Match> {
  const { numbers, categories, texts } = model.encoder;
  const features: Source[] = [...numbers, ...categories, ...texts].sort(
    (a, b) => a.index - b.index,
  );
  const names = new Set([...features, model.label].map(({ name }) => foldCase(name)));
  const attempt = (delimiter: string | undefined): Outcome<Match> => {
    const plan = planTable(text, delimiter, choices.header ?? names);
    if (!plan.ok) return plan;
    const hasNames = plan.value.header !== undefined && model.dialect.headerLine !== undefined;
    return (hasNames ? byName : byPosition)(plan.value, features, model);
  };
  const guessed = attempt(choices.delimiter);
  const isOneColumn = guessed.ok && guessed.value.plan.header?.cells.length === 1;
  if (choices.delimiter !== undefined || (guessed.ok && !isOneColumn)) return guessed;
  // A file of one column has no delimiter to find, and its commas and spaces belong to its cells.
  const unsplit = attempt([model.dialect.delimiter, '\t'].find((d) => !text.includes(d)));
  return unsplit.ok ? unsplit : guessed;
}

function byName(
  plan: TablePlan,
  features: readonly Source[],
  { label }: ModelInput,
): Outcome<Match> {
  const loosely = (name: string) => foldCase(name).replace(/[\s_.]+/g, '');
  const wanted = [...features, label];
  const wantedNames = new Set(wanted.map(({ name }) => name));
  const exact = new Map(plan.names.map((name, j) => [name, j]));
  const spare = new Map(
    [...exact].filter(([name]) => !wantedNames.has(name)).map(([name, j]) => [loosely(name), j]),
  );
  const positions = wanted.map(({ name }) => {
    if (exact.has(name)) return exact.get(name);
    const position = spare.get(loosely(name));
    spare.delete(loosely(name));
    return position;
  });
  const absent = features.filter((_, i) => positions[i] === undefined);
  if (absent.length > 0) {
    const shown = absent.slice(0, 10).map(({ name }) => quoted(name));
    return refuse({
      code: 'missing-column',
      message: `The file lacks ${counted(absent.length, 'column')} that the model needs: ${shown.join(', ')}${absent.length > shown.length ? ', …' : '.'}`,
      line: plan.header?.line,
    });
  }
  return accept({
    plan: renamed(plan, wanted, positions),
    labelIndex: positions.at(-1),
    notices: [],
  });
}

function byPosition(
  plan: TablePlan,
  features: readonly Source[],
  model: ModelInput,
): Outcome<Match> {
  const { label, encoder } = model;
  const wanted = [...features, label];
  const lastWanted = Math.max(label.index, features[features.length - 1].index);
  const width = plan.neededCells;
  let positions: (number | undefined)[];
  if (
    plan.names.length === encoder.columnCount ||
    (width > lastWanted && width <= encoder.columnCount)
  ) {
    positions = wanted.map(({ index }) => index);
  } else if (
    width === encoder.columnCount - 1 ||
    (width === lastWanted && width >= features.length)
  ) {
    positions = [
      ...features.map(({ index }) => (index > label.index ? index - 1 : index)),
      undefined,
    ];
  } else if (width === features.length) {
    positions = [...features.keys(), undefined];
  } else {
    return refuse({
      code: 'missing-column',
      message: `Without names on both sides, columns match by position, but the file has ${counted(width, 'column')} and the model's had ${encoder.columnCount} with the label.`,
      line: plan.firstDataLine,
    });
  }
  const notice = {
    code: 'matched-by-position',
    message:
      "The columns are matched to the model's by position, since only one of the two files has a header.",
  };
  const isOneSided = (plan.header === undefined) !== (model.dialect.headerLine === undefined);
  return accept({
    plan: renamed(plan, wanted, positions),
    labelIndex: positions.at(-1),
    notices: isOneSided ? [notice] : [],
  });
}

/** Any other column keeps its name, unless the model uses that name. */
function renamed(
  plan: TablePlan,
  wanted: readonly Source[],
  positions: readonly (number | undefined)[],
): TablePlan {
  const names = [...wanted.map(({ name }) => name), ...plan.names];
  const result = columnNames(names, names.length).slice(wanted.length);
  positions.forEach((position, i) => {
    if (position !== undefined) result[position] = wanted[i].name;
  });
  return { ...plan, names: result };
}
