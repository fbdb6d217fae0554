import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { mersenne } from 'pure-rand/generator/mersenne';
import { DEFAULT_CHOICES } from '../../../src/core/choices';
import { chooseTask } from '../../../src/core/features/choose-task';
import { fitPairs } from '../../../src/core/model/fit';
import { conclude, prepare } from '../../../src/core/model/train';
import { readTable } from '../../../src/core/table/read-table';

function valueOf(outcome) {
  if (!outcome.ok) throw new Error(outcome.problem.message);
  return outcome.value;
}

/** Encodes a table once, as the worker does, and gives a function that fits it. */
export function fitter(text, shared = {}) {
  const base = { ...DEFAULT_CHOICES, label: 'y', ...shared };
  const table = valueOf(readTable(text, base));
  const set = valueOf(prepare(table, valueOf(chooseTask(table, base)), base));
  return (change = {}) => {
    const choices = { ...base, ...change };
    return conclude(set, choices, fitPairs(set, choices));
  };
}

export const trainOn = (text, choices = {}) => fitter(text, choices)();

/** Generated rows: columns `x1`, `x2`, … around one centre for each class, and a label `y`. */
export function blobs({ rows = 90, columns = 2, classes = 2, seed = 1, spread = 1.5 }) {
  const generator = mersenne(seed);
  const uniform = () => uniformFloat64(generator) - 0.5;
  const centres = Array.from({ length: classes }, () =>
    Array.from({ length: columns }, () => 3 * uniform()),
  );
  const lines = Array.from({ length: rows }, (_, row) => {
    const k = row % classes;
    const values = centres[k].map((at, j) =>
      (100 * j + (j + 1) * (at + spread * uniform())).toFixed(4),
    );
    return [...values, `c${k}`].join();
  });
  const names = Array.from({ length: columns }, (_, j) => `x${j + 1}`);
  return [[...names, 'y'].join(), ...lines].join('\n');
}

/** The even-odd rule, by which the panel fills an outline. */
export function contains(outline, x, y) {
  let inside = false;
  for (const ring of outline) {
    for (let i = 0; i + 3 < ring.length; i += 2) {
      const [x0, y0, x1, y1] = ring.subarray(i, i + 4);
      if (y0 > y !== y1 > y && x < x0 + ((y - y0) * (x1 - x0)) / (y1 - y0)) inside = !inside;
    }
  }
  return inside;
}

export function classesAt({ regions }, x, y) {
  return regions.filter(({ outline }) => contains(outline, x, y)).map((it) => it.classIndex);
}
