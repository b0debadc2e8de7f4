import * as vscode from 'vscode';
import { messageOf } from '../../model/errors.js';
import { fromPageSchema, type Focus, type FromPage, type ToPage } from '../../model/page-messages.js';
import type { RunState } from '../../model/state.js';
import { nameOf } from '../appearance.js';
import { latest } from '../latest.js';
import { showError } from '../messages.js';
import type { RunRef } from '../run-ref.js';
import type { Services } from '../services.js';
import { DiffFeed } from './diff-feed.js';
import { pageHtml } from './page-html.js';
import { carryOut } from './requests.js';

/** A burst of events costs one message in this time; the first event of a burst is sent at once. */
const BURST_MS = 30;

/** Keeps one panel in step with its run. */
export class RunPage {
  private readonly diff: DiffFeed;
  private readonly unwatch: () => void;
  private readonly following: vscode.Disposable;
  private readonly sendLinks = latest(() => this.postLinks());
  private sentLinks = '';
  private listening = false;
  private stale = false;
  private pause: NodeJS.Timeout | undefined;
  private focus: Focus | undefined;

  constructor(
    private readonly panel: vscode.WebviewPanel,
    private readonly run: RunRef,
    private readonly services: Services,
  ) {
    const { extensionUri } = services.context;
    panel.title = nameOf(run.runs.summary(run.id));
    this.following = services.places.onDidChange(this.sendLinks);
    this.diff = new DiffFeed(run, (message) => this.post(message));
    this.unwatch = run.runs.watch((id) => {
      if (id !== run.id) return;
      this.stale = true;
      this.flush();
    });
    panel.onDidChangeViewState(() => this.flush());
    panel.webview.onDidReceiveMessage((message: unknown) => {
      const parsed = fromPageSchema.safeParse(message);
      if (parsed.success) void this.receive(parsed.data);
    });
    panel.iconPath = vscode.Uri.joinPath(extensionUri, 'media', 'icon.png');
    const assets = vscode.Uri.joinPath(extensionUri, 'dist', 'webview');
    panel.webview.options = { enableScripts: true, enableForms: true, localResourceRoots: [assets] };
    panel.webview.html = pageHtml(panel.webview, assets);
    this.diff.prepare();
  }

  reveal(focus?: Focus): void {
    this.focus = focus;
    this.panel.reveal();
    this.flush();
  }

  close(): void {
    this.panel.dispose();
  }

  dispose(): void {
    this.listening = false;
    clearTimeout(this.pause);
    this.unwatch();
    this.following.dispose();
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === 'ready') {
      this.listening = this.stale = true;
      this.sentLinks = '';
      this.flush();
    } else if (message.type === 'show-diff') {
      await this.diff.show(message.track, message.range);
    } else {
      const taken = await carryOut(this.services, this.run, message.request, this.diff).catch((error: unknown) => {
        showError(error);
        return false;
      });
      this.post({ type: 'done', id: message.id, taken });
    }
  }

  /** A hidden page is told nothing until it is shown again. */
  private flush(): void {
    if (!this.listening || !this.panel.visible || this.pause) return;
    if (this.stale) {
      this.stale = false;
      this.postRun();
      this.pause = setTimeout(() => {
        this.pause = undefined;
        this.flush();
      }, BURST_MS);
    }
    if (this.focus) this.post({ type: 'focus', focus: this.focus });
    this.focus = undefined;
  }

  private postRun(): void {
    const { runs, id } = this.run;
    try {
      const state = withoutHistory(runs.read(id));
      const summary = runs.summary(id);
      this.panel.title = nameOf(summary);
      this.post({ type: 'run', checkout: runs.repository.checkout, status: summary.status, state });
      void this.diff.placeFindings();
      this.sendLinks();
    } catch (error) {
      this.post({ type: 'unreadable', message: messageOf(error) });
    }
  }

  /** A finding's link says where it leads, which is where its line is now. */
  private async postLinks(): Promise<void> {
    const { run, services } = this;
    const status = services.repositories.summary(run)?.status ?? 'unreadable';
    if (!this.listening || status === 'unreadable') return;
    const found = await Promise.all(run.runs.read(run.id).tracks.map((track) => services.places.of(run, track)));
    const places = found.flat().map(({ finding, file, line }) => ({ finding: finding.id, file, line }));
    if (JSON.stringify(places) !== this.sentLinks) this.post({ type: 'links', places });
    this.sentLinks = JSON.stringify(places);
  }

  private post(message: ToPage): void {
    if (this.listening) void this.panel.webview.postMessage(message);
  }
}

/** Most of a long run's state is the activity of finished calls, which the page leaves to their logs. */
function withoutHistory(state: RunState): RunState {
  const calls = state.calls.map((call) => (call.endedAt === undefined ? call : { ...call, activity: [] }));
  return { ...state, calls, conversations: [] };
}
