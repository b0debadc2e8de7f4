// The page with a repository's queue and the summary of its runs.
import { basename } from 'node:path';
import * as vscode from 'vscode';
import { moveTask, removeTask, setBudget, setPaused } from '../../client/queue/arrange.js';
import { markAsSeen, morningOf } from '../../client/queue/morning.js';
import type { Runs } from '../../client/runs.js';
import type { Row } from '../../model/morning.js';
import { morningRequestSchema, type MorningRequest, type MorningView } from '../../model/morning-messages.js';
import { dollarsIn } from '../../model/usage.js';
import { FOR_ACTIONS } from '../action-buttons.js';
import { guarded, runCommand } from '../messages.js';
import { pageHtml } from '../page/page-html.js';
import type { Services } from '../services.js';

/** An agent at work writes many events a second. */
const REDRAW_MS = 300;

const openPages = new Map<string, MorningPage>();

export function showMorningPage(services: Services, runs: Runs): void {
  const { commonDir } = runs.repository;
  const page = openPages.get(commonDir) ?? new MorningPage(services, runs, () => openPages.delete(commonDir));
  openPages.set(commonDir, page);
  page.reveal();
}

class MorningPage {
  readonly #panel: vscode.WebviewPanel;
  /** What the user has before them. */
  #rows: Row[] = [];
  #redraw?: NodeJS.Timeout;

  constructor(
    { context: { extensionUri }, repositories }: Services,
    private readonly runs: Runs,
    onClose: () => void,
  ) {
    const assets = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
    const title = `Queue: ${basename(runs.repository.checkout)}`;
    const options = { enableScripts: true, enableFindWidget: true, localResourceRoots: [assets] };
    this.#panel = vscode.window.createWebviewPanel('adversarialLoop.morning', title, vscode.ViewColumn.Active, options);
    this.#panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    this.#panel.webview.html = pageHtml(this.#panel.webview, assets, 'morning');
    const onMessage = guarded((message: unknown) =>
      this.#answer(morningRequestSchema.parse(message)).finally(() => this.#drawSoon(0)),
    );
    const subscriptions = vscode.Disposable.from(
      this.#panel.webview.onDidReceiveMessage(onMessage),
      repositories.onDidChangeRun(() => this.#drawSoon()),
      repositories.onDidChangeList(() => this.#drawSoon()),
      // The queue may have been arranged at the terminal meanwhile.
      vscode.window.onDidChangeWindowState(() => this.#drawSoon()),
    );
    this.#panel.onDidDispose(() => {
      clearTimeout(this.#redraw);
      subscriptions.dispose();
      onClose();
    });
  }

  reveal(): void {
    this.#panel.reveal();
    this.#drawSoon(0);
  }

  #drawSoon(ms = REDRAW_MS): void {
    const draw = guarded(() => {
      this.#redraw = undefined;
      if (openPages.get(this.runs.repository.commonDir) === this && this.#panel.visible) this.#draw();
    });
    this.#redraw ??= setTimeout(() => void draw(), ms);
  }

  #draw(): void {
    const morning = morningOf(this.runs);
    this.#rows = morning.rows;
    const view: MorningView = { ...morning, rows: morning.rows.map((row) => ({ ...row, button: buttonOf(row)?.[0] })) };
    void this.#panel.webview.postMessage(view);
  }

  async #answer(request: MorningRequest): Promise<unknown> {
    const { runs } = this;
    switch (request.type) {
      case 'ready':
        return undefined;
      case 'add':
        return runCommand('addToQueue');
      case 'pause':
      case 'resume':
        return setPaused(runs, request.type === 'pause');
      case 'budget':
        return askForBudget(runs);
      case 'seen':
        markAsSeen(runs, this.#rows);
        return undefined;
      case 'move':
        return moveTask(runs, request.id, request.place);
      case 'remove':
        return removeTask(runs, request.id);
      case 'show':
      case 'act': {
        const row = this.#rows.find(({ id }) => id === request.id);
        const command = request.type === 'act' ? row && buttonOf(row)?.[1] : undefined;
        return row && runCommand(command ?? 'showRun', { run: { runs, id: row.id } });
      }
    }
  }
}

/** A row says more than a notification, so it can also offer what leaves the machine. */
const BUTTONS: typeof FOR_ACTIONS = {
  ...FOR_ACTIONS,
  'open-pull-request': ['Open pull request', 'openPullRequest'],
  'post-review': ['Post review', 'postReview'],
};

const buttonOf = ({ recommended }: Row) => recommended && BUTTONS[recommended];

async function askForBudget(runs: Runs): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: 'The budget of the queue',
    prompt: 'In dollars, for all its tasks together. Leave it empty for no budget.',
    ignoreFocusOut: true,
    validateInput: (value) => (!value.trim() || dollarsIn(value) !== undefined ? undefined : 'Type a sum, such as 20.'),
  });
  if (typed !== undefined) await setBudget(runs, dollarsIn(typed));
}
