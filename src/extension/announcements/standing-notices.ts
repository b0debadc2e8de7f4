// Notifications that go away when what they say no longer holds. An extension cannot close an ordinary one, so these
// are progress notifications, with links in place of buttons.
import * as vscode from 'vscode';
import { guarded, type Buttons } from '../messages.js';
import { withoutMarkup } from '../without-markup.js';

export interface Notice {
  /** A notice is shown once, however often it is set. */
  id: string;
  text: string;
  links: Buttons;
}

/** VS Code takes a text here as the label of the button that closes the notice, although its types do not say so. */
const CLOSE_BUTTON = 'Later' as unknown as boolean;

export class StandingNotices implements vscode.Disposable {
  /** By owner, then by notice. Disposing one closes it. */
  readonly #shown = new Map<string, Map<string, vscode.Disposable>>();
  #links = 0;

  /** Makes these the owner's notices: new ones show, and those that are missing close. */
  set(owner: string, notices: readonly Notice[]): void {
    const before = this.#shown.get(owner) ?? new Map<string, vscode.Disposable>();
    const now = new Map(notices.map((notice) => [notice.id, before.get(notice.id) ?? this.#show(notice)]));
    for (const [id, shown] of before) if (!now.has(id)) shown.dispose();
    if (now.size > 0) this.#shown.set(owner, now);
    else this.#shown.delete(owner);
  }

  keepOnly(owners: readonly string[]): void {
    for (const owner of this.#shown.keys()) if (!owners.includes(owner)) this.set(owner, []);
  }

  #show({ text, links }: Notice): vscode.Disposable {
    const commands = Object.entries(links).map(([label, press]) => {
      const id = `_adversarialLoop.link${this.#links++}`;
      const link = `[${label.replace(/[[\]]/g, '')}](command:${id})`;
      return { link, registration: vscode.commands.registerCommand(id, guarded(press)) };
    });
    // A bracket that the text leaves open would become the start of the first link.
    const title = `${withoutMarkup(text).replaceAll('[', '［').replaceAll(']', '］')} ${commands.map(({ link }) => link).join(' · ')}`;
    const closing = new vscode.EventEmitter<void>();
    const closed = new Promise<void>((resolve) => closing.event(resolve));
    const options = { location: vscode.ProgressLocation.Notification, title, cancellable: CLOSE_BUTTON };
    void vscode.window.withProgress(options, (progress) => {
      // A bar that kept moving would say that the run is at work.
      progress.report({ increment: 100 });
      return closed;
    });
    return vscode.Disposable.from(...commands.map(({ registration }) => registration), {
      dispose: () => closing.fire(),
    });
  }

  dispose(): void {
    this.keepOnly([]);
  }
}
