import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Workbench } from '../support/editor/workbench';
import { clouds, LINE, noise } from './tables';

const TRAIN = 'Train SVM on this file';
const soon = (read) => expect.poll(read, { timeout: 60_000 });

let w: Workbench;
// All of this file runs in Restricted Mode, where everything must work as usual.
beforeAll(async () => {
  // The simple dialog is VS Code's own, which a test can reach on a desktop too.
  const settings = { 'svmLens.liveRefitSeconds': 600, 'files.simpleDialog.enable': true };
  w = await Workbench.launch({ restricted: true, settings });
});
afterAll(() => w?.close());
afterEach(() => w.reset());

const rowMarks = async (group = 0) => (await w.marks(group)).filter(({ mark }) => /\d/.test(mark));
const marksInOrder = async (group = 0) => (await rowMarks(group)).map(({ mark }) => mark).join(' ');
const status = () => w.statusBar().getByText(/SVM:/);
const button = (name) => w.page.locator('.notifications-toasts').getByRole('button', { name });

/** In `clouds`, the text of a row tells its class. */
async function expectMarksOnTheirRows(group = 0) {
  await soon(async () => {
    const marks = await rowMarks(group);
    const misplaced = marks.filter(({ mark, text }) => !text.endsWith(mark === '1' ? 'yes' : 'no'));
    return { painted: marks.length > 10, misplaced };
  }).toEqual({ painted: true, misplaced: [] });
}

async function train(name, contents) {
  await w.open(name, contents);
  await w.run(TRAIN);
  await w.panel().getByRole('slider').first().waitFor();
}

test('the title bar button marks every row, aligned with the header, in Restricted Mode', async () => {
  await w.statusBar().getByText('Restricted Mode').waitFor();
  await w.open('first.csv', `${LINE}-3.25,yes\n3.25,\n`);
  await w.page.getByRole('button', { name: TRAIN }).click();
  await soon(marksInOrder).toBe('0 0 0 0 1 1 1 1 0✗ 1');

  const [no, , , , yes, , , , wrong, unlabelled] = await rowMarks();
  expect(no.color).not.toBe(yes.color);
  expect(wrong.color).toBe(no.color);
  expect(unlabelled.border).toContain('dashed');
  const starts = await w.page.evaluate(() =>
    [...document.querySelectorAll('.editor-instance .view-line')].flatMap((line) => {
      const text = document.createTreeWalker(line, NodeFilter.SHOW_TEXT).nextNode();
      if (!text) return [];
      const range = document.createRange();
      range.selectNode(text);
      return Math.round(range.getBoundingClientRect().left);
    }),
  );
  expect(starts).toHaveLength(11);
  expect(new Set(starts).size).toBe(1);

  await w.page.locator('.view-line', { hasText: '-3.25' }).hover({ position: { x: 8, y: 8 } });
  await w.page.locator('.monaco-hover', { hasText: 'but labelled yes' }).waitFor();
});

test('a record with a line break has one mark', async () => {
  await train('break.csv', 't,y\n"a\nb",1\nc,0\n');
  await soon(async () => (await rowMarks()).map(({ line }) => line)).toEqual([2, 4]);
});

test('marks survive scrolling, a tab switch and a split, and can be cleared', async () => {
  await train('long.csv', clouds(5000));
  await w.page.keyboard.press('ControlOrMeta+End');
  await soon(async () => (await rowMarks()).at(-1)?.line).toBe(5001);
  await expectMarksOnTheirRows();

  await w.open('other.csv', LINE);
  await soon(() => w.marks()).toEqual([]);
  await w.open('long.csv');
  await expectMarksOnTheirRows();
  await w.run('Split Editor Down');
  await expectMarksOnTheirRows(1);

  await w.run('Clear marks');
  await soon(async () => [...(await w.marks(0)), ...(await w.marks(1))]).toEqual([]);
  await status().waitFor({ state: 'hidden' });
});

test('typing refits; when that is slow, marks stay on their rows and look stale', async () => {
  await train('typed.csv', clouds(30));
  const { keyboard } = w.page;
  await keyboard.press('ArrowDown');
  await keyboard.type('1.5,0.5,yes\n');
  await soon(async () => (await rowMarks())[0]).toMatchObject({ line: 2, mark: '1' });

  w.write('.vscode/settings.json', JSON.stringify({ 'svmLens.liveRefitSeconds': 0 }));
  // Only an edit shows whether the setting has arrived.
  await soon(async () => {
    await keyboard.press('Enter');
    await keyboard.press('Backspace');
    return status().textContent();
  }).toMatch(/out of date/);
  await keyboard.press('Enter');
  await keyboard.press('ControlOrMeta+Shift+K');
  await keyboard.press('Alt+ArrowDown');
  await keyboard.press('Alt+ArrowUp');
  await soon(async () => new Set((await rowMarks()).map(({ color }) => color)).size).toBe(1);
  await expectMarksOnTheirRows();

  await status().click();
  await soon(async () => new Set((await rowMarks()).map(({ color }) => color)).size).toBe(2);
  await expectMarksOnTheirRows();
  w.write('.vscode/settings.json', '{}');
});

test('an unsure label is asked for once, with the best guess on top', async () => {
  const rows = Array.from({ length: 40 }, (_, k) => [
    k % 7,
    k % 2 ? 'cat' : 'dog',
    k < 20 ? 'cat' : 'dog',
  ]);
  await w.open('unsure.csv', `size,pet,wish\n${rows.join('\n')}\n`);
  await w.run(TRAIN);
  await soon(() => w.quickPickLabels()).toEqual(expect.arrayContaining(['wish', 'pet']));
  expect((await w.quickPickLabels())[0]).toBe('wish');
  await w.pick('pet');
  await w.page.locator('.view-line', { hasText: 'size,pet' }).hover({ position: { x: 8, y: 8 } });
  await w.page.locator('.monaco-hover', { hasText: 'predicted pet' }).waitFor();

  await w.run('Clear marks');
  await w.run(TRAIN);
  await status()
    .getByText(/held out/)
    .waitFor();
  expect(await w.quickPickLabels()).toEqual([]);
});

test('a file without the label is predicted with an open model, and written through the dialog', async () => {
  await train('known.csv', clouds(40));
  await w.open('new.csv', clouds(40).replace(/,(label|yes|no)$/gm, ''));
  await w.run(TRAIN);
  await button('Predict it with a model…').click();
  await w.pick('known.csv');
  await soon(marksInOrder).toMatch(/^(0 1 ){10}/);
  await button('Write predictions…').click();
  await soon(() => w.page.locator('.quick-input-box input').inputValue()).toMatch(
    /new\.predictions\.csv$/,
  );
  await w.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
  await button('Open').click();
  await w.page.locator('.view-line', { hasText: 'a,b,prediction,score' }).waitFor();
});

test('a file in another encoding is reopened and trained', async () => {
  const text = LINE.replaceAll('no', 'sé').replaceAll('yes', 'sí');
  await w.open('latin.csv', Buffer.from(text, 'latin1'));
  await w.run(TRAIN);
  await button('Reopen with another encoding').click();
  await w.pick('Reopen with Encoding');
  await w.page.getByPlaceholder('Select File Encoding').fill('Windows 1252');
  await w.pick('Western (Windows 1252)');
  await soon(marksInOrder).toBe('0 0 0 0 1 1 1 1');
  await w.panel().getByRole('slider').waitFor();
});

test('a long fit shows progress, and its Cancel button ends it', async () => {
  await train('slow.csv', noise(60_000));
  await w.panel().getByLabel('Kernel').selectOption('rbf');
  await button('Cancel').click();
  await status().getByText('cancelled').waitFor();
  await soon(() => w.notifications()).toEqual([]);
});

test('the newest of 200 slider moves wins, and it comes back after a reload', async () => {
  await w.run('Open a sample');
  await w.pick('Two clouds and an outlier');
  const outlierMark = async () => (await rowMarks()).find(({ line }) => line === 11)?.mark;
  await soon(outlierMark).toMatch(/✗/);
  await w
    .panel()
    .getByRole('slider')
    .first()
    .evaluate((slider: HTMLInputElement) => {
      const [min, max] = [Number(slider.min), Number(slider.max)];
      for (let move = 1; move <= 200; move++) {
        slider.value = `${move % 2 ? min : min + ((max - min) * move) / 200}`;
        slider.dispatchEvent(new Event('input', { bubbles: true }));
      }
    });
  await soon(outlierMark).toMatch(/^\d$/);
  await status()
    .getByText(/held out/)
    .waitFor();
  const marks = await marksInOrder();
  expect(marks).not.toContain('✗');

  await w.reload();
  await soon(marksInOrder).toBe(marks);
  await w.panel().getByRole('slider').first().waitFor();
});

test('the status bar reopens the panel, and the palette lists only what applies', async () => {
  const commands = async () => {
    await w.page.keyboard.press('F1');
    await w.page.locator('.quick-input-box input').fill('>SVM Lens: ');
    await w.page.locator('.quick-input-list').getByText('Open a sample').waitFor();
    const labels = await w.quickPickLabels();
    await w.page.keyboard.press('Escape');
    return labels.filter((label) => label.startsWith('SVM Lens')).join('\n');
  };
  expect(await commands()).toBe('SVM Lens: Open a sample');
  await train('palette.csv', `${LINE}3.25,\n`);
  expect(await commands()).toContain('Fill blank labels');
  expect(await commands()).not.toContain('suspect');

  await w.run('Close Editors in Other Groups');
  await w.page.locator('iframe.webview:visible').waitFor({ state: 'hidden' });
  await status().click();
  await w.panel().getByRole('slider').first().waitFor();
});
