import { accept, type Outcome, refuse } from '../outcome';
import { quoted } from './notices';
import { cellShape, isComment, type Sample, takeSample } from './sample';

/** In order of preference, where two split a file equally well. */
const DELIMITERS = ['\t', ';', '|', ',', ' '];
const HEAD_LENGTH = 2 ** 20;

/** Excel's first line that names the delimiter. */
export const SEPARATOR_LINE = /^\ufeff?"?sep=(.)"?[,;\t]*(?:[\r\n]|$)/i;

/** Samples the file with the delimiter and quote that split it into the most regular table. */
export function sampleWithBestSyntax(text: string, chosen?: string): Outcome<Sample> {
  const head = text.slice(0, HEAD_LENGTH);
  const given = chosen ?? SEPARATOR_LINE.exec(head)?.[1];
  if (given !== undefined && !/^[^\r\n"\ufeff]$/.test(given)) {
    return refuse({
      code: 'bad-delimiter',
      message: `${quoted(given)} cannot be the delimiter: it must be one character, and no quote or line break.`,
    });
  }
  const occurs = (d: string) =>
    d === ',' || head.includes(d) || (d === ' ' && head.includes('\t\t'));
  const delimiters = given ? [given] : DELIMITERS.filter(occurs);
  const samples = delimiters.map((delimiter) => sampleWithBestQuote(text, delimiter));
  // Any prose splits at its spaces, so they must do clearly better.
  const tabbed = samples.find(({ syntax, width }) => syntax.delimiter === '\t' && width > 1);
  const handicap = ({ syntax, agreement }: Sample) => {
    if (syntax.delimiter !== ' ' || !head.includes(' ')) return 1;
    // Runs of spaces take in tabs too, so they must also be no less regular than tabs alone.
    return tabbed && tabbed.agreement > agreement ? 0.5 : 0.9;
  };
  const scores = samples.map((sample) => score(sample) * handicap(sample));
  const best = Math.max(...scores);
  // A file that nothing splits is one column.
  return accept(samples[best > 0 ? scores.indexOf(best) : Math.max(0, delimiters.indexOf(','))]);
}

function sampleWithBestQuote(text: string, delimiter: string): Sample {
  const double = takeSample(text, { delimiter, quote: '"' });
  const opens = double.records.some(({ cells }) => cells.some((cell) => cell.startsWith("'")));
  if (!opens || delimiter === "'") return double;
  const single = takeSample(text, { delimiter, quote: "'" });
  const leftovers = ({ records }: Sample) =>
    records.flatMap(({ cells }) => cells.filter((cell) => /^["']/.test(cell))).length;
  const isBetter =
    !single.problem &&
    single.agreement >= double.agreement &&
    leftovers(single) < leftovers(double) / 2;
  return isBetter ? single : double;
}

const JUDGED_RECORDS = 20;
const JUDGED_CELLS = 30;

/** High where the records agree in width and no cell seems to hold several. */
function score({ syntax, records, width, agreement, problem }: Sample): number {
  const spaced = syntax.delimiter === ' ';
  if (width < 2 || (spaced && agreement < 0.5)) return 0;
  const cells = records
    .filter((record) => record.cells.length === width && !isComment(record.cells))
    .slice(-JUDGED_RECORDS)
    .flatMap((record) => record.cells.slice(0, JUDGED_CELLS));
  const rivals = DELIMITERS.filter((delimiter) => delimiter !== syntax.delimiter);
  const clutter = cells.reduce((sum, cell) => sum + clutterOf(cell, rivals), 0) / cells.length;
  const above = records[records.findIndex((record) => record.cells.length === width) - 1]?.cells;
  const missesHeader =
    above?.length === 1 && !isComment(above) && clutterOf(above[0], rivals) > 0.5;
  return (0.5 + agreement) * (1 - 0.7 * clutter) * (problem ? 0.8 : 1) * (missesHeader ? 0.8 : 1);
}

/** How strongly a cell suggests that one of the rivals is the true delimiter. */
function clutterOf(cell: string, rivals: readonly string[]): number {
  const rival = rivals.find((delimiter) => cell.includes(delimiter));
  if (rival === undefined || (rival !== '\t' && cellShape(cell) === 'quantity')) return 0;
  if (rival === ' ') return /^[-\d.]+ | [-\d.]+$|\S {2}/.test(cell) ? 0.5 : 0;
  if (rival === ',') return /,(?! )/.test(cell) ? 0.8 : 0.3;
  return 1;
}
