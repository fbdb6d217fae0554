import type { CategoryEncoding } from '../features/category-encoding';
import type { NumberEncoding } from '../features/number-encoding';
import { levelSpellings } from '../table/levels';
import { isMissing, MISSING_WORDS } from '../table/missing';
import { double, type Syntax } from './sql-dialects';

const DIGITS = '([0-9]+[.]?[0-9]*|[.][0-9]+)([eE][-+]?[0-9]+)?';
const PLAIN_NUMBER = `^[-+]?${DIGITS}$`;
const GROUPED_NUMBER = '^[^0-9.,]*[1-9][0-9]{0,2}(,[0-9]{2,3})*,[0-9]{3}([.][0-9]*)?[^0-9.,]*$';
const WORDS_ONLY = '^[ -/:-~–—]*$';
/** TRANSLATE turns the first of these into a minus sign, and drops the rest. */
const ORNAMENTS = '()$€£¥₹% ';
/** A space, a tab, the line breaks and a no-break space. */
const SPACES = "CONCAT(' ', CHR(9), CHR(10), CHR(13), CHR(160))";

/** Every column is read through text, so the query takes a typed table or a raw one. */
export function cellText(column: string, syntax: Syntax): string {
  return `TRIM(BOTH ${SPACES} FROM CAST(input.${syntax.name(column)} AS ${syntax.textType}))`;
}

/** The feature of a numeric column, from the text in `cell`. */
export function numberFeature(cell: string, encoding: NumberEncoding, syntax: Syntax): string {
  const { spelling, mean, center, scale } = encoding;
  const cast = (text: string) => `CAST(${text} AS ${syntax.numberType})`;
  const when = (text: string, pattern: string) =>
    `WHEN ${text} ${syntax.matches} ${syntax.text(pattern)} THEN`;
  const without = (signs: string) => cast(`TRANSLATE(${cell}, ${syntax.text(signs)}, '-')`);

  const plain = spelling.decimal === ',' ? `REPLACE(${cell}, ',', '.')` : cell;
  // The last cast fails on a spelling that it does not know, rather than take it for missing.
  const cases = spelling.plain
    ? `${when(plain, PLAIN_NUMBER)} ${cast(plain)}`
    : `${when(cell, WORDS_ONLY)} NULL ${when(cell, GROUPED_NUMBER)} ${without(`${ORNAMENTS},`)} ELSE ${without(ORNAMENTS)}`;
  const value = `COALESCE(CASE ${cases} END, ${double(mean)})`;
  if (center === 0 && scale === 1) return value;
  return `(${value} ${center < 0 ? '+' : '-'} ${double(Math.abs(center))}) / ${double(scale)}`;
}

/** The lines of a CASE that gives the position of a cell's level among its column's features. */
export function levelPosition(cell: string, encoding: CategoryEncoding, syntax: Syntax): string[] {
  const { levels, pooled, folding, hasMissing } = encoding;
  const list = (values: readonly string[]) => values.map(syntax.text).join(', ');
  const lower = lowering(levels, syntax);
  const isLevel = (level: string) => {
    if (folding === 'exact' || isMissing(level)) return `${cell} = ${syntax.text(level)}`;
    // Databases differ on letters such as İ and Σ, so each also lowers the level its own way.
    const own = /[^\0-~]/.test(level) ? `, ${lower(syntax.text(level))}` : '';
    const spellings = levelSpellings(level, folding).flatMap((word) =>
      /\p{L}$/u.test(word) ? [word, `${word}.`] : word,
    );
    return `${lower(cell)} IN (${list([...new Set(spellings)])}${own})`;
  };
  const pool = pooled.length > 0 ? levels.length : -1;
  const missing = hasMissing ? levels.length + Number(pooled.length > 0) : -1;
  const cases = [
    ...levels.map((level, position) => `WHEN ${isLevel(level)} THEN ${position}`),
    ...pooled.filter(isMissing).map((level) => `WHEN ${isLevel(level)} THEN ${pool}`),
  ];
  if (missing !== pool) {
    cases.push(`WHEN COALESCE(LOWER(${cell}), '') IN (${list(MISSING_WORDS)}) THEN ${missing}`);
  }
  return ['CASE', ...[...cases, `ELSE ${pool}`].map((line) => `  ${line}`), 'END'];
}

/** PostgreSQL's C locale lowers only ASCII, so the other letters of these levels are listed. */
function lowering(levels: readonly string[], syntax: Syntax): (text: string) => string {
  const letters = [...new Set(levels.join('').toLowerCase())].filter((letter) => {
    const capital = letter.toUpperCase();
    return letter > '~' && capital !== letter && capital.toLowerCase() === letter;
  });
  if (letters.length === 0) return (text) => `LOWER(${text})`;
  const capitals = letters.map((letter) => letter.toUpperCase());
  const [from, to] = [capitals, letters].map((list) => syntax.text(list.join('')));
  return (text) => `TRANSLATE(LOWER(${text}), ${from}, ${to})`;
}
