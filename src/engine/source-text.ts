import { isAscii } from 'node:buffer';
import { readFileSync, statSync } from 'node:fs';
import chardet from 'chardet';
import iconv from 'iconv-lite';
import type { Outcome } from '../core/outcome';
import { accept, refuse } from '../core/outcome';
import { checkFileSize } from '../core/table/limits';
import type { Source } from '../protocol/jobs';
import { fileProblem } from './file-problem';
import type { Job } from './job';
import { expectText } from './readers';

/** The way back to a table's text, which is not kept in memory if it is on disk. */
export interface Origin {
  readonly source: Source;
  readonly encoding: string;
  /** Changes when the file does. */
  readonly stamp?: string;
}

type Parse<Parsed> = (text: string, onProgress: (fraction: number) => void) => Outcome<Parsed>;

const SAMPLE_BYTES = 32_768;

export function readSource<Parsed>(
  source: Source,
  job: Job,
  parse: Parse<Parsed>,
): Outcome<{ parsed: Parsed; origin: Origin }> {
  job.advance('reading');
  const loaded = load(source, expectText);
  if (!loaded.ok) return loaded;
  const parsed = parse(loaded.value.text, (fraction) => job.advance('reading', fraction));
  return parsed.ok ? accept({ parsed: parsed.value, origin: loaded.value.origin }) : parsed;
}

export function textOf({ source, encoding, stamp }: Origin): Outcome<string> {
  const loaded = load({ ...source, encoding });
  if (!loaded.ok) return loaded;
  return loaded.value.origin.stamp === stamp
    ? accept(loaded.value.text)
    : refuse({ code: 'file-changed', message: 'The file has changed on disk since it was read.' });
}

function load(
  source: Source,
  onLength?: (length: number) => void,
): Outcome<{ text: string; origin: Origin }> {
  if (source.encoding !== undefined && !iconv.encodingExists(source.encoding)) {
    const message = `"${String(source.encoding)}" is not a known encoding.`;
    return refuse({ code: 'unknown-encoding', message });
  }
  if (!('path' in source)) onLength?.(('text' in source ? source.text : source.bytes).length);
  if ('text' in source) {
    return accept({ text: source.text, origin: { source, encoding: source.encoding ?? 'utf8' } });
  }
  if ('bytes' in source) return decode(source.bytes, source);
  try {
    const stats = statSync(source.path);
    const tooLarge = checkFileSize(stats.size);
    if (tooLarge) return tooLarge;
    onLength?.(stats.size);
    const bytes = readFileSync(source.path);
    // A pipe can be read only once.
    if (!stats.isFile()) return decode(bytes, { bytes, encoding: source.encoding });
    return decode(bytes, source, `${stats.size} ${stats.mtimeMs}`);
  } catch (error) {
    return fileProblem('read', source.path, error);
  }
}

function decode(bytes: Uint8Array, source: Source, stamp?: string) {
  const tooLarge = checkFileSize(bytes.length);
  if (tooLarge) return tooLarge;
  const sample = source.encoding ? undefined : telltaleBytes(bytes);
  const encoding = source.encoding ?? (sample && chardet.detect(sample)) ?? 'utf8';
  // For UTF-8, iconv-lite needs four times the file's size in memory, and Node only once.
  const text = /^utf-?8$/i.test(encoding)
    ? Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).toString()
    : iconv.decode(bytes, encoding, { stripBOM: false });
  return accept({ text, origin: { source, encoding, stamp } });
}

/** chardet takes seconds for a large file, and ASCII tells it nothing. */
function telltaleBytes(bytes: Uint8Array): Uint8Array | undefined {
  for (let start = 0; start < bytes.length; start += SAMPLE_BYTES / 2) {
    const sample = bytes.subarray(start, start + SAMPLE_BYTES);
    if (!isAscii(sample.subarray(0, SAMPLE_BYTES / 2))) return sample;
  }
  return undefined;
}
