import { type Refusal, refuse } from '../outcome';
import { countOf } from './lines';

const INSPECTED_LENGTH = 4096;

/** Their commas and spaces would split into something that only looks like a table. */
const FORMATS = [
  { name: 'JSON', start: /^\s*(?:\[\s*)?\{\s*"[^"\n]*"\s*:|^\s*\[\s*\[/ },
  { name: 'XML or HTML', start: /^\s*<(?:\?xml|!doctype|html|table)\b/i },
  { name: "LIBSVM's sparse format", start: /^\s*[-+]?\d+(?: +\d+:[-+.\de]+){2,} *[\r\n]/ },
];

/** Refuses what is no delimited text at all. */
export function checkFormat(text: string): Refusal | undefined {
  const head = text.slice(0, INSPECTED_LENGTH);
  const format = FORMATS.find(({ start }) => start.test(head));
  if (format) {
    const message = `The file is in ${format.name}, not a table with a row on each line. Export it as CSV first.`;
    return refuse({ code: 'not-a-table', message, line: 1 });
  }
  const controls = head.length - head.replace(/(?!\s)\p{Cc}/gu, '').length;
  if (controls <= 2 + head.length / 50) return undefined;
  const nulls = countOf('\0', head);
  if (nulls * 3 > head.length && controls - nulls < head.length / 50) {
    return refuse({
      code: 'undecodable',
      message: 'The file is full of null characters, as UTF-16 is when read in another encoding.',
    });
  }
  return refuse({
    code: 'binary-file',
    message: 'The file holds binary data, not a table of text. Save or export it as CSV first.',
  });
}
