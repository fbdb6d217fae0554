import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Page } from 'playwright-core';
import { Profile } from './profile';
import { openWindow, type WindowOptions } from './window';

const PATIENCE_MS = 60_000;
const RETRY_MS = 5_000;

/** Each theme's name, and the class that it puts on the workbench. */
const THEMES = {
  light: ['Light Modern', 'vs'],
  dark: ['Dark Modern', 'vs-dark'],
  'high-contrast': ['Dark High Contrast', 'hc-black'],
};

/** A real VS Code with the packaged extension, driven as a user drives it. */
export class Workbench {
  private constructor(
    readonly page: Page,
    readonly profile: Profile,
    private readonly closeWindow: () => Promise<void>,
  ) {}

  /** Takes a quarter of a minute, so share one between the tests of a file. */
  static async launch(options: WindowOptions & { settings?: object } = {}) {
    const profile = await Profile.create(options.settings);
    const { page, close } = await openWindow(profile, options);
    page.setDefaultTimeout(PATIENCE_MS);
    const workbench = new Workbench(page, profile, close);
    await workbench.ready();
    return workbench;
  }

  async close() {
    await this.closeWindow();
    this.profile.remove();
  }

  /** Writes a file in the workspace and returns its path. */
  write(name: string, contents: string | Uint8Array) {
    const file = path.resolve(this.profile.workspace, name);
    mkdirSync(path.dirname(file), { recursive: true });
    writeFileSync(file, contents);
    return file;
  }

  /** Opens a file, named from the workspace or absolutely, after writing any contents to it. */
  async open(name: string, contents?: string | Uint8Array) {
    if (contents !== undefined) this.write(name, contents);
    const label = path.basename(name);
    await this.choose(path.resolve(this.profile.workspace, name), label);
    await this.page
      .locator('.editor-group-container.active .tab.active', { hasText: label })
      .waitFor();
  }

  /** Runs a command from the palette, by its title with or without its category. */
  async run(title: string) {
    await this.choose(`>${title}`, title);
  }

  /** Clicks an item of the Quick Pick that is open, or is about to be. */
  async pick(label: string) {
    await this.quickPickItem(label).click();
  }

  /** The labels in the open Quick Pick, from the top. */
  quickPickLabels() {
    return this.page.locator('.quick-input-list .label-name:visible').allTextContents();
  }

  /** The rendered lines that start with a decoration, in an editor group counted from 0. */
  marks(group = 0) {
    const editor = this.page.locator('.editor-group-container').nth(group);
    return editor.evaluate((root) => {
      const lineNumbers = new Map();
      for (const number of root.querySelectorAll('.editor-instance .line-numbers')) {
        lineNumbers.set(number.parentElement.style.top, Number(number.textContent));
      }
      const marks = [];
      for (const row of root.querySelectorAll<HTMLElement>('.editor-instance .view-line')) {
        const style = [...row.querySelectorAll('span')]
          .map((span) => getComputedStyle(span, '::before'))
          .find(({ content }) => content.startsWith('"'));
        if (!style) continue;
        marks.push({
          line: lineNumbers.get(row.style.top),
          mark: style.content.slice(1, -1).trim(),
          text: row.textContent.replaceAll('\u00a0', ' '),
          color: style.color,
          background: style.backgroundColor,
          border: style.border,
          fontWeight: style.fontWeight,
          fontStyle: style.fontStyle,
          textDecoration: style.textDecorationLine,
          opacity: style.opacity,
        });
      }
      return marks.sort((a, b) => a.line - b.line);
    });
  }

  /** The document inside the visible webview. */
  panel() {
    return this.page.frameLocator('iframe.webview.ready:visible').frameLocator('#active-frame');
  }

  /** Drags the sash between the editor and the panel until the panel is this wide. */
  async resizePanel(width: number) {
    const group = await this.page.locator('.editor-group-container').last().boundingBox();
    await this.page.mouse.move(group.x, group.y + 200);
    await this.page.mouse.down();
    await this.page.mouse.move(group.x + group.width - width, group.y + 200, { steps: 4 });
    await this.page.mouse.up();
  }

  /** The messages of the notifications on screen. */
  notifications() {
    return this.page.locator('.notification-list-item-message').allTextContents();
  }

  statusBar() {
    return this.page.locator('.part.statusbar');
  }

  async setTheme(theme: keyof typeof THEMES) {
    const [name, className] = THEMES[theme];
    await this.pickWhenListed(name, async () => {
      await this.run('Preferences: Color Theme');
      await this.page.getByPlaceholder('Select Color Theme').fill(name, { timeout: RETRY_MS });
    });
    await this.page.locator(`.monaco-workbench.${className}`).waitFor();
  }

  async screenshot(file: string) {
    await this.page.screenshot({ path: file });
  }

  async reload() {
    await Promise.all([this.page.waitForEvent('load'), this.run('Reload Window')]);
    await this.ready();
  }

  /** Leaves an empty window for the next test, dropping unsaved edits. */
  async reset() {
    await this.page.keyboard.press('Escape');
    const tabs = this.page.locator('.tabs-container .tab');
    // By name and not by count, because the panel may open while another tab closes.
    for (let names: string[]; (names = await tabs.allTextContents()).length > 0;) {
      await this.run('Revert and Close Editor');
      await this.page.waitForFunction(
        (before) =>
          [...document.querySelectorAll('.tabs-container .tab')]
            .map((tab) => tab.textContent)
            .join() !== before,
        names.join(),
      );
    }
    await this.run('Clear All Notifications');
  }

  private async ready() {
    await this.page
      .locator('.part.statusbar .statusbar-item')
      .first()
      .waitFor({ state: 'attached' });
  }

  private quickPickItem(label: string) {
    const escaped = label.replace(/[^\w\s]/g, '\\$&');
    const hasText = new RegExp(`^\\s*(.+: )?${escaped}\\s*$`);
    return this.page.locator('.quick-input-list .label-name:visible', { hasText }).first();
  }

  private async choose(query: string, label: string) {
    await this.pickWhenListed(label, async () => {
      await this.page.keyboard.press('F1');
      await this.page.locator('.quick-input-box input').fill(query, { timeout: RETRY_MS });
    });
  }

  /** A Quick Pick lists what exists when it opens, so it is reopened until the item is there. */
  private async pickWhenListed(label: string, open: () => Promise<void>) {
    const deadline = Date.now() + PATIENCE_MS;
    const item = this.quickPickItem(label);
    for (;;) {
      try {
        await open();
        await item.waitFor({ timeout: RETRY_MS });
        break;
      } catch (error) {
        if (Date.now() > deadline) throw new Error(`"${label}" is not listed.`, { cause: error });
        await this.page.keyboard.press('Escape');
      }
    }
    await item.click();
  }
}
