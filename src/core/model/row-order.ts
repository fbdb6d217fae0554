import type { Task } from '../features/task';
import type { Column, Table } from '../table/table';

/** A hash of each row's features. It depends on the values alone, not on the order of the rows. */
export function hashRows(table: Table, task: Task, seed = 0): Uint32Array {
  const hashes = new Uint32Array(table.rowCount).fill(mix(seed, 0x9e3779b9));
  for (const index of task.featureColumns) mixColumn(hashes, table.columns[index]);
  return hashes;
}

function mixColumn(hashes: Uint32Array, column: Column): void {
  if ('codes' in column) {
    const { codes } = column;
    const levels = Int32Array.from(column.levels, hashText);
    for (let row = 0; row < hashes.length; row++) {
      hashes[row] = mix(hashes[row], codes[row] < 0 ? -1 : levels[codes[row]]);
    }
    return;
  }
  const { values } = column;
  const words = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  for (let row = 0; row < hashes.length; row++) {
    // NaN and zero each have several bit patterns.
    hashes[row] = values[row]
      ? mix(mix(hashes[row], words[2 * row]), words[2 * row + 1])
      : mix(hashes[row], values[row] === 0 ? 0 : -1);
  }
}

function hashText(text: string): number {
  let hash = text.length;
  for (let i = 0; i < text.length; i++) hash = mix(hash, text.charCodeAt(i));
  return hash;
}

/** MurmurHash3's finaliser, applied to the running hash and one more word. */
function mix(hash: number, word: number): number {
  let bits = (Math.imul(hash, 5) + 0xe6546b64) ^ word;
  bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return bits ^ (bits >>> 16);
}

/** Sorting by a seeded hash shuffles the rows and also brings identical ones together. */
export function shuffleRows(rows: Int32Array, hashes: Uint32Array): Int32Array {
  const keys = new BigUint64Array(rows.length);
  const words = new Uint32Array(keys.buffer);
  for (let i = 0; i < rows.length; i++) {
    words[2 * i] = rows[i];
    words[2 * i + 1] = hashes[rows[i]];
  }
  keys.sort();
  const shuffled = new Int32Array(rows.length);
  for (let i = 0; i < rows.length; i++) shuffled[i] = words[2 * i];
  return shuffled;
}
