import type { Folding } from './table';

const YES_WORDS = 'yes y true t 1 ja oui si sí sì sim wahr vrai verdadero да بله نعم 是'.split(' ');
const NO_WORDS = 'no n false f 0 nein nee non não falsch faux falso нет خیر لا 否'.split(' ');
const TRUTHS = new Map([
  ...YES_WORDS.map((word) => [word, true] as const),
  ...NO_WORDS.map((word) => [word, false] as const),
]);

const NOT_ASCII = /[^ -~]/;
const INVISIBLE = /(?!\s)\p{Cc}|[\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]/gu;

/** Drops outer spaces, control characters, and the direction marks of right-to-left text. */
export function trimCell(cell: string): string {
  return (NOT_ASCII.test(cell) ? cell.replace(INVISIBLE, '') : cell).trim();
}

/** Lower case, with one form for letters that keyboards write in two ways. */
export function foldCase(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text.normalize('NFKC').toLowerCase().replaceAll('ي', 'ی').replaceAll('ك', 'ک');
}

/** What a yes or no word means; undefined for any other value. */
export function truthOf(value: string): boolean | undefined {
  return TRUTHS.get(foldCase(withoutFullStop(value)));
}

function withoutFullStop(value: string): string {
  return value.endsWith('.') ? value.replace(/(?<=\p{L})\.$/u, '') : value;
}

/** Trimmed values with the same key are the same level. */
export function levelKey(value: string, folding: Folding): string {
  if (folding === 'exact') return value;
  const truth = folding === 'boolean' ? truthOf(value) : undefined;
  return truth === undefined ? foldCase(withoutFullStop(value)) : String(truth);
}

/** The trimmed cells that mean this level; in lower case unless the folding is exact. */
export function levelSpellings(level: string, folding: Folding): readonly string[] {
  if (folding === 'exact') return [level];
  const truth = folding === 'boolean' ? truthOf(level) : undefined;
  if (truth === undefined) return [...new Set([level.toLowerCase(), levelKey(level, folding)])];
  return truth ? YES_WORDS : NO_WORDS;
}

/** `values` are a column's distinct trimmed cells, missing ones aside. */
export function chooseFolding(values: readonly string[], counts: readonly number[]): Folding {
  if (areBooleans(values)) return 'boolean';
  return caseSeparatesCodes(values, counts) ? 'exact' : 'case';
}

/** Letters alone are booleans only as y/n or t/f: a mix of the four is a set of codes. */
export function areBooleans(values: readonly string[]): boolean {
  if (!values.every((value) => truthOf(value) !== undefined)) return false;
  if (values.some((value) => value.length > 1)) return true;
  const letters = values.join('').replace(/[01]/g, '');
  return /^([yn]+|[tf]+)$/i.test(letters);
}

/** As in a, A, b, B, c, C or AA, Aa, aa. Two values in mixed case, like M, m, F, f, are untidy. */
function caseSeparatesCodes(values: readonly string[], counts: readonly number[]): boolean {
  if (values.some((value) => value.length > 2)) return false;
  const groups = new Map<string, number[]>();
  values.forEach((value, i) => {
    const key = foldCase(value);
    groups.set(key, [...(groups.get(key) ?? []), counts[i]]);
  });
  if (groups.size === 2) return false;
  const clashes = [...groups].filter(([, spellings]) => spellings.length > 1);
  const deliberate = clashes.filter(
    ([key, spellings]) =>
      spellings.length > key.length && Math.min(...spellings) * 4 >= Math.max(...spellings),
  );
  return deliberate.length * 2 > clashes.length;
}

/** Code-unit order, which is the same on every machine. */
export function compareText(a: string, b: string): number {
  return a < b ? -1 : a > b ? 1 : 0;
}
