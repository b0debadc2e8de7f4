// The run page, as a user finds things in it: by role and name.
import type { Locator } from 'playwright-core';
import type { Script } from '../../support/project.js';
import { eventually, runRow, type Editor } from './editor.js';
import type { Session } from './session.js';

type Text = string | RegExp;

/** Notifications would lie on top of the page. */
export const QUIET = { settings: { 'adversarialLoop.notifications': 'none' } };

export class RunPage {
  private constructor(readonly editor: Editor) {}

  static async open(editor: Editor, id: string): Promise<RunPage> {
    await editor.showRuns();
    const page = new RunPage(editor);
    // The editor drops a click on a row that it is redrawing.
    await eventually(async () => {
      await editor.treeItem(runRow(id)).click();
      await page.body.getByTitle(`The run ${id},`).waitFor({ timeout: 10_000 });
    });
    await page.verdict.waitFor();
    return page;
  }

  get body(): Locator {
    return this.editor.webview.locator('body');
  }

  get verdict(): Locator {
    return this.body.getByRole('heading', { level: 1 });
  }

  get checks(): Locator {
    return this.body.getByRole('list', { name: 'Checks' });
  }

  region(name: Text): Locator {
    return this.body.getByRole('region', { name, exact: true });
  }

  finding(id: string, within: Locator = this.region('Findings')): Locator {
    return within.getByRole('article', { name: `Finding ${id}:` });
  }

  line(text: Text): Locator {
    return this.region('Changes').locator('.line', { hasText: text });
  }

  press(name: Text, within: Locator = this.body): Promise<void> {
    return within.getByRole('button', { name, exact: true }).click();
  }

  /** The names of the buttons on top. */
  offers(): Promise<string[]> {
    return this.body.getByRole('group', { name: 'Decide on this run' }).getByRole('button').allInnerTexts();
  }

  /** Waits until a part of the page shows all of these. */
  async shows(part: Locator, ...texts: Text[]): Promise<void> {
    for (const text of texts) await part.filter({ hasText: text }).first().waitFor();
  }

  says(verdict: Text): Promise<void> {
    return this.shows(this.verdict, verdict);
  }

  /** Comes back to the page, which was opened first. */
  async comeBack(): Promise<void> {
    await this.editor.page.locator('.tab').first().click();
    await this.verdict.waitFor();
  }

  opened(tab: RegExp): Promise<void> {
    return this.editor.page.locator('.tab.active', { hasText: tab }).waitFor();
  }
}

/** Runs a loop from the terminal to the given exit code, and opens its page. */
export async function finishedRun(session: Session, feature: string, code: number, script: Script, ...flags: string[]) {
  session.project.script(script);
  await session.project.run(code, '--feature', feature, '--no-merge', ...flags);
  return RunPage.open(session.editor, `${feature}/1`);
}

/** Starts a command of the terminal in the background, and opens its page. */
export async function liveRun({ project, editor }: Session, feature: string, script: Script, args = project.runArgs()) {
  project.script(script);
  await project.cli(0, [...args, '--feature', feature, '--no-merge', '--detach']);
  return RunPage.open(editor, `${feature}/1`);
}
