import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { Workbench } from '../support/editor/workbench';
import { PanelDriver } from './panel-driver';
import { overlapping, rings, threeClasses } from './panel-tables';
import { clouds, noise } from './tables';

let w: Workbench;
let panel: PanelDriver;
beforeAll(async () => {
  w = await Workbench.launch();
  panel = new PanelDriver(w);
});
afterAll(() => w?.close());
afterEach(() => w.reset());

const soon = (read) => expect.poll(read, { timeout: 60_000 });
const rowMarks = async () => (await w.marks()).filter(({ mark }) => /\d/.test(mark));
const button = (name) => panel.frame.getByRole('button', { name });
const rgb = (colour) => colour.match(/\d+/g).slice(0, 3).map(Number);
const cursorIsOn = (line) => w.statusBar().getByText(`Ln ${line},`).waitFor();

test('with many features, each point is on the side of its row’s mark, in its colour', async () => {
  await panel.train('many.csv', overlapping(24));
  const marks = await rowMarks();
  expect(marks).toHaveLength(24);
  expect(marks.some(({ mark }) => mark.includes('✗'))).toBe(true);
  const line = await panel.uprightLine();
  expect(line).toBeGreaterThan(0);
  for (const { line: row, mark, color } of marks) {
    const place = await panel.placeOfLine(row);
    expect(place.x > line + 0.5 ? '1' : '0', `line ${row}`).toBe(mark[0]);
    if (mark.length === 1) expect(await panel.coloursAround(place, 2)).toContainEqual(rgb(color));
  }
});

test.each([450, 800])('the main things need no scrolling at a width of %d', async (width) => {
  await panel.train(`fits-${width}.csv`, overlapping(24));
  await w.resizePanel(width);
  const page = panel.frame.locator('html');
  await soon(() => page.evaluate(() => innerWidth)).toBeCloseTo(width, -1);
  await panel.frame.locator('.path .picker').waitFor();
  const overflow = (root) => [root.scrollWidth - innerWidth, root.scrollHeight - innerHeight];
  await soon(() => page.evaluate(overflow)).toEqual([0, 0]);
});

test('a finding’s remedy curves the boundary, and each point lies in its mark’s region', async () => {
  await panel.train('rings.csv', rings(120));
  await panel.frame
    .locator('.notice')
    .getByRole('button', { name: /Gaussian/ })
    .first()
    .click();
  await soon(() => panel.text('.summary')).toContain('100% right');
  await panel.settled();
  for (const { line, mark } of (await rowMarks()).slice(0, 12)) {
    expect(mark).toBe(String(line % 2));
    expect(await panel.tintAt(await panel.placeOfLine(line)), `line ${line}`).toBe(line % 2);
  }

  await panel.select('Kernel width as', 'σ');
  await panel.type('σ', '0.5');
  await panel.select('Kernel width as', 'γ');
  await soon(() => panel.box('γ').inputValue()).toBe('2');
});

test('J is written out, C is checked, and dragging moves the line but not the points', async () => {
  // Solved by hand: unscaled, w = 1 and J = ½ at C = 1; w = ½ and J = ⅜ at C = ¼.
  await w.open('two.csv', 'x,y\n-1,no\n1,yes\n');
  await w.run('Train SVM on this file');
  await panel.showTab('Overview');
  await panel.type('C', '0.25');
  await soon(() => panel.text('.objective-text')).toMatch(
    /0\.25 × 1 \+ 0\.125 = 0\.375[^]*margin 4/,
  );
  await panel.type('C', '-3');
  expect(await panel.text('[role=alert]')).toBe('C must be above 0.');
  expect(await panel.text('.formula')).toContain('= 0.25 ×');

  await panel.train('drag.csv', clouds(30));
  // So narrow that the objective's text wraps at some values of C and not at others.
  await w.resizePanel(370);
  await soon(
    async () => (await panel.frame.locator('.boundary [role=img]').boundingBox()).width,
  ).toBeLessThan(370);
  const [place, picture] = [await panel.placeOfLine(5), await panel.picture('boundary')];
  const slider = await panel.frame.getByRole('slider').boundingBox();
  await w.page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2);
  await w.page.mouse.down();
  await panel.frame.locator('.summary').evaluate((summary) => {
    const note = () =>
      summary.textContent.includes('held-out rows, against') || summary.classList.add('blinked');
    new MutationObserver(note).observe(summary, {
      subtree: true,
      childList: true,
      characterData: true,
    });
  });
  await w.page.mouse.move(slider.x + slider.width * 0.3, slider.y + 10, { steps: 60 });
  await w.page.mouse.up();
  const C = await panel.box('C').inputValue();
  expect(Math.log10(Number(C))).toBeCloseTo(-1.6, 0);
  await soon(() => panel.text('.formula')).toContain(`= ${C} ×`);
  await panel.settled();
  expect(await panel.picture('boundary')).not.toBe(picture);
  expect(await panel.placeOfLine(5)).toEqual(place);
  expect(await panel.frame.locator('.blinked').count()).toBe(0);
});

test('a point shows its row and leads to its line, by pointer and by keyboard', async () => {
  await panel.train('linked.csv', clouds(12));
  const position = await panel.placeOfLine(7);
  await panel.placeOfLine(2);
  const area = panel.frame.locator('.boundary .chart-area');
  await area.hover({ position });
  await soon(() => panel.text('.tip')).toMatch(/^Line 7: predicted yes[^]*pushed by a \+/);
  expect(await panel.text('.tip code')).toBe(clouds(12).split('\n')[6]);
  await area.click({ position });
  await cursorIsOn(7);

  await w.page.mouse.move(0, 0);
  const explorer = panel.frame.getByRole('application');
  await explorer.press('ArrowLeft');
  await soon(() => panel.text('.tip')).toContain('Line 7:');
  await explorer.press('ArrowLeft');
  await soon(() => panel.text('.tip')).not.toContain('Line 7:');
  const [, line] = /Line (\d+)/.exec(await panel.text('.tip'));
  await explorer.press('Enter');
  await cursorIsOn(line);
});

test('zooming and panning move the points with the regions', async () => {
  await panel.train('zoom.csv', 'a,b,y\n-9,-9,0\n-1,0.5,0\n1,-0.5,1\n9,9,1\n-8,9,0\n8,-9,1\n');
  const [left, right] = [await panel.placeOfLine(3), await panel.placeOfLine(4)];
  await button('Zoom in').click();
  const zoomed = await panel.placeOfLine(4);
  expect((zoomed.x - (await panel.placeOfLine(3)).x) / (right.x - left.x)).toBeCloseTo(1.6, 2);

  const { x, y } = await panel.frame.getByRole('application').boundingBox();
  await w.page.mouse.move(x + 200, y + 20);
  await w.page.mouse.down();
  await w.page.mouse.move(x + 80, y + 20, { steps: 5 });
  await w.page.mouse.up();
  const panned = await panel.placeOfLine(4);
  expect(panned.x).toBeCloseTo(zoomed.x - 120, 0);
  await soon(() => panel.tintAt(panned)).toBe(1);
  await button('Show all rows').click();
  expect(await panel.placeOfLine(4)).toEqual(right);
});

test('Find best C draws its curve and adopts the winner, and a click on the curve sets C', async () => {
  await panel.train('tune.csv', overlapping(200));
  await button('Find best C').click();
  await panel.frame.getByText('slightly optimistic').waitFor();
  const [, best] = /at C = (.+)\.$/.exec(await panel.description('path'));
  expect(await panel.text('.formula')).toContain(`= ${best} ×`);

  const picker = panel.frame.locator('.path .picker');
  await picker.click({ position: { x: (await picker.boundingBox()).width - 2, y: 10 } });
  await soon(async () => Number(await panel.box('C').inputValue())).toBeGreaterThanOrEqual(100);
});

test('a confusion cell lists its rows; costs, weights and the comparison are there', async () => {
  const flipped = (row, label) => (row === 9 ? 'no' : label);
  await panel.train('quality.csv', clouds(40, flipped));
  expect(await panel.text('.summary')).toMatch(/label for 40 rows: 97\.5% right.* 52\.5% .*“no”/);
  await panel.frame.getByLabel('Compare with logistic regression').click();
  await soon(() => panel.text('.boundary figcaption')).toMatch(/agrees on 100%.*gets 97\.5%/);

  await panel.showTab('Quality');
  await soon(() => panel.description('roc')).toContain('yes against no');
  await button('1 row labelled no, predicted yes').click();
  await panel.frame.locator('.rows').getByRole('button').click();
  await cursorIsOn(11);

  await panel.showTab('Costs');
  await panel.type('C', '4');
  await soon(() => panel.text('.lambda')).toBe('λ = 1/C = 0.25');
  expect(await panel.description('cost-one')).toContain('19 rows');
  await panel.frame.locator('.cost-zero .halo.cursor').waitFor();
  await panel.frame.getByRole('tab', { name: 'Costs' }).press('End');
  await panel.frame.getByRole('tab', { name: 'Data' }).press('ArrowLeft');
  expect(await panel.text('.equation')).toMatch(/^z =\s+\S+\s+\+\s+\S+\s+× a\s/);
});

test('many classes show a chosen pair or a slice, and markup in names stays text', async () => {
  const markup = '<img src=x>';
  await panel.train('trees.csv', threeClasses([markup, 'elm', 'oak']));
  await panel.select('Second class', 'oak');
  await soon(() => panel.text('.boundary .legend')).toMatch(/^<img src=x>\s+oak/);
  expect(await panel.description('boundary')).toContain('20 rows');
  await panel.select('View', 'Two columns');
  await soon(() => panel.text('.boundary figcaption')).toMatch(/^Holds oak size at 1\.\d+/);
  expect(await panel.description('boundary')).toContain(`30 rows by ${markup} size and elm size`);
  for (const tab of ['Costs', 'Quality', 'Weights', 'Data']) {
    await panel.showTab(tab);
    await soon(() => panel.text('[role=tabpanel]')).toContain(markup);
    expect(await panel.frame.locator('img').count()).toBe(0);
  }
});

test('the guesses can be changed, and a refused change undone', async () => {
  await panel.train('guesses.csv', clouds(12));
  const firstMark = async () => (await rowMarks())[0]?.mark;
  await panel.showTab('Data');
  expect(await firstMark()).toBe('0');
  await panel.select('Class 1', 'no');
  await soon(firstMark).toBe('1');
  await panel.select('Use of b', 'Left out');
  await soon(() => panel.text('#columns')).toContain('1 feature');
  await panel.select('Use of a', 'Left out');
  await panel.frame.locator('.notice.error').waitFor();
  await button('Undo the change').click();
  await panel.showTab('Overview');
  await panel.settled();
  expect(await panel.uprightLine()).toBeGreaterThan(0);
});

test('a large table is drawn as density, and a slow fit can be cancelled', async () => {
  await panel.train('large.csv', clouds(20_000));
  expect(await panel.text('.boundary figcaption')).toContain('density');
  for (const line of [2, 3])
    expect(await panel.tintAt(await panel.placeOfLine(line))).toBe(line % 2);

  await panel.train('slow.csv', noise(6000));
  await panel.type('C', '100000');
  await soon(() => panel.text('.formula')).toContain('= 100,000 ×');
  await panel.select('Kernel', 'Gaussian');
  await panel.frame.locator('[data-stale=true]').waitFor();
  await button('Cancel').click();
  await panel.frame.getByText('Cancelled. This is the fit from before.').waitFor();
  expect(await panel.frame.getByRole('progressbar').count()).toBe(0);
});

test('a chart is saved as a PNG, and repainted in a new theme', async () => {
  await w.setTheme('dark');
  await panel.train('image.csv', clouds(12));
  const savedWidth = async (title, name) => {
    await button(`Save “${title}” as an image`).click();
    await w.page.getByRole('button', { name: 'OK' }).click();
    const file = path.join(w.profile.workspace, `image.${name}.png`);
    await soon(() => existsSync(file) && readFileSync(file).toString('latin1', 1, 4)).toBe('PNG');
    return readFileSync(file).readUInt32BE(16);
  };
  expect(await savedWidth('Decision boundary', 'boundary')).toBeGreaterThan(800);
  await panel.showTab('Quality');
  expect(await savedWidth('Confusion matrix', 'confusion')).toBeGreaterThan(200);
  await panel.showTab('Overview');
  await panel.settled();

  const ground = async () => (await panel.coloursAround({ x: 1, y: 1 }, 0))[0][0];
  expect(await ground()).toBeLessThan(60);
  await w.setTheme('light');
  await soon(ground).toBeGreaterThan(240);
});

test('it follows the active file, and comes back after being hidden and after a reload', async () => {
  await panel.train('first.csv', clouds(12));
  await panel.type('C', '7');
  await soon(() => panel.text('.formula')).toContain('= 7 ×');
  await panel.placeOfLine(2);
  await panel.train('second.csv', overlapping(24));
  const tab = (name) => w.page.locator('.tab', { hasText: name });
  await tab('first.csv').click();
  await soon(() => panel.text('.summary')).toContain('12 rows');

  await tab('SVM Lens').click();
  await w.open('cover.txt', 'Covers the panel.');
  await w.page.locator('iframe.webview:visible').waitFor({ state: 'detached' });
  await tab('SVM Lens').click();
  await panel.settled();
  expect(await panel.text('.formula')).toContain('= 7 ×');

  await w.reload();
  await panel.settled();
  expect(await panel.text('.formula')).toContain('= 7 ×');
  await soon(async () => (await rowMarks()).length).toBe(12);

  for (const name of ['first.csv', 'second.csv']) await tab(name).click({ button: 'middle' });
  await panel.frame.getByText('No trained file').waitFor();
});
