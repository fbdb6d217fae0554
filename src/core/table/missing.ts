import { areBooleans } from './levels';

/** Trimmed, lower-case cells that stand for no value, in a column of any kind. */
export const MISSING_WORDS: readonly string[] = [
  ...['', 'na', 'n/a', 'n.a.', '<na>', 'nan', '-nan', 'nat', 'null', '(null)', '\\n'],
  ...['?', '؟', '-', '--', '---', '–', '—', '.', '#n/a', '#na', '#div/0!', '#value!', '#ref!'],
  ...['#name?', '#num!', '#null!', '#spill!', '#calc!', '#error!', '#nv', '#wert!'],
];

const MISSING = new Set(MISSING_WORDS);
/** Among categories these are answers in their own right. */
const NO_NUMBER = /^(none|nil|missing|undefined|#{3,}|\p{Sc}\s*-)$/iu;

export function isMissing(value: string): boolean {
  return value.length <= 7 && MISSING.has(value.toLowerCase());
}

export function isMissingNumber(value: string): boolean {
  return isMissing(value) || NO_NUMBER.test(value);
}

/** Words typed where a number is still to come. They are reported, and never make it a category. */
export function isPlaceholder(value: string): boolean {
  return /^(unknown|unlabell?ed|unsure|tbd|tbc|todo|pending|\?+)$/i.test(value);
}

/** Which missing-value words are real levels beside these others: NA among US and DE, - beside +. */
export function wordsThatAreLevels(others: readonly string[]): string[] {
  const areCodes =
    others.some((value) => value.length === 2) &&
    others.every((value) => /^[A-Z][A-Z&]{1,4}$/.test(value)) &&
    !areBooleans(others);
  return [...(areCodes ? ['NA'] : []), ...(others.includes('+') ? ['-', '--'] : [])];
}
