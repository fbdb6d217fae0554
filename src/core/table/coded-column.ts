import type { Survey } from './column-survey';
import { chooseFolding, compareText, levelKey } from './levels';
import { isMissing, wordsThatAreLevels } from './missing';
import { detached } from './notices';
import type { CodedColumn, Folding } from './table';

/** What a model knows of a column: its folding, and its levels, which may include NA. */
export interface KnownLevels {
  readonly folding: Folding;
  readonly levels: readonly string[];
}

/** The survey must have kept every cell's spelling. Its codes are rewritten in place. */
export function codedColumn(
  { cells, values, rowCount }: Survey,
  { name, index, kind }: Pick<CodedColumn, 'name' | 'index' | 'kind'>,
  known?: KnownLevels,
): CodedColumn {
  const counts = new Map<string, number>();
  values.forEach((value, i) => counts.set(value, (counts.get(value) ?? 0) + cells.counts[i]));
  const ordinary = [...counts.keys()].filter((value) => !isMissing(value));
  const reprieved = known ? known.levels.filter(isMissing) : wordsThatAreLevels(ordinary);
  const present = [...ordinary, ...reprieved.filter((value) => counts.has(value))];
  const rowsWith = present.map((value) => counts.get(value) ?? 0);
  const folding = known?.folding ?? chooseFolding(present, rowsWith);

  // A level is spelled the commonest way, so that its name does not depend on the order of rows.
  const codeOfKey = new Map<string, number>();
  const commonest: number[] = [];
  const codeOfValue = new Map<string, number>();
  present.forEach((value, i) => {
    const key = levelKey(value, folding);
    const code = codeOfKey.get(key) ?? commonest.push(i) - 1;
    const rival = commonest[code];
    if ((rowsWith[i] - rowsWith[rival] || compareText(value, present[rival])) > 0)
      commonest[code] = i;
    codeOfKey.set(key, code);
    codeOfValue.set(value, code);
  });

  const recoded = Int32Array.from(values, (value) => codeOfValue.get(value) ?? -1);
  const codes = cells.codes?.subarray(0, rowCount);
  if (codes === undefined) throw new Error(`The spellings of ${name} were not kept`);
  for (let row = 0; row < rowCount; row++) codes[row] = recoded[codes[row] - 1];
  return { name, index, kind, folding, levels: commonest.map((i) => detached(present[i])), codes };
}
