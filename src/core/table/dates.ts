import { latinDigits } from './numbers';

/** A date as written, in days since 1970-01-01. An order that gives no real date is NaN. */
export interface WrittenDate {
  readonly dayFirst: number;
  readonly monthFirst: number;
}

const DAY_MS = 86_400_000;
const DAY_SECONDS = 86_400;
const LONGEST_DATE = 60;

const TIME =
  /(?:^|t|,? (?:at )?)(\d\d?)(?::(\d\d)(?::(\d\d(?:[.,]\d+)?))?|(?= ?[ap]))(?: ?([ap])\.?m\.?)?(?: ?(?:z|utc|gmt|[ecmp][sd]t|[cew]es?t|[bijk]st|ae[sd]t))?(?: ?([-+])(\d\d):?(\d\d)?)?$/;
const WEEKDAY = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? /;
const YEAR_FIRST = /^(\d{4})(?:([-/.])(\d\d?)\2(\d\d?)|[-/](\d\d)|年(\d\d?)月(\d\d?)日)$/;
/** With dots, a two-digit year needs a padded day and month, or 1.2.10 would be a date. */
const YEAR_LAST = /^(?=\d\d\.\d\d\.|[^.]*$|.*\d{4}$)(\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d)$/;
const MONTH_AND_YEAR = /^(\d\d?)\/((?:19|20)\d\d)$/;
const DAY_THEN_NAME = /^(\d\d?)(?:st|nd|rd|th|\.)?[-/ ]?(\p{L}{3,})\.?,?[-/ ]?(\d{4}|\d\d)$/u;
const YEAR_THEN_NAME = /^(\d{4})[-/ ](\p{L}{3,})[-/ ](\d\d?)$/u;
/** C, Java and Git put the time before the year. */
const TIME_INSIDE = /^(\p{L}{3} \d\d?) (\d\d:.+) (\d{4})\b/u;
const NAME_THEN_DAY =
  /^(\p{L}{3,})\.?[-/ ](?:(\d\d?)(?:st|nd|rd|th)?,?[-/ ](\d{4}|\d\d)|(\d{4}))$/u;

/** Reads a trimmed cell as a date, a date and time, or a time of day. Only an offset moves it from UTC. */
export function parseDate(cell: string): WrittenDate | undefined {
  if (cell.length > LONGEST_DATE) return undefined;
  const text = latinDigits(cell)
    .toLowerCase()
    .replace(/ +/g, ' ')
    .replace(WEEKDAY, '')
    .replace(TIME_INSIDE, '$1 $3 $2');
  const time = TIME.exec(text);
  const datePart = time ? text.slice(0, time.index) : text;
  const days = time && datePart === '' ? [0] : readDays(datePart);
  const fraction = time ? dayFraction(time) : 0;
  const [dayFirst, monthFirst = dayFirst] = days.map((day) => day + fraction);
  return Number.isNaN(dayFirst) && Number.isNaN(monthFirst) ? undefined : { dayFirst, monthFirst };
}

/** One reading, or two where the day may come before or after the month. */
function readDays(text: string): number[] {
  let parts: (string | undefined)[] | null;
  if ((parts = YEAR_FIRST.exec(text))) {
    const month = Number(parts[3] ?? parts[5] ?? parts[6]);
    return [toDays(parts[1], month, Number(parts[4] ?? parts[7] ?? 1))];
  }
  if ((parts = YEAR_LAST.exec(text))) {
    const [first, second] = [Number(parts[1]), Number(parts[3])];
    return [toDays(parts[4], second, first), toDays(parts[4], first, second)];
  }
  if ((parts = MONTH_AND_YEAR.exec(text))) return [toDays(parts[2], Number(parts[1]), 1)];
  if ((parts = DAY_THEN_NAME.exec(text))) {
    return [toDays(parts[3], monthNamed(parts[2]), Number(parts[1]))];
  }
  if ((parts = YEAR_THEN_NAME.exec(text))) {
    return [toDays(parts[1], monthNamed(parts[2]), Number(parts[3]))];
  }
  if ((parts = NAME_THEN_DAY.exec(text))) {
    return [toDays(parts[3] ?? parts[4], monthNamed(parts[1]), Number(parts[2] ?? 1))];
  }
  return [NaN];
}

function toDays(yearText: string | undefined, month: number, day: number): number {
  let year = Number(yearText);
  if (yearText?.length === 2) year += year < 69 ? 2000 : 1900;
  const date = new Date(Date.UTC(year, month - 1, day));
  const isReal = year >= 1000 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  return isReal ? date.getTime() / DAY_MS : NaN;
}

function dayFraction(time: readonly (string | undefined)[]): number {
  const [, hourText, minutes = '0', seconds = '0', half, zoneSign, zoneHours, zoneMinutes] = time;
  let hours = Number(hourText);
  const second = Number(seconds.replace(',', '.'));
  if (hours > (half ? 12 : 24) || Number(minutes) > 59 || second >= 61) return NaN;
  if (half) hours = (hours % 12) + (half === 'p' ? 12 : 0);
  const zone = Number(zoneHours ?? 0) * 60 + Number(zoneMinutes ?? 0);
  const minute = hours * 60 + Number(minutes) - (zoneSign === '-' ? -zone : zone);
  return (minute * 60 + second) / DAY_SECONDS;
}

let monthNames: string[][] | undefined;

/** From 1 to 12 for a month's name or its first letters, in the common Western languages. */
function monthNamed(word = ''): number {
  monthNames ??= ['en', 'de', 'fr', 'es', 'it', 'pt', 'nl'].map((language) => {
    const format = new Intl.DateTimeFormat(language, { month: 'long', timeZone: 'UTC' });
    return Array.from({ length: 12 }, (_, m) => format.format(Date.UTC(2000, m)).toLowerCase());
  });
  for (const names of monthNames) {
    const month = names.findIndex((name) => name.startsWith(word));
    if (month >= 0) return month + 1;
  }
  return NaN;
}
