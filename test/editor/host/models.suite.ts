import assert from 'node:assert/strict';
import { appendFileSync, readdirSync } from 'node:fs';
import * as vscode from 'vscode';
import { clouds, LINE } from '../tables';
import {
  edit,
  eventually,
  file,
  hover,
  hoverBecomes,
  problems,
  read,
  run,
  statusBecomes,
  tabOf,
  trained,
} from './editor';
import { memoryFiles } from './memory-files';
import { errors, seen, status } from './observe';

const { window, workspace } = vscode;
const scoreOf = async (uri, line) => /θᵀx = (\S+)/.exec(await hover(uri, line))[1];

describe('predicting another file', () => {
  it('matches columns by name, scores its labels and follows its edits', async () => {
    const training = await trained(clouds(40));
    const other = await file('new.csv', 'label;b;a\nyes;0.5;2.5\nyes;0.5;-2.5\n;0.5;-1.5\n');
    await run('predictFile', training, other);
    assert.match(await hover(other, 3), /no \(0\), but labelled yes/);
    assert.match(status(), /3 rows predicted, 50.0% correct/);
    await window.tabGroups.close(tabOf(training));
    await edit(other, [3, 8], [3, 9], '');
    await hoverBecomes(other, 3, /^Predicted label: yes \(1\), as labelled/);
  });

  it('names a missing column', async () => {
    await run('predictFile', await trained(clouds(40)), await file('new.csv', 'b,c\n0.5,1.5\n'));
    assert.match(errors()[0].text, /"a"/);
  });

  it('mentions an unseen category, and labels that are none of the classes', async () => {
    const training = await trained(`colour,y\n${'red,no\nblue,yes\n'.repeat(10)}`);
    const other = await file('new.csv', 'colour,y\ngreen,no\nred,maybe\n');
    await run('predictFile', training, other);
    assert.match(await hover(other, 2), /colour “green” was not seen/);
    assert.ok(problems(other).some(({ message }) => message.includes('maybe')));
  });
});

describe('a saved model', () => {
  it('gives the same scores', async () => {
    const training = await trained(clouds(40), { kernel: 'rbf' });
    const [model, copy] = [await file('m.svm.json'), await file('copy.csv', clouds(40))];
    await run('saveModel', training, model);
    await run('predictThisFile', copy, model);
    for (const line of [2, 17, 41]) {
      assert.equal(await scoreOf(copy, line), await scoreOf(training, line));
    }
  });

  it('is refused when damaged', async () => {
    const target = await file('new.csv', LINE);
    await run('predictThisFile', target, await file('m.svm.json', '{"version": 1'));
    assert.match(errors()[0].text, /model/);
    assert.equal(await hover(target, 2), '');
  });

  it('is exported as Python and as SQL', async () => {
    const uri = await trained(LINE);
    for (const [format, language, content] of [
      ['python', 'python', /sklearn/],
      ['sql', 'sql', /SELECT/i],
    ] as const) {
      await run('exportModel', uri, format);
      await eventually(() => assert.equal(window.activeTextEditor.document.languageId, language));
      assert.match(window.activeTextEditor.document.getText(), content);
    }
  });
});

describe('written predictions', () => {
  it('keep the records, dialect and encoding', async () => {
    const records = ['größe;y', '-1,5;nö', '-2,5;nö', '1,5;"ja"', '2,5;"ja"'];
    const uri = await trained(Buffer.from(`\ufeff${records.join('\r\n')}\r\n`, 'utf16le'));
    const output = await file('out.csv');
    await run('writePredictions', uri, output);
    const bytes = Buffer.from(await workspace.fs.readFile(output));
    const lines = bytes.toString('utf16le').replace('\ufeff', '').trimEnd().split('\r\n');
    const cells = lines.map((line) => line.split(';'));
    assert.deepEqual(
      cells.map((row) => row.slice(0, 2).join(';')),
      records,
    );
    assert.deepEqual(
      cells.slice(1).map((row) => row[2]),
      ['nö', 'nö', 'ja', 'ja'],
    );
  });

  it('are refused when the editor has lost characters of the records', async () => {
    const text = `id,${LINE.replaceAll(/\n(?!$)/g, (_, at) => `\n${at},`)}`.replace('id', 'n°');
    const uri = await trained(Buffer.from(text, 'latin1'));
    await run('writePredictions', uri, await file('out.csv'));
    assert.match(errors()[0].text, /cannot be copied unchanged/);
  });

  it('never replace the table itself', async () => {
    const uri = await trained(LINE);
    await run('writePredictions', uri, uri);
    assert.match(errors()[0].text, /Choose a new file/);
    assert.equal(await read(uri), LINE);
  });

  it('leave the old file intact where they cannot be written', async () => {
    const uri = await trained(LINE);
    const disk = memoryFiles('full', { 'out.csv': 'old' });
    disk.full = true;
    const blocker = await file('out.csv', 'old');
    for (const command of ['writePredictions', 'saveModel']) {
      await run(command, uri, disk.uri('out.csv'));
      await run(command, uri, vscode.Uri.joinPath(blocker, 'inside.csv'));
    }
    assert.deepEqual(
      seen.messages.map(({ kind }) => kind),
      ['Error', 'Error', 'Error', 'Error'],
    );
    assert.match(errors()[0].text, /No space left/);
    assert.deepEqual([await read(disk.uri('out.csv')), await read(blocker)], ['old', 'old']);
    assert.deepEqual(readdirSync(vscode.Uri.joinPath(blocker, '..').fsPath), ['out.csv']);
  });
});

describe('a file over 50 MiB', () => {
  it('is trained from disk, says why it has no marks, and is written', async function () {
    this.timeout(600_000);
    const padding = `,${'x'.repeat(1000)}\n`;
    const contents = clouds(54_000).replaceAll('\n', padding).replace(padding, ',note\n');
    const uri = await trained(contents, { folds: 0 });
    assert.match(status(), /100% training accuracy/);
    assert.match(seen.messages[0].text, /50 MiB/);
    assert.equal(seen.messages[0].offers[0].title, 'Write predictions…');

    appendFileSync(uri.fsPath, `9.5,0.5,${padding}`);
    await statusBecomes(/out of date/);
    const output = await file('out.csv');
    await run('writePredictions', uri, output);
    const lines = (await read(output)).trimEnd().split('\n');
    assert.equal(lines.length, 54_002);
    assert.match(lines.at(-1), /^9\.5,0\.5,,x+,yes,/);
  });
});
