import { MAX_CLASSES } from '../table/limits';
import { type Column, isNumeric, missingCount, type Table } from '../table/table';
import { nameWords } from '../table/words';
import { unusableReason } from './unusable-columns';
import { distinctValues, isContinuous } from './label-values';

const words = (list: string) => new Set(list.split(/\s+/));

/** Names that mean "the thing to predict". */
const LABEL_WORDS = words(`label labels target class classes outcome klasse classe clase etiqueta
  etiquette ziel برچسب کلاس هدف метка класс 标签 类别`);
/** Names of things that are often predicted. */
const OUTCOME_WORDS = words(`result status response category type species variety diagnosis
  disease survived survival died death churn churned exited attrition default defaulted fraud spam
  sentiment quality grade rating risk approved accepted admitted passed failed failure success
  purchased bought converted clicked subscribed decision verdict ergebnis resultado نتیجه`);
/** Names of things that are recorded about a row and seldom predicted. */
const ATTRIBUTE_WORDS = words(`sex gender age year month day weekday hour date country region city
  state fold split set batch source notes note comment comments prediction predicted`);

export interface LabelGuess {
  readonly column: Column;
  /** Other likely labels, best first; empty when the guess is sure. */
  readonly rivals: readonly Column[];
}

// A column's score is the sum of its name's, its values' and its position's.
const CALLED_LABEL = 7;
const CALLED_Y = 6;
const SURE_MARGIN = 2;
const MOST_RIVALS = 8;
const FEW_CLASSES = 5;

/** `taken` columns are those that the user has included or excluded as features. */
export function guessLabel(table: Table, taken: ReadonlySet<Column>): LabelGuess | undefined {
  const { columns, rowCount } = table;
  // Identifiers, empty columns and our own predictions do not count as first or last.
  const isContent = (column: Column) =>
    !taken.has(column) &&
    missingCount(column) < rowCount &&
    unusableReason(column, table) === undefined;
  const first = columns.find(isContent);
  const last = columns.findLast(isContent);

  const ranked = columns
    .filter((column) => !taken.has(column))
    .flatMap((column) => {
      const named = nameScore(column.name);
      const restsOnValues = named <= 0 && column !== first && column !== last;
      // Spares counting all the values of every measurement.
      if (restsOnValues && hasManyNumbers(column)) return [];
      const values = valueScore(column, named, table);
      if (values === undefined) return [];
      const position = column === last ? 3 : column !== first ? 0 : values >= 1.5 ? 2 : 1.5;
      if (restsOnValues && values < 0) return [];
      return [{ column, named, values, score: named + values + position }];
    })
    .sort((a, b) => b.score - a.score || b.column.index - a.column.index);
  if (ranked.length === 0 || ranked[0].score < 1) return undefined;

  const [best, ...rest] = ranked;
  const isClear =
    best.named > 0 || (best.column === last && best.values >= 1.5) || rest.length === 0;
  const margin = best.score - (rest.at(0)?.score ?? -Infinity);
  const isSure = isClear && margin >= SURE_MARGIN && !hasTwin(best.column, best.named, columns);
  const rivals = isSure ? [] : rest.slice(0, MOST_RIVALS).map(({ column }) => column);
  return { column: best.column, rivals };
}

function nameScore(name: string): number {
  const parts = nameWords(name);
  const whole = parts.join(' ');
  if (LABEL_WORDS.has(whole)) return CALLED_LABEL + (whole.startsWith('class') ? 0 : 1);
  if (whole === 'y') return CALLED_Y;
  if (parts.some((part) => part === 'predicted' || part === 'prediction')) return -4;
  if (parts.some((part) => part === 'label' || part === 'target')) return 5;
  if (OUTCOME_WORDS.has(whole)) return ['type', 'status', 'category'].includes(whole) ? 2.5 : 3.5;
  if (parts.some((part) => LABEL_WORDS.has(part) || OUTCOME_WORDS.has(part))) return 1;
  if (parts[0] === 'is') return 1;
  return ATTRIBUTE_WORDS.has(whole) ? -2 : 0;
}

/** How much the values look like classes; undefined where they cannot be a label. */
function valueScore(column: Column, named: number, table: Table): number | undefined {
  if (column.kind === 'date') return undefined;
  const numbers = isNumeric(column) ? distinctValues(column) : [];
  const count = isNumeric(column) ? numbers.length : column.levels.length;
  // What is called the label is taken, and refused with the reason if its values will not do.
  const unfit = (name: number) => (named >= name ? -1 : undefined);
  if (count > MAX_CLASSES) return unfit(CALLED_LABEL);
  if (count < 2) return unfit(column === table.columns.at(-1) ? 1 : CALLED_Y);

  const filled = table.rowCount - missingCount(column);
  if (isContinuous(numbers, filled)) return unfit(CALLED_LABEL);
  const areWhole = numbers.every(Number.isInteger);
  if (count > filled * 0.75 && (count > 2 || !areWhole)) return unfit(CALLED_Y);
  if (!areWhole) return count === 2 ? 0 : -1.5;
  if (count === 2) return isNumeric(column) ? 1.5 : 2;
  return (isNumeric(column) ? 0 : 1) - (count > 10 ? 1 : count > FEW_CLASSES ? 0.5 : 0);
}

function hasManyNumbers(column: Column): boolean {
  return isNumeric(column) && distinctValues(column, FEW_CLASSES).length > FEW_CLASSES;
}

/** With no name to go by, the column before the last is as likely if it has the same words. */
function hasTwin(column: Column, named: number, columns: readonly Column[]): boolean {
  if (named > 0 || column.index < 2 || isNumeric(column)) return false;
  const before = columns[column.index - 1];
  return !isNumeric(before) && before.levels.toSorted().join() === column.levels.toSorted().join();
}
