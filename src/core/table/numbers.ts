export type DecimalMark = '.' | ',';

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const PLAIN_NUMBER = /^ *[-+]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)? *$/;
const [SPACE, COMMA, MINUS, ZERO] = [32, 44, 45, 48];
export const POINT = 46;

/**
 * Reads digits with an optional sign, decimal mark (a character code) and exponent; else NaN.
 * A whole number below 2⁵³ and a power of ten up to 10²² are both exact, so their quotient is the
 * correctly rounded double. Anything else goes to `Number`.
 */
export function parsePlainNumber(cell: string, mark: number): number {
  const end = cell.length;
  if (end === 0) return NaN;
  let at = 0;
  let lead = cell.charCodeAt(0);
  while (lead === SPACE && ++at < end) lead = cell.charCodeAt(at);
  // A branch on the sign would be mispredicted half the time.
  const negative = Number(lead === MINUS);
  const first = (at += negative);
  let markAt = -1;
  let whole = 0;
  for (; at < end; at++) {
    const code = cell.charCodeAt(at);
    const digit = code - ZERO;
    if (digit >= 0 && digit <= 9) whole = whole * 10 + digit;
    else if (code === mark && markAt < 0) markAt = at;
    else return parseRarerNumber(cell, mark);
  }
  if (end - first === (markAt < 0 ? 0 : 1)) return NaN;
  const decimals = markAt < 0 ? 0 : end - markAt - 1;
  return whole <= Number.MAX_SAFE_INTEGER && decimals < POWERS_OF_TEN.length
    ? (whole - 2 * negative * whole) / POWERS_OF_TEN[decimals]
    : parseRarerNumber(cell, mark);
}

function parseRarerNumber(cell: string, mark: number): number {
  if (mark !== POINT && cell.includes('.')) return NaN;
  const text = mark === COMMA ? cell.replace(',', '.') : cell;
  return PLAIN_NUMBER.test(text) ? finite(Number(text)) : NaN;
}

function finite(value: number): number {
  return Number.isFinite(value) ? value : NaN;
}

/** A number as written: its value under each decimal mark. The two differ only for 1,234 or 1.234. */
export interface WrittenNumber {
  readonly withPoint: number;
  readonly withComma: number;
  /** The decimal mark that this spelling proves. */
  readonly proves?: DecimalMark;
  /** A percent or currency sign, or a unit of measure; otherwise empty. */
  readonly unit: string;
}

const CURRENCY = String.raw`[A-Z]{0,2}\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|INR|CAD|AUD|Rs\.?|kr\.?|zł|Kč|ریال|تومان`;
const MEASURE = '[kmcµ]?[gm]|km/h|mph|m[²2]|m?[lL]|ms|min|sec|lbs?|oz|ft|[KMGT]B|°[CF]?|kWh?';
const AFFIXED = new RegExp(
  String.raw`^([-+]?) ?(${CURRENCY}|%)? ?([-+]?)([\d.,](?:[\d.,' ]*[\d.,])?)([eE][-+]?\d+)? ?(${CURRENCY}|%|${MEASURE})?(-?)$`,
  'u',
);
const LONGEST_NUMBER = 400;

/** Groups of three, or the Indian twos before a last three. */
const grouped = (separator: string) =>
  String.raw`[1-9]\d{0,2}(?:(?:${separator}\d{3})+|(?:${separator}\d\d)+${separator}\d{3})`;
const POINT_FORM = new RegExp(String.raw`^(\d*|${grouped("[,' ]")})(?:\.(\d*))?$`);
const COMMA_FORM = new RegExp(String.raw`^(\d*|${grouped("[.' ]")})(?:,(\d+))?$`);

/** Reads a trimmed cell in any of the spellings that people and spreadsheets use for a number. */
export function parseNumber(cell: string): WrittenNumber | undefined {
  if (cell.length > LONGEST_NUMBER) return undefined;
  // Spreadsheets keep a number as text with a leading apostrophe, or as ="007".
  const text = latinDigits(cell).replace(/^'|^="(.*)"$/, '$1');
  const bracketed = /^(\p{Sc}?) ?\((.+)\)$/u.exec(text);
  const parts = AFFIXED.exec(bracketed ? `-${bracketed[1]}${bracketed[2]}` : text);
  if (!parts) return undefined;
  const [, before, prefix, between, digits, exponent = '', suffix, after] = parts;
  const sign = before + between + after;
  if (sign.length > 1 || (prefix && suffix)) return undefined;
  const read = (form: RegExp) => {
    const [, whole = '', fraction = ''] = form.exec(digits) ?? [];
    return finite(Number(`${sign}${whole.replace(/\D/g, '')}.${fraction}${exponent}`));
  };
  const [withPoint, withComma] = [read(POINT_FORM), read(COMMA_FORM)];
  const unit = prefix ?? suffix ?? '';
  if (Number.isNaN(withPoint) && Number.isNaN(withComma)) return undefined;
  if (Number.isNaN(withComma) || cell.includes('٫')) {
    return { withPoint, withComma: withPoint, proves: '.', unit };
  }
  if (Number.isNaN(withPoint)) return { withPoint: withComma, withComma, proves: ',', unit };
  return { withPoint, withComma, unit };
}

const LATIN_SIGNS: Record<string, string> = {
  '٫': '.',
  '٬': "'",
  '’': "'",
  '،': ',',
  '٪': '%',
  '−': '-',
  '–': '-',
};

/** Writes Arabic, Persian, Devanagari and full-width digits, and their signs, in ASCII. */
export function latinDigits(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .replace(/[！-～]/g, (wide) => wide.normalize('NFKC'))
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[०-९]/g, (digit) => String(digit.charCodeAt(0) - '०'.charCodeAt(0)))
    .replace(/[٫٬’،٪−–]/g, (sign) => LATIN_SIGNS[sign])
    .replace(/\s/g, ' ');
}
