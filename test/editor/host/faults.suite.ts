import assert from 'node:assert/strict';
import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import * as vscode from 'vscode';
import { clouds, LINE, noise, SLOW_FIT } from '../tables';
import {
  edit,
  eventually,
  file,
  hover,
  hoverBecomes,
  panelTab,
  read,
  run,
  statusBecomes,
  tabOf,
  trained,
} from './editor';
import { errors, seen, status } from './observe';

const { window, workspace } = vscode;
const NOISE = noise(20_000);
const CURRENT = /^Predicted label/;

/** A file with a linear model on show, and a fit under way that would take minutes. */
async function inLongFit() {
  const uri = await trained(NOISE, { folds: 0 });
  const finished = run('train', uri, SLOW_FIT);
  await statusBecomes(/fitting/);
  await eventually(() => assert.equal(seen.progressCount, 1));
  return { uri, finished };
}

/**
 * Acts on a worker's first report of a stage. The status bar would not do: it never names a stage
 * that a fast machine ends quickly.
 */
async function atStage(stage, act) {
  await once(seen.stages, stage);
  await act();
}

const nothingRuns = () => eventually(() => assert.equal(seen.progressCount, 0));
const onlySpareWorkerLeft = () => eventually(() => assert.ok(seen.workers.size <= 1));

describe('cancelling', () => {
  it('stops the reading, and the next run works', async () => {
    const uri = await file('table.csv', noise(200_000));
    await Promise.all([
      atStage('reading', () => run('cancel', uri)),
      run('train', uri, { folds: 0 }),
    ]);
    assert.match(status(), /cancelled/);
    assert.equal(await hover(uri, 2), '');
    await run('train', uri);
    assert.match(await hover(uri, 2), CURRENT);
  });

  it('stops a fit, and the earlier result no longer looks current', async () => {
    const { uri, finished } = await inLongFit();
    await run('cancel');
    await finished;
    assert.match(status(), /cancelled/);
    assert.match(await hover(uri, 2), /^Out of date/);
    await nothingRuns();
    await run('train', uri, { kernel: 'linear', C: 1 });
    assert.match(await hover(uri, 2), CURRENT);
    assert.deepEqual(seen.messages, []);
  });

  it('stops the validation, and keeps the marks', async () => {
    const uri = await trained(NOISE, { folds: 100 });
    await run('cancel');
    // This command waits for the validation to end.
    await run('nextSuspect');
    assert.match(status(), /training accuracy/);
    assert.match(await hover(uri, 2), CURRENT);
  });

  it('stops a search, and keeps the model', async () => {
    const uri = await trained(noise(3000), { kernel: 'rbf' });
    const before = await hover(uri, 2);
    await Promise.all([atStage('tuning', () => run('cancel')), run('findBestC')]);
    await statusBecomes(/held out|training accuracy/);
    assert.equal(await hover(uri, 2), before);
    assert.deepEqual(seen.messages, []);
  });

  it('stops the writing, and leaves the old file', async () => {
    const uri = await trained(noise(200_000), { folds: 0 });
    const output = await file('out.csv', 'old');
    const button = new vscode.CancellationTokenSource();
    button.cancel();
    seen.cancelButton = button.token;
    await run('writePredictions', uri, output).then(() => (seen.cancelButton = undefined));
    assert.equal(await read(output), 'old');
    assert.equal((await workspace.fs.readDirectory(vscode.Uri.joinPath(output, '..'))).length, 1);
    assert.deepEqual(seen.messages, []);
  });
});

describe('during a fit', () => {
  it('an edit drops it for one on the new text', async () => {
    const { uri, finished } = await inLongFit();
    await edit(uri, [1, 0], [20_002, 0], clouds(20));
    await finished;
    assert.match(await hover(uri, 3), /^Predicted label: yes \(1\), as labelled/);
  });

  it('closing the file ends it and its worker', async () => {
    const { uri, finished } = await inLongFit();
    await window.tabGroups.close(tabOf(uri));
    await finished;
    await onlySpareWorkerLeft();
    assert.deepEqual(seen.messages, []);
  });

  it('a rename carries it to the new name', async () => {
    const { uri, finished } = await inLongFit();
    const renamed = vscode.Uri.joinPath(uri, '..', 'renamed.csv');
    const rename = new vscode.WorkspaceEdit();
    rename.renameFile(uri, renamed);
    await workspace.applyEdit(rename);
    await finished;
    await eventually(() => assert.match(seen.statusItem.tooltip, /^renamed\.csv/));
    await statusBecomes(/fitting/);
    await run('train', renamed, { kernel: 'linear', C: 1 });
    assert.match(await hover(renamed, 2), CURRENT);
  });

  it('closing the panel does not stop it, and the panel comes back', async () => {
    const { uri } = await inLongFit();
    await window.tabGroups.close(await eventually(() => panelTab() ?? assert.fail('no panel')));
    assert.match(status(), /fitting/);
    await edit(uri, [1, 0], [20_002, 0], clouds(20));
    await hoverBecomes(uri, 2, CURRENT);
    await run('showPanel');
    await eventually(() => assert.ok(panelTab()));
  });

  it('a worker that dies gives one message, and the next run works', async () => {
    const { uri, finished } = await inLongFit();
    await Promise.all([...seen.workers].map((worker) => worker.terminate()));
    await finished;
    assert.equal(errors().length, 1);
    assert.match(errors()[0].text, /stopped unexpectedly/);
    assert.match(await hover(uri, 2), /^Out of date/);
    await nothingRuns();
    await run('train', uri, { kernel: 'linear', C: 1 });
    assert.match(await hover(uri, 2), CURRENT);
  });
});

describe('memory', () => {
  it('running out gives one message, and the next run works', async () => {
    const words = (row) => Array.from({ length: 8 }, (_, at) => `w${row}x${at}`).join(' ');
    const rows = Array.from({ length: 100_000 }, (_, row) => `${words(row)},${row % 2}`);
    const uri = await file('words.csv', `text,label\n${rows.join('\n')}\n`);
    await Promise.all([...seen.workers].map((worker) => worker.terminate()));
    // Heaps that are made from now on, which are those of new workers, are this small.
    setFlagsFromString('--max-old-space-size=24');
    await run('train', uri).then(() => setFlagsFromString('--max-old-space-size=0'));
    assert.match(errors()[0].text, /out of memory/);
    assert.match(await hover(await trained(LINE), 2), /^Predicted y: no/);
  });

  it('holds ten trained files apart', async () => {
    const tables = Array.from({ length: 10 }, (_, k) => LINE.replaceAll('yes', `yes${k}`));
    const uris = await Promise.all(tables.map((table) => file('table.csv', table)));
    for (const uri of uris) await window.showTextDocument(uri, { preview: false });
    await Promise.all(uris.map((uri) => run('train', uri)));
    for (const [k, uri] of uris.entries())
      await hoverBecomes(uri, 6, RegExp(`^Predicted y: yes${k}`));
  });

  it('stays flat over 100 cycles of training and closing', async function () {
    this.timeout(900_000);
    setFlagsFromString('--expose-gc');
    const collectGarbage = runInNewContext('gc');
    const uri = await file('table.csv', clouds(5000));
    const megabytesAfter = async (cycles) => {
      for (let cycle = 0; cycle < cycles; cycle++) {
        await run('train', uri);
        await window.tabGroups.close(tabOf(uri));
      }
      await onlySpareWorkerLeft();
      collectGarbage();
      const { heapUsed, arrayBuffers, rss } = process.memoryUsage();
      return { held: (heapUsed + arrayBuffers) / 2 ** 20, resident: rss / 2 ** 20 };
    };
    const early = await megabytesAfter(10);
    const late = await megabytesAfter(90);
    // A document that is kept holds a quarter of a megabyte, and a worker many times that.
    assert.ok(late.held - early.held < 8, JSON.stringify({ early, late }));
    assert.ok(late.resident - early.resident < 150, JSON.stringify({ early, late }));
  });
});
