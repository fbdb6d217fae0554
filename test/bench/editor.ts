import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as pause } from 'node:timers/promises';
import { Workbench } from '../support/editor/workbench';
import { DataSet } from './data-sets';
import { HostProbe } from './editor-probe';
import { figure, printHeader, printRow } from './report';
import { median } from './timing';

const SHAPES = [
  { rows: 5000, columns: 30 },
  { rows: 10_000, columns: 20 },
  { rows: 20_000, columns: 20 },
  { rows: 58_000, columns: 30 },
  { rows: 500_000, columns: 10 },
];
const REPEATS = { commands: 3, moves: 15, edits: 7 };
/** A table this large takes seconds to come to rest, and waits to be asked after an edit. */
const LARGE = { rows: 100_000, repeats: { commands: 1, moves: 3, edits: 0 } };
const PATIENCE_MS = 60_000;
/** Between actions, as a person would leave. */
const REST_MS = 1000;

/** Times the packaged extension in a real VS Code, from an input event to the frame that shows it. */
export async function timeEditor() {
  const w = await Workbench.launch();
  try {
    const probe = new HostProbe(w.profile);
    printHeader('In the editor: median (and best)', [
      'Table',
      'Command to marks, ms',
      'Slider to chart, ms',
      'Edit to marks, ms',
      'Longest stall, ms',
      'Peak, MB',
      'Closed, MB',
    ]);
    await openTable(w, DataSet.numeric('first', SHAPES[1]));
    const firstMs = await timeCommand(w);
    await w.reset();
    for (const shape of SHAPES) await timeTable(w, probe, shape);
    console.log(
      `\nActivation took ${figure(probe.activationMs)} ms, and the first command ${figure(firstMs)} ms.`,
    );
  } finally {
    await w.close();
  }
}

async function timeTable(w: Workbench, probe: HostProbe, shape) {
  const name = `${figure(shape.rows)} × ${shape.columns}`;
  const set = DataSet.numeric(name, shape);
  const repeats = shape.rows > LARGE.rows ? LARGE.repeats : REPEATS;
  const repeat = async (count, measure) => {
    const times = [];
    while (times.length < count) times.push(await measure(times.length));
    return count > 0 ? `${figure(median(times))} (${figure(Math.min(...times))})` : '';
  };

  await openTable(w, set);
  probe.worst();
  const commands = await repeat(repeats.commands, async (index) => {
    if (index > 0) await w.run('Clear marks');
    await pause(REST_MS);
    return timeCommand(w);
  });
  const moves = await repeat(repeats.moves, (index) =>
    timeMove(w, index % 2 ? 'PageDown' : 'PageUp'),
  );
  await w.run('Focus First Editor Group');
  await w.page.keyboard.press('ArrowDown');
  const edits = await repeat(repeats.edits, () => timeEdit(w));

  const { stallMs, megabytes } = probe.worst();
  await w.reset();
  await pause(5 * REST_MS);
  printRow([name, commands, moves, edits, ...[stallMs, megabytes, probe.megabytes].map(figure)]);
}

async function openTable(w: Workbench, { file }: DataSet) {
  await w.open(path.basename(file), readFileSync(file));
  await w.page.locator('.view-line').first().waitFor();
  await pause(5 * REST_MS);
}

function timeCommand(w: Workbench) {
  return untilMarksChange(w, () => w.run('Train SVM on this file'));
}

async function thenRest(w: Workbench, ms: number) {
  await pause(REST_MS / 2);
  await w.panel().locator('[data-phase=current] .summary [aria-busy=false]').waitFor();
  await pause(REST_MS / 2);
  return ms;
}

/** Flips the label of the first row, which turns its mark's ✗ on or off. */
async function timeEdit(w: Workbench) {
  const { mark } = (await w.marks()).find(({ line }) => line === 2);
  const label = Number(mark[0]) ^ Number(mark.includes('✗'));
  await w.page.keyboard.press('End');
  await w.page.keyboard.press('Shift+ArrowLeft');
  return untilMarksChange(w, () => w.page.keyboard.press(String(1 - label)));
}

// Page scripts are text, because the TypeScript loader adds helpers that a page does not have.

/** From the last key or click to the frame in which the current marks read differently. */
async function untilMarksChange(w: Workbench, act: () => Promise<void>) {
  await w.page.evaluate(`void (window.timed = new Promise((resolve, reject) => {
    setTimeout(reject, ${PATIENCE_MS}, new Error('Nothing was painted.'));
    let started;
    for (const type of ['keydown', 'click']) addEventListener(type, (e) => (started = e.timeStamp), true);
    const read = () => [...document.querySelectorAll('.view-line span[class*="ced-"]')]
      .map((span) => getComputedStyle(span, '::before'))
      .map((style) => (style.fontStyle === 'italic' ? 'stale' : style.content)).sort().join();
    const before = read();
    const check = () => {
      const now = read();
      if (now === before || now.includes('stale')) requestAnimationFrame(check);
      else resolve(performance.now() - started);
    };
    check();
  }))`);
  await act();
  return thenRest(w, await w.page.evaluate('window.timed'));
}

/** From the key that moves the slider to the frame after the next fit's points are drawn. */
async function timeMove(w: Workbench, key: string) {
  const frame = await (await w.panel().locator('html').elementHandle()).ownerFrame();
  await frame.evaluate(`void (window.timed = new Promise((resolve, reject) => {
    setTimeout(reject, ${PATIENCE_MS}, new Error('Nothing was painted.'));
    let started;
    addEventListener('keydown', (e) => (started = e.timeStamp), { once: true, capture: true });
    // The panel draws in the task that brings the plot, so the next frame shows it.
    addEventListener('message', ({ data }) => {
      if (started && data.parts?.plot) requestAnimationFrame(() => resolve(performance.now() - started));
    });
  }))`);
  await w.panel().getByRole('slider').press(key);
  return thenRest(w, await frame.evaluate('window.timed'));
}
