import { foldCase } from './levels';

const WORD = /[\p{L}\p{M}\p{N}]+/gu;
const UNSPACED_SCRIPT =
  /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
/** Segmenting takes more than linear time in the length of a run. */
const SHORT_RUN = /.{1,500}/gu;

let segmenter: Intl.Segmenter | undefined;

export function hasUnspacedScript(text: string): boolean {
  return UNSPACED_SCRIPT.test(text);
}

/** Runs of letters and digits in lower case. Scripts without spaces are split by dictionary. */
export function wordsOf(text: string): string[] {
  const runs = foldCase(text).match(WORD) ?? [];
  if (!hasUnspacedScript(text)) return runs;
  return runs.flatMap((run) => (hasUnspacedScript(run) ? segment(run) : run));
}

function segment(run: string): string[] {
  const words = (segmenter ??= new Intl.Segmenter('en', { granularity: 'word' }));
  return (run.match(SHORT_RUN) ?? []).flatMap((part) =>
    Array.from(words.segment(part), (piece) => piece.segment),
  );
}

/** The words of a column's name, so that `customerID` and `customer_id` both end in `id`. */
export function nameWords(name: string): string[] {
  return foldCase(name.replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')).match(WORD) ?? [];
}
