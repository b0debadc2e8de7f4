// One object that does in a real VS Code what a user does.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { FrameLocator, Locator, Page } from 'playwright-core';
import { PATIENCE_MS } from './host.js';
import { launch, projectRoot, type LaunchOptions } from './launch.js';

/** For a hook that launches the editor: the first time, that installs it too. */
export const LAUNCH_MS = 900_000;

export const THEMES = { light: 'Light Modern', dark: 'Dark Modern', 'high-contrast': 'Dark High Contrast' };
export type Theme = keyof typeof THEMES;
const THEME_CLASSES: Record<Theme, string> = { light: 'vs', dark: 'vs-dark', 'high-contrast': 'hc-black' };

type Text = string | RegExp;

/** Tries a check again until it passes, and gives what it returns. */
export async function eventually<Value>(check: () => Value | Promise<Value>, ms = PATIENCE_MS): Promise<Value> {
  for (const deadline = Date.now() + ms; ;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await sleep(100);
    }
  }
}

/** Matches a run's row in the tree. `state` is the start of what it says of the run, such as "ready to accept". */
export const runRow = (id: string, state = ''): RegExp => new RegExp(`, ${state}.*, run ${id}(,|$)`, 'i');

export class Editor {
  private constructor(
    readonly page: Page,
    readonly close: () => Promise<void>,
  ) {}

  static async launch(options: LaunchOptions): Promise<Editor> {
    const opened = await launch(options);
    const editor = new Editor(opened.page, () => opened.close());
    opened.page.setDefaultTimeout(PATIENCE_MS);
    try {
      await editor.#ready();
      if (options.open.endsWith('.code-workspace')) await editor.#untilFoldersShow();
    } catch (error) {
      await editor.close();
      throw error;
    }
    return editor;
  }

  async #ready(): Promise<void> {
    await this.statusBar.waitFor({ timeout: 3 * PATIENCE_MS });
  }

  /** On a loaded machine, code-server now and then starts before it has read a workspace file, and never shows its folders. */
  async #untilFoldersShow(): Promise<void> {
    const folder = this.page.getByRole('tree', { name: 'Files Explorer' }).getByRole('treeitem').first();
    await eventually(() =>
      folder.waitFor({ timeout: 10_000 }).catch(async (error: unknown) => {
        await this.reload();
        throw error;
      }),
    );
  }

  get statusBar(): Locator {
    return this.page.locator('.statusbar-item[id="adversarial-loop.adversarial-loop.status"]');
  }

  /** The webview that is showing. */
  get webview(): FrameLocator {
    return this.page.locator('iframe.webview.ready:visible').contentFrame().frameLocator('#active-frame');
  }

  get quickInput(): Locator {
    return this.page.locator('.quick-input-widget');
  }

  get dialog(): Locator {
    return this.page.locator('.monaco-dialog-box');
  }

  /** Runs a command from the palette, by its title or a part of it. */
  command(title: string): Promise<void> {
    return this.#quickOpen(`>${title}`, title);
  }

  openFile(name: string): Promise<void> {
    return this.#quickOpen(name, name.split('/').at(-1) ?? name);
  }

  // A view that is still loading may take the focus, which closes the palette; and a command shows only once it applies.
  async #quickOpen(typed: string, label: string): Promise<void> {
    const moment = { timeout: 5000 };
    await eventually(async () => {
      await this.page.locator('.part.statusbar').focus();
      await this.page.keyboard.press('F1');
      await this.quickInput.locator('input.input').fill(typed, moment);
      await this.choice(label).click({ ...moment, trial: true });
      // In one step, so that the row is either clicked once or not at all.
      const wasClicked = await this.choice(label).evaluate(
        (row: HTMLElement) => {
          const isVisible = row.checkVisibility();
          if (isVisible) row.click();
          return isVisible;
        },
        undefined,
        moment,
      );
      assert.ok(wasClicked, 'The palette has closed.');
    });
  }

  lens(title: Text): Locator {
    return this.page.locator('.codelens-decoration a', { hasText: title });
  }

  /** A row of the open quick pick. */
  choice(label: Text): Locator {
    return this.quickInput.locator('.quick-input-list .monaco-list-row').filter({ hasText: label }).first();
  }

  async pick(label: Text): Promise<void> {
    await this.choice(label).click();
  }

  /** Answers the input box that shows `prompt` in its title or message. */
  async answer(prompt: Text, text: string): Promise<void> {
    const input = this.quickInput.filter({ hasText: prompt }).locator('input.input');
    // The palette may still be closing, and show the same words.
    await eventually(async () => assert.doesNotMatch(await input.inputValue(), /^>/));
    await input.fill(text);
    await input.press('Enter');
  }

  /** Types a task into the front door, and starts it once the door shows that it will use these. */
  async start(sentence: string, ...shown: Text[]): Promise<void> {
    await this.command('Start adversarial loop');
    for (const text of shown) await this.choice(text).waitFor();
    await this.answer('Start adversarial loop', sentence);
  }

  /** Answers "Choose agents", which is open, with two commands and no arbiter. */
  async chooseAgents(builder: string, reviewer: string): Promise<void> {
    for (const [index, command] of [builder, reviewer].entries()) {
      await this.quickInput.getByText(`Choose agents (${index + 1}/3)`).waitFor();
      await this.pick('Another command');
      await this.answer('Agent command', command);
    }
    await this.pick('Nobody');
  }

  /** The names in a tree row's context menu. */
  async menuOf(name: Text): Promise<string[]> {
    await eventually(async () => {
      await this.treeItem(name).click({ button: 'right' });
      await this.page.getByRole('menuitem').first().waitFor({ timeout: 3000 });
    });
    const names = await this.page.getByRole('menu').getByRole('menuitem').locator('.action-label').allInnerTexts();
    await this.page.keyboard.press('Escape');
    return names;
  }

  /** Ends a quick pick that takes several rows. */
  async confirmPicks(): Promise<void> {
    await this.quickInput.getByRole('button', { name: 'OK' }).click();
  }

  /** Types at the start or the end of the active editor, and leaves it unsaved. */
  async typeInEditor(text: string, where: 'start' | 'end' = 'start'): Promise<void> {
    await this.page.locator('.editor-group-container.active .monaco-editor .view-line').last().click();
    await this.page.keyboard.press('ControlOrMeta+a');
    await this.page.keyboard.press(where === 'start' ? 'ArrowLeft' : 'ArrowRight');
    await this.page.keyboard.insertText(text);
    await this.page.locator('.tab.active.dirty').waitFor();
  }

  async typeInTerminal(line: string, expected: Text): Promise<void> {
    const terminal = this.page.locator('.terminal-wrapper.active .xterm');
    await terminal
      .locator('.xterm-rows')
      .getByText(/[$#%>]\s*$/)
      .first()
      .waitFor();
    await terminal.click();
    await this.page.keyboard.type(`${line}\n`);
    await terminal.locator('.xterm-rows > div', { hasText: expected }).first().waitFor();
  }

  /** Fills the comment box that has the focus, and presses one of its buttons. */
  async comment(text: string, button: string): Promise<void> {
    const form = this.page.locator('.review-widget:has(.monaco-editor.focused)');
    await form.waitFor();
    await this.page.keyboard.insertText(text);
    await form.locator('.monaco-button', { hasText: button }).click();
  }

  /** A button in the title bar of a view in the side bar. */
  async viewAction(name: string): Promise<void> {
    const sidebar = this.page.locator('.part.sidebar');
    await eventually(async () => {
      await sidebar.locator('.pane').first().hover();
      await sidebar.getByRole('button', { name, exact: true }).first().click({ timeout: 3000 });
    });
  }

  async showRuns(): Promise<void> {
    await this.command('Focus on Runs View');
    await this.page.keyboard.press('Home');
  }

  /** A row in the side bar, by its screen-reader label. */
  treeItem(name: Text): Locator {
    return this.page.locator('.part.sidebar').getByRole('treeitem', { name }).first();
  }

  async expand(name: Text): Promise<void> {
    const item = this.treeItem(name);
    await eventually(async () => {
      if ((await item.getAttribute('aria-expanded')) === 'false') await item.locator('.monaco-tl-twistie').click();
      await item.and(this.page.locator('[aria-expanded=true]')).waitFor({ timeout: 3000 });
    });
  }

  async inlineAction(name: Text, action: Text): Promise<void> {
    await eventually(async () => {
      await this.treeItem(name).hover();
      await this.treeItem(name).getByRole('button', { name: action }).click({ timeout: 3000 });
    });
  }

  async contextAction(name: Text, action: Text): Promise<void> {
    const entry = this.page.getByRole('menuitem', { name: action });
    await eventually(async () => {
      if (await this.page.getByRole('menu').isVisible()) await this.page.keyboard.press('Escape');
      await this.treeItem(name).click({ button: 'right' });
      await entry.hover({ timeout: 3000 });
    });
    await this.page.keyboard.press('Enter');
  }

  /** A notification, from the notification centre, where it does not fade. */
  async notification(text: Text): Promise<Locator> {
    const centre = this.page.locator('.notifications-center.visible');
    const item = centre.locator('.notification-list-item').filter({ hasText: text }).first();
    await eventually(async () => {
      if (!(await centre.isVisible())) await this.page.locator('[id="status.notifications"]').click();
      await item.waitFor({ timeout: 3000 });
    });
    return item;
  }

  async pressInNotification(text: Text, button: Text): Promise<void> {
    const item = await this.notification(text);
    await item
      .getByRole('button', { name: button })
      .or(item.getByRole('link', { name: button }))
      .first()
      .click();
    const hide = this.page.locator('.notifications-center.visible .codicon-notifications-hide');
    await hide.click({ timeout: 1000 }).catch(() => undefined); // it hides by itself once it is empty
  }

  /** Waits until no notification says this. */
  async withoutNotification(text: Text): Promise<void> {
    await this.page.locator('.notification-list-item:visible', { hasText: text }).first().waitFor({ state: 'hidden' });
  }

  /** The active editor's tab and line. */
  async cursor(): Promise<{ tab: string; line: number }> {
    const tab = await this.page.locator('.editor-group-container.active .tab.active .label-name').innerText();
    const position = await this.page.locator('[id="status.editor.selection"]').innerText({ timeout: 3000 });
    return { tab, line: Number(/Ln (\d+)/.exec(position)?.[1]) };
  }

  async setTheme(theme: Theme): Promise<void> {
    await this.command('Preferences: Color Theme');
    await this.quickInput.getByPlaceholder(/Select Color Theme/).fill(THEMES[theme]);
    await this.pick(THEMES[theme]);
    await this.page.locator(`.monaco-workbench.${THEME_CLASSES[theme]}`).waitFor();
  }

  async reload(): Promise<void> {
    const loaded = this.page.waitForEvent('load');
    await this.command('Developer: Reload Window');
    await loaded;
    await this.#ready();
  }

  /** Closes editors and notifications, so that the next test starts from a bare window. */
  async tidy(): Promise<void> {
    await this.page.keyboard.press('Escape');
    await this.command('Notifications: Clear All Notifications');
    const isDirty = (await this.page.locator('.tab.dirty').count()) > 0;
    await this.command('View: Close All Editors');
    if (isDirty) await this.dialog.getByRole('button', { name: "Don't Save" }).click();
  }

  /** One picture, or with TEST_THEMES set, one in each theme. `reopen` brings back a box that a change of theme closes. */
  async screenshots(name: string, reopen?: () => Promise<void>): Promise<void> {
    if (!process.env.TEST_THEMES) await this.screenshot(`${name}-dark`);
    for (const theme of process.env.TEST_THEMES ? (['light', 'high-contrast', 'dark'] as const) : []) {
      await this.setTheme(theme);
      await reopen?.();
      await this.screenshot(`${name}-${theme}`);
    }
  }

  /** Saves a picture of the window as out/screenshots/NAME.png. */
  async screenshot(name: string): Promise<string> {
    const path = join(projectRoot, 'out/screenshots', `${name.replace(/[^\w.-]+/g, '-')}.png`);
    await this.page.screenshot({ path });
    return path;
  }
}
