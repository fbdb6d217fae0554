import assert from 'node:assert/strict';
import * as vscode from 'vscode';
import { clouds, LINE, noise } from '../tables';
import {
  edit,
  eventually,
  file,
  hover,
  hoverBecomes,
  hoverMarkdown,
  panelTab,
  problems,
  quickFixes,
  read,
  run,
  statusBecomes,
  tabOf,
  takeOffer,
  trained,
} from './editor';
import { memoryFiles } from './memory-files';
import { errors, seen } from './observe';

const { window, workspace } = vscode;
/** Unscaled, w = 1 and b = −102. */
const OFFSET = 'x,y\n100,0\n101,0\n103,1\n104,1\n';

describe('training', () => {
  it('gives the hand-solved scores, costs and support vectors', async () => {
    const uri = await trained(OFFSET, { scale: false });
    assert.match(await hover(uri, 2), /y: 0, as labelled[^]*= −2 · cost 0 · not a support vector/);
    assert.match(await hover(uri, 4), /y: 1, as labelled[^]*= \+1 · cost 0 · support vector/);
    await eventually(() => assert.ok(panelTab()));
    assert.equal(window.activeTextEditor.document.uri.toString(), uri.toString());
  });

  it('follows with a held-out score, which names its file beside another', async () => {
    await trained(clouds(40));
    await statusBecomes(/100% held out$/);
    await window.showTextDocument(await file('other.csv', LINE));
    await statusBecomes(/held out \(table\.csv\)$/);
  });

  it('reads unsaved edits', async () => {
    const uri = await file('table.csv', LINE);
    await window.showTextDocument(uri);
    await edit(uri, [2, 0], [2, 0], '9.5,\n');
    await run('train');
    assert.match(await hover(uri, 2), /yes \(1\)\. The row has no label/);
  });

  it('trains an untitled document', async () => {
    const { uri } = await workspace.openTextDocument({ content: LINE });
    await run('train', uri);
    assert.match(await hover(uri, 6), /yes \(1\), as labelled/);
  });

  it('keeps the marks and choices of an untitled document that is saved', async () => {
    const uri = await file('saved.csv');
    const untitled = await workspace.openTextDocument(uri.with({ scheme: 'untitled' }));
    await edit(untitled.uri, [1, 0], [1, 0], LINE);
    await run('train', untitled.uri, { positive: 'no' });
    await vscode.commands.executeCommand('workbench.action.files.save');
    await eventually(() => assert.ok(tabOf(uri) && !tabOf(untitled.uri)));
    await hoverBecomes(uri, 6, /yes \(0\), as labelled/);
  });

  it('trains a file with spaces and non-Latin letters in its path, and writes beside it', async () => {
    const uri = await trained(LINE, {}, 'мои данные/جدول 表 #1.csv');
    const output = vscode.Uri.joinPath(uri, '..', 'نتیجه 1.csv');
    await run('writePredictions', uri, output);
    assert.match(await read(output), /^-1\.5,no,no,/m);
  });

  it('trains, writes and saves in a virtual file system', async () => {
    const { uri } = memoryFiles('virtual', { 'a.csv': LINE, 'b.csv': 'x\n7.5\n-7.5\n' });
    await run('train', uri('a.csv'));
    await run('saveModel', uri('a.csv'), uri('a.svm.json'));
    await run('predictThisFile', uri('b.csv'), uri('a.svm.json'));
    await run('writePredictions', uri('b.csv'), uri('out.csv'));
    assert.match(await read(uri('out.csv')), /^7\.5,yes,.*\n-7\.5,no,/m);
  });

  it('remembers the choices of a file until they are forgotten', async () => {
    const uri = await trained(LINE, { positive: 'no' });
    await window.tabGroups.close(tabOf(uri));
    await hoverBecomes(uri, 2, /^$/);
    await run('train', uri);
    assert.match(await hover(uri, 2), /no \(1\)/);
    await run('forgetChoices', uri);
    assert.match(await hover(uri, 2), /no \(0\)/);
  });

  it('lists what it skipped on its line', async () => {
    const uri = await trained(`Export 2026\n\n${LINE}x,y\n5.5,yes\n`);
    assert.ok(problems(uri).some(({ line }) => line === 12));
    assert.equal(await hover(uri, 12), '');
    assert.match(await hover(uri, 13), /yes \(1\)/);
  });

  it('keeps markup in names and labels as text', async () => {
    const link = '[a](command:b)';
    const uri = await trained(LINE.replace('x,y', '<img src=x>,y').replaceAll('yes', link));
    assert.doesNotMatch(await hoverMarkdown(uri, 6), /(?<!\\)[<[]/);
    assert.ok((await hover(uri, 6)).includes(link));
    await trained(`x,y\n1.5,${link}\n2.5,${link}\n`, { label: 'y' });
    assert.match(errors()[0].text, /command:b/);
    assert.ok(!errors()[0].text.includes(link));
  });

  it('offers a remedy for a finding', async () => {
    const rows = Array.from({ length: 20 }, (_, x) => `${x},${x === 16 || x === 18 ? 1 : 0}`);
    const uri = await trained(`x,y\n${rows.join('\n')}`, { scale: false });
    assert.match(await hover(uri, 20), /y: 0, but labelled 1/);
    const { command } = await eventually(async () => {
      const fix = (await quickFixes(uri, 1)).find(({ title }) => /balanc/i.test(title));
      assert.ok(fix);
      return fix;
    });
    await vscode.commands.executeCommand(command.command, ...command.arguments);
    await hoverBecomes(uri, 20, /y: 1, as labelled/);
  });

  it('curves the boundary around the ring sample, and finds the best C', async () => {
    await run('openSample', 'ring');
    const { uri } = window.activeTextEditor.document;
    await statusBecomes(/ [4-7]\d\.\d% held out/);
    await run('train', uri, { kernel: 'rbf', C: 1e-4, gamma: 1e-4 });
    await run('findBestC');
    await statusBecomes(/ (9\d|100)\.\d% held out/);
  });
});

describe('a refusal', () => {
  const unclosed = clouds(100).split('\n').with(39, '"1.5,0.5,yes').join('\n');
  const cases: [string, string, RegExp, object?][] = [
    ['an empty file', '', /empty|no rows|no table/i],
    ['one class', 'x,y\n1.5,1\n2.5,1\n3.5,1\n', /at least two classes/],
    ['no usable column', 'x,y\n5,no\n5,yes\n5,no\n5,yes\n', /column/],
    ['an unclosed quote', unclosed, /line 40/i],
    ['a negative C', LINE, /C must be a positive/, { C: -1 }],
  ];
  for (const [name, contents, cause, choices] of cases) {
    it(`of ${name} is one message, and changes nothing`, async () => {
      const uri = await trained(contents, choices);
      assert.equal(seen.messages.length, 1);
      assert.match(errors()[0].text, cause);
      assert.deepEqual(problems(uri), []);
      assert.equal(await hover(uri, 1), '');
    });
  }

  it('of a continuous label offers a threshold', async () => {
    const uri = await trained(clouds(200), { label: 'a' });
    await takeOffer(/^Split/);
    assert.match(await hover(uri, 2), /Predicted a: .*\(0\), as labelled/);
  });

  it('of a file without a label offers to predict it', async () => {
    await trained(clouds(200).replace(/,(label|yes|no)$/gm, ''));
    assert.ok(errors()[0].offers.some(({ title }) => title === 'Predict it with a model…'));
  });

  it('of too many rows for a kernel offers the linear one or a sample', async () => {
    const uri = await trained(noise(250_000, 1), { kernel: 'rbf', folds: 0 });
    assert.ok(errors()[0].offers.some(({ title }) => /sample of [\d,]+ rows/.test(title)));
    await takeOffer(/linear/i);
    assert.match(await hover(uri, 2), /Predicted label/);
  });
});
