import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { clouds, LINE } from '../tables';
import {
  configure,
  edit,
  eventually,
  problems,
  quickFixes,
  run,
  statusBecomes,
  textOf,
  trained,
  undo,
} from './editor';
import { memoryFiles } from './memory-files';
import { errors } from './observe';

const { window, workspace } = vscode;
const cursorLine = () => window.activeTextEditor.selection.active.line + 1;

const FLIPPED_LINES = [12, 43, 90];
const flipped = clouds(120, (row, label) =>
  (label === 'yes') !== FLIPPED_LINES.includes(row + 2) ? '"Ja"' : '"Nein"',
);
const suspectLines = (uri) =>
  problems(uri, 'suspect-label')
    .map(({ line }) => line)
    .sort((a, b) => a - b);
const suspectsBecome = (uri, lines) => eventually(() => assert.deepEqual(suspectLines(uri), lines));

describe('wrong labels', () => {
  afterEach(() => configure('maxSuspects', undefined));

  it('are listed, and visited in turn', async () => {
    const uri = await trained(flipped);
    await suspectsBecome(uri, FLIPPED_LINES);
    const visited = [];
    for (const direction of ['next', 'next', 'next', 'next', 'previous', 'previous']) {
      await run(`${direction}Suspect`);
      visited.push(cursorLine());
    }
    assert.deepEqual(visited, [12, 43, 90, 12, 90, 43]);
  });

  it('are capped', async () => {
    await configure('maxSuspects', 2);
    const uri = await trained(flipped);
    await statusBecomes(/held out/);
    assert.equal(suspectLines(uri).length, 2);
  });

  it('are not named by a model that predicts one class for every row', async () => {
    const rows = Array.from({ length: 60 }, (_, x) => `${x % 30},${Math.abs((x % 30) - 15) < 4}`);
    const uri = await trained(['x,label', ...rows].join('\n'));
    await statusBecomes(/held out/);
    await eventually(() => assert.equal(problems(uri, 'one-class-predicted').length, 1));
    assert.deepEqual(suspectLines(uri), []);
  });

  it('are fixed in the file’s own spelling', async () => {
    const uri = await trained(flipped);
    await suspectsBecome(uri, FLIPPED_LINES);
    const [fix] = await quickFixes(uri, 12);
    await workspace.applyEdit(fix.edit);
    const lines = flipped.split('\n');
    assert.equal(await textOf(uri), lines.with(11, lines[11].replace('Ja', 'Nein')).join('\n'));
    await suspectsBecome(uri, [43, 90]);
  });

  it('are fixed on the right line while the model is out of date', async () => {
    await configure('liveRefitSeconds', 0);
    const uri = await trained(flipped);
    await suspectsBecome(uri, FLIPPED_LINES);
    await edit(uri, [2, 0], [4, 0], '');
    await edit(uri, [88, 1], [88, 1], '0');
    await suspectsBecome(uri, [10, 41]);
    const before = (await textOf(uri)).split('\n');
    await workspace.applyEdit((await quickFixes(uri, 41))[0].edit);
    assert.equal(await textOf(uri), before.with(40, before[40].replace('Nein', 'Ja')).join('\n'));
  });
});

describe('blank labels', () => {
  const blanks = `${LINE}-6.5,\n0.25,\n7.5,\n`;
  const filled = `${LINE}-6.5,no\n0.25,yes\n7.5,yes\n`;

  it('are filled as one undoable edit', async () => {
    const uri = await trained(blanks);
    await run('fillBlanks');
    assert.equal(await textOf(uri), filled);
    await undo(uri);
    await eventually(async () => assert.equal(await textOf(uri), blanks));
  });

  it('are filled in the selected rows alone', async () => {
    const uri = await trained(blanks);
    window.activeTextEditor.selection = new vscode.Selection(7, 0, 10, 0);
    await run('fillSelectedBlanks');
    assert.equal(await textOf(uri), `${LINE}-6.5,no\n0.25,\n7.5,\n`);
  });

  it('are filled from the text as it is now, not from a stale model', async () => {
    await configure('liveRefitSeconds', 0);
    const uri = await trained(blanks);
    await edit(uri, [2, 0], [2, 0], '-9.5,\n');
    await run('fillBlanks');
    assert.equal(await textOf(uri), filled.replace('x,y\n', 'x,y\n-9.5,no\n'));
  });

  it('are filled on the first line of a file with a byte order mark', async () => {
    const rows = LINE.replace('x,y', '-6.5,');
    const uri = await trained(`\ufeff${rows.replace(/(.+),(.*)/g, '$2,$1')}`, { header: false });
    await run('fillBlanks');
    assert.match(await textOf(uri), /^no,-6\.5\nno,-1\.5\n/);
  });

  it('lead the cursor to the least certain one', async () => {
    await trained(blanks);
    await run('leastCertain');
    const { line, character } = window.activeTextEditor.selection.active;
    assert.deepEqual([line + 1, character], [11, 5]);
  });

  it('stay blank in a read-only document, with a message', async () => {
    const uri = memoryFiles('locked', { 'a.csv': blanks }, true).uri('a.csv');
    await run('train', uri);
    await run('fillBlanks');
    assert.equal(await textOf(uri), blanks);
    assert.match(errors()[0].text, /read-only/);
  });
});
