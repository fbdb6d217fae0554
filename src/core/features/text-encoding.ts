import type { SparseBlock } from '../math/design';
import { compareText } from '../table/levels';
import type { CodedColumn } from '../table/table';
import { wordsOf } from '../table/words';
import { levelCounts } from './category-encoding';

/** One feature for each word: its count times its `idf`, with each cell scaled to length 1. */
export interface TextEncoding extends Pick<CodedColumn, 'name' | 'index'> {
  readonly words: readonly string[];
  /** 1 + ln((1 + rows) / (1 + rows with the word)), parallel to `words`. */
  readonly idf: readonly number[];
}

/** A column keeps this many of its words, those in the most rows. */
export const MAX_WORDS = 100_000;

/** The words of each level of a column, as compressed rows of indexes into `words`. */
interface WordCounts {
  readonly words: readonly string[];
  readonly starts: Int32Array;
  readonly ids: Int32Array;
  readonly counts: Int32Array;
}

/** Splitting text is most of the work, and is the same for every fold. */
const counted = new WeakMap<CodedColumn, WordCounts>();

function countWords(column: CodedColumn): WordCounts {
  const known = counted.get(column);
  if (known) return known;
  const idOfWord = new Map<string, number>();
  const lastEntry: number[] = [];
  const starts = new Int32Array(column.levels.length + 1);
  const ids: number[] = [];
  const counts: number[] = [];
  column.levels.forEach((text, level) => {
    for (const word of wordsOf(text)) {
      let id = idOfWord.get(word);
      if (id === undefined) {
        id = lastEntry.push(-1) - 1;
        idOfWord.set(word, id);
      }
      if (lastEntry[id] >= starts[level]) {
        counts[lastEntry[id]]++;
      } else {
        lastEntry[id] = ids.push(id) - 1;
        counts.push(1);
      }
    }
    starts[level + 1] = ids.length;
  });
  const words = [...idOfWord.keys()];
  const result = { words, starts, ids: new Int32Array(ids), counts: new Int32Array(counts) };
  counted.set(column, result);
  return result;
}

export function fitText(column: CodedColumn, rows: Int32Array): TextEncoding {
  const { words, starts, ids } = countWords(column);
  const rowsWith = new Int32Array(words.length);
  levelCounts(column, rows).forEach((count, level) => {
    for (let k = starts[level]; k < starts[level + 1]; k++) rowsWith[ids[k]] += count;
  });
  const kept = [...words.keys()]
    .filter((id) => rowsWith[id] > 0)
    .sort((a, b) => rowsWith[b] - rowsWith[a] || compareText(words[a], words[b]))
    .slice(0, MAX_WORDS);
  return {
    name: column.name,
    index: column.index,
    words: kept.map((id) => words[id]),
    idf: kept.map((id) => 1 + Math.log((1 + rows.length) / (1 + rowsWith[id]))),
  };
}

export function encodeTexts(
  encodings: readonly TextEncoding[],
  columns: readonly CodedColumn[],
  rowCount: number,
): SparseBlock {
  let featureCount = 0;
  let capacity = 0;
  const sources = encodings.map(({ words, idf }, j) => {
    const cells = countWords(columns[j]);
    const { codes } = columns[j];
    const slots = new Map(words.map((word, slot) => [word, slot]));
    const slotOfId = Int32Array.from(cells.words, (word) => slots.get(word) ?? -1);
    for (const code of codes)
      if (code >= 0) capacity += cells.starts[code + 1] - cells.starts[code];
    featureCount += words.length;
    return { cells, codes, idf, slotOfId, offset: featureCount - words.length };
  });

  const starts = new Int32Array(rowCount + 1);
  const features = new Int32Array(capacity);
  const values = new Float64Array(capacity);
  let size = 0;
  for (let row = 0; row < rowCount && capacity > 0; row++) {
    for (const { cells, codes, idf, slotOfId, offset } of sources) {
      const code = codes[row];
      if (code < 0) continue;
      const first = size;
      let squares = 0;
      for (let k = cells.starts[code]; k < cells.starts[code + 1]; k++) {
        const slot = slotOfId[cells.ids[k]];
        if (slot < 0) continue;
        const weight = cells.counts[k] * idf[slot];
        features[size] = offset + slot;
        values[size++] = weight;
        squares += weight * weight;
      }
      const length = Math.sqrt(squares);
      for (let k = first; k < size; k++) values[k] /= length;
    }
    starts[row + 1] = size;
  }
  return {
    featureCount,
    starts,
    features: features.subarray(0, size),
    values: values.subarray(0, size),
  };
}
