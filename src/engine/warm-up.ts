import { DEFAULT_CHOICES } from '../core/choices';
import { findLeaks } from '../core/evaluation/leaks';
import { evenlySpread } from '../core/math/sampling';
import { Plotter } from '../core/plots/plot';
import type { Job } from './job';
import type { Fitted } from './trainer';
import { Trainer } from './trainer';

const ROWS = 4000;
const COLUMNS = 8;
const RUNS = 6;

/** Trains on a made-up table and keeps nothing: code that has not run yet is five times slower. */
export function warmUp(job: Job): void {
  const text = madeUpTable();
  const trainer = new Trainer();
  const plotter = new Plotter();
  let last: Fitted | undefined;
  for (let run = 0; run < RUNS; run++) {
    const choices = { ...DEFAULT_CHOICES, C: 2 ** run };
    const outcome = trainer.train({ text }, choices, run % 2 ? last : undefined, job);
    if (!outcome.ok) throw new Error(outcome.problem.message);
    last = outcome.value;
    plotter.plot(last.trained, {});
    findLeaks(last.trained.table, last.trained.task);
  }
}

function madeUpTable(): string {
  const header = Array.from({ length: COLUMNS }, (_, column) => `x${column}`);
  const rows = Array.from({ length: ROWS }, (_, row) => {
    const cells = header.map((_, column) => evenlySpread((row * COLUMNS + column) ** 2) - 0.5);
    const label = Number(cells[0] + cells[1] > evenlySpread(row) - 0.5);
    return [...cells.map((cell) => cell.toFixed(4)), label].join();
  });
  return [[...header, 'label'].join(), ...rows].join('\n');
}
