import { closeSync, openSync, writeSync } from 'node:fs';
import { dot, randomNumbers } from '../support/problems';

const sequence = (length, make) => Array.from({ length }, (_, index) => make(index));

/**
 * Correlated Gaussian columns, X·(I + mixing·G), labelled by z / sd(z) + noise·N(0, 1) > cut for a
 * random linear z. The other options bend that into shapes that trouble solvers.
 */
export function numericTable({
  rows,
  columns = 20,
  mixing = 0.3,
  noise = 0.5,
  cut = 0.4,
  flipped = 0,
  distinct = rows,
  heavyTails = false,
  sharedFactor = 0,
  levels = [],
  classes = 2,
}) {
  const { uniform, normal } = randomNumbers(rows + columns);
  const mixer = sequence(mixing ? columns : 0, () => sequence(columns, () => mixing * normal()));
  const drawRow = () => {
    const shared = sharedFactor * normal();
    const spread = heavyTails ? 1 / Math.hypot(normal(), normal()) : 1;
    const x = sequence(columns, () => spread * normal() + shared);
    return mixing ? x.map((value, j) => value + dot(mixer[j], x)) : x;
  };
  const lines = sequence(classes, () => sequence(columns, normal));
  const sample = sequence(200, () => dot(lines[0], drawRow()));
  const deviation = Math.sqrt(dot(sample, sample) / sample.length);
  const effects = levels.map((count) => sequence(count, () => 0.5 * normal()));
  const pool = distinct < rows ? sequence(distinct, drawRow) : [];
  return {
    rows,
    header: [
      ...sequence(columns, (j) => `x${j + 1}`),
      ...levels.map((_, j) => `group${j + 1}`),
      'label',
    ],
    nextRow() {
      const x = pool[Math.floor(uniform() * pool.length)] ?? drawRow();
      const picked = levels.map((count) => Math.floor(count * uniform() ** 2));
      const shift = picked.reduce((sum, level, j) => sum + effects[j][level], 0);
      const scores = lines.map((line) => dot(line, x) / deviation + shift + noise * normal());
      const label =
        classes > 2
          ? `class${scores.indexOf(Math.max(...scores))}`
          : Number(scores[0] > cut !== uniform() < flipped);
      return [...x.map((value) => value.toFixed(4)), ...picked.map((level) => `g${level}`), label];
    },
  };
}

/** Messages of words with Zipf-like frequencies; one class favours every seventh word. */
export function textTable({ rows }) {
  const { uniform } = randomNumbers(rows);
  const spell = (rank) => [...String(rank + 100)].map((digit) => 'aeioustrnl'[digit]).join('');
  return {
    rows,
    header: ['message', 'label'],
    nextRow() {
      const label = Number(uniform() < 0.3);
      const words = sequence(5 + Math.floor(30 * uniform()), () => {
        const rank = Math.floor(20_000 ** uniform());
        return spell(label && uniform() < 0.3 ? rank - (rank % 7) : rank);
      });
      return [words.join(' '), label];
    },
  };
}

export function writeTable(file, { rows, header, nextRow }) {
  const handle = openSync(file, 'w');
  writeSync(handle, `${header.join()}\n`);
  for (let done = 0; done < rows; done += 1000) {
    writeSync(
      handle,
      sequence(Math.min(1000, rows - done), () => `${nextRow().join()}\n`).join(''),
    );
  }
  closeSync(handle);
}
