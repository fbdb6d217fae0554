import type { ColumnKind, ReadingChoices } from '../choices';
import { accept, type Outcome, refuse } from '../outcome';
import { Body } from './body';
import { codedColumn, type KnownLevels } from './coded-column';
import { ColumnCells } from './column-cells';
import { guessKind, type Survey, surveyColumn } from './column-survey';
import { type Evidence, evidenceOf, numericColumn } from './numeric-column';
import { planTable, type TablePlan } from './plan';
import { ColumnMemory } from './shared-arrays';
import type { Column, Table } from './table';

/** What is settled about a column before its cells are read. */
export interface Expectation {
  readonly kind: ColumnKind;
  /** Used where the file's own cells leave it open. */
  readonly spelling?: Evidence;
  readonly known?: KnownLevels;
}

/** Digits that name a place and measure nothing. */
const POSTAL_CODE = /(^|[ _])(zip([ _]?code)?|post(al)?[ _]?code|plz)$/i;

export function readTable(
  text: string,
  choices: ReadingChoices,
  onProgress?: (fraction: number) => void,
): Outcome<Table> {
  const plan = planTable(text, choices.delimiter, choices.header);
  if (!plan.ok) return plan;
  const chosen = new Map(choices.columnKinds?.map(({ name, kind }) => [name, { kind }]));
  const expectations = plan.value.names.map(
    (name): Expectation | undefined =>
      chosen.get(name) ?? (POSTAL_CODE.test(name) ? { kind: 'category' } : undefined),
  );
  return readPlannedTable(text, plan.value, expectations, onProgress);
}

/** `expectations` are parallel to the plan's columns. */
export function readPlannedTable(
  text: string,
  plan: TablePlan,
  expectations: readonly (Expectation | undefined)[],
  onProgress?: (fraction: number) => void,
): Outcome<Table> {
  const spelled = expectations.map((expected, j) =>
    expected ? expected.kind !== 'number' : !plan.profiles.at(j)?.isQuantity,
  );
  const expectsCommas = expectations.some((expected) => expected?.spelling?.decimal === ',');
  let mark = expectsCommas ? undefined : plan.presumedMark;
  // The first rows set how the cells are stored. Where later ones disagree, a second pass follows.
  for (;;) {
    const memory = new ColumnMemory(plan.capacity, plan.names.length);
    const cells = spelled.map((keepSpellings) => new ColumnCells(memory, keepSpellings, mark));
    const body = Body.read(text, plan, cells, onProgress);
    if (!body.ok) return body;
    if (body.value.rowCount === 0) {
      const line = plan.header?.line ?? plan.firstDataLine;
      return refuse({ code: 'no-rows', message: `No data rows follow line ${line}.`, line });
    }

    const surveys = cells.map((column, j) =>
      surveyColumn(column, body.value.rowCount, expectations[j]?.kind),
    );
    const kinds = surveys.map((survey, j) => expectations[j]?.kind ?? guessKind(survey));
    const lost = [...kinds.keys()].filter(
      (j) => kinds[j] !== 'number' && surveys[j].plainCount > 0,
    );
    const commas = (survey: Survey, j: number) =>
      kinds[j] === 'number' && survey.numbers.some((number) => number?.proves === ',');
    const isMarkWrong = mark !== undefined && surveys.some(commas);
    if (lost.length === 0 && !isMarkWrong) {
      const columns = finishColumns(surveys, kinds, expectations, plan, body.value, memory);
      return accept(assemble(plan, body.value, columns));
    }
    for (const j of lost) spelled[j] = true;
    if (isMarkWrong) mark = undefined;
  }
}

function finishColumns(
  surveys: readonly Survey[],
  kinds: readonly ColumnKind[],
  expectations: readonly (Expectation | undefined)[],
  plan: TablePlan,
  { lines, notices }: Body,
  memory: ColumnMemory,
): Column[] {
  const evidence = kinds.map((kind, j): Evidence => {
    return kind === 'number' || kind === 'date' ? evidenceOf(surveys[j], kind) : {};
  });
  // A column that leaves its spelling open follows the others, where they agree.
  const shared = {
    decimal: agreed(evidence.map(({ decimal }) => decimal)),
    dayFirst: agreed(evidence.map(({ dayFirst }) => dayFirst)),
  };
  const isContinental = plan.sample.syntax.delimiter === ';' || shared.decimal === ',';
  return surveys.map((survey, index) => {
    const [name, kind, expected] = [plan.names[index], kinds[index], expectations[index]];
    if (kind === 'category' || kind === 'text') {
      return codedColumn(survey, { name, index, kind }, expected?.known);
    }
    const own = evidence[index];
    const known = {
      decimal: own.decimal ?? shared.decimal ?? expected?.spelling?.decimal,
      dayFirst: own.dayFirst ?? expected?.spelling?.dayFirst,
    };
    const hasPoints = survey.values.some((value) => value.includes('.'));
    const likely = {
      decimal: isContinental && !hasPoints ? ',' : '.',
      dayFirst: shared.dayFirst ?? (isContinental || survey.values.some((v) => /^\d+\./.test(v))),
    } as const;
    return numericColumn(survey, kind, { known, likely }, { name, index, lines, memory, notices });
  });
}

function agreed<T>(opinions: readonly (T | undefined)[]): T | undefined {
  const distinct = [...new Set(opinions)].filter((opinion) => opinion !== undefined);
  return distinct.length === 1 ? distinct[0] : undefined;
}

function assemble(
  { sample, header, proseColumn }: TablePlan,
  body: Body,
  columns: Column[],
): Table {
  const { rowCount } = body;
  return {
    dialect: { ...sample.syntax, ...(header && { headerLine: header.line }) },
    rowCount,
    lines: body.lines.subarray(0, rowCount),
    lastLines: body.lastLines.subarray(0, rowCount),
    cellCounts: body.cellCounts.subarray(0, rowCount),
    raggedRows: body.raggedRows,
    proseColumn,
    header: header && { lastLine: header.lastLine, cellCount: header.cells.length },
    columns,
    notices: body.notices.list(),
  };
}
