import type { Workbench } from '../support/editor/workbench';

/** Uses the panel as a person does, and reads back the pixels that it painted. */
export class PanelDriver {
  constructor(private readonly w: Workbench) {}

  get frame() {
    return this.w.panel();
  }

  async train(name: string, contents?: string) {
    await this.w.run('Focus First Editor Group');
    await this.w.open(name, contents);
    await this.w.run('Train SVM on this file');
    await this.frame.getByRole('heading', { name }).waitFor();
    await this.showTab('Overview');
    await this.settled();
  }

  /** The fit is current, validated and drawn. */
  async settled() {
    await this.frame.locator('[data-phase=current] .summary [aria-busy=false]').waitFor();
    await this.frame.locator('.boundary .explorer').waitFor();
  }

  showTab(name: string) {
    return this.frame.getByRole('tab', { name }).click();
  }

  select(name: string, label: string) {
    return this.frame.getByRole('combobox', { name, exact: true }).selectOption({ label });
  }

  box(name: string) {
    return this.frame.getByRole('textbox', { name, exact: true });
  }

  async type(name: string, text: string) {
    await this.box(name).fill(text);
    await this.box(name).press('Enter');
  }

  text(selector: string) {
    return this.frame.locator(selector).innerText();
  }

  description(chart: string) {
    return this.frame.locator(`.${chart} [role=img]`).getAttribute('aria-label');
  }

  picture(chart: string) {
    const canvas = this.frame.locator(`.${chart} [role=img]`);
    return canvas.evaluate((element: HTMLCanvasElement) => element.toDataURL());
  }

  /** Puts the editor's cursor on a line, and gives the place on the canvas that then lights up. */
  async placeOfLine(line: number) {
    const halo = this.frame.locator('.boundary .halo.cursor');
    await this.clickLine(1);
    await halo.waitFor({ state: 'detached' });
    await this.clickLine(line);
    return halo.evaluate(({ style }) => ({ x: parseFloat(style.left), y: parseFloat(style.top) }));
  }

  /** The colours of the boundary chart in a square around a place. */
  coloursAround(place: { x: number; y: number }, reach: number) {
    return this.frame.locator('.boundary [role=img]').evaluate(
      (canvas: HTMLCanvasElement, { x, y, reach }) => {
        const side = 2 * reach + 1;
        const [left, top] = [Math.round(x) - reach, Math.round(y) - reach];
        const { data } = canvas.getContext('2d').getImageData(left, top, side, side);
        return Array.from({ length: side * side }, (_, i) => [...data.slice(4 * i, 4 * i + 3)]);
      },
      { ...place, reach },
    );
  }

  /** Which of two classes tints the ground at a place: 0 is blue and 1 is orange. */
  async tintAt(place: { x: number; y: number }) {
    const [ground] = await this.coloursAround({ x: 1, y: 1 }, 0);
    const warmth = ([red, , blue]: number[]) => red - blue;
    const around = (await this.coloursAround(place, 10)).map(warmth).sort((a, b) => a - b);
    return around[around.length >> 1] > warmth(ground) ? 1 : 0;
  }

  /** The x of a line in the foreground colour down the whole boundary chart, or -1. */
  uprightLine() {
    return this.frame.locator('.boundary [role=img]').evaluate((canvas: HTMLCanvasElement) => {
      const { width, height } = canvas;
      const { data } = canvas.getContext('2d').getImageData(0, 0, width, height);
      const ground = data[0];
      return Array.from({ length: width }).findIndex((_, x) => {
        let inked = 0;
        for (let y = 0; y < height; y++) {
          const [red, , blue] = data.subarray(4 * (y * width + x));
          if (Math.abs(red - ground) > 130 && Math.abs(red - blue) < 20) inked++;
        }
        return inked > 0.9 * (height - 40);
      });
    });
  }

  private async clickLine(line: number) {
    const number = this.w.page.locator('.line-numbers', { hasText: new RegExp(`^${line}$`) });
    const { x, y, width, height } = await number.first().boundingBox();
    await this.w.page.mouse.click(x + width + 90, y + height / 2);
  }
}
