import * as vscode from 'vscode';
import type { Focus } from '../../model/page-messages.js';
import { keyOf, type RunRef } from '../run-ref.js';
import type { Services } from '../services.js';
import { RunPage } from './run-page.js';

/** The open run pages, one for each run. */
export class RunPages {
  private readonly pages = new Map<string, RunPage>();

  constructor(private readonly services: Services) {}

  show(run: RunRef, focus?: Focus): void {
    const page = this.pages.get(keyOf(run)) ?? this.adopt(createPanel(run), run);
    page.reveal(focus);
  }

  /** Takes over a panel that the editor brought back after a reload. */
  restore(panel: vscode.WebviewPanel, run: RunRef): void {
    // The editor restores a background tab only when it is shown, so the run may have got a new page meanwhile.
    this.pages.get(keyOf(run))?.close();
    this.adopt(panel, run);
  }

  /** Leaves the panels open, so that the editor can restore them. */
  dispose(): void {
    for (const page of this.pages.values()) page.dispose();
    this.pages.clear();
  }

  private adopt(panel: vscode.WebviewPanel, run: RunRef): RunPage {
    const page = new RunPage(panel, run, this.services);
    this.pages.set(keyOf(run), page);
    panel.onDidDispose(() => {
      page.dispose();
      if (this.pages.get(keyOf(run)) === page) this.pages.delete(keyOf(run));
    });
    return page;
  }
}

function createPanel(run: RunRef): vscode.WebviewPanel {
  // Opening a finding hides the page, and coming back must not cost a large diff's rendering again.
  const options = { retainContextWhenHidden: true, enableFindWidget: true };
  return vscode.window.createWebviewPanel('adversarialLoop.run', run.id, vscode.ViewColumn.Active, options);
}
