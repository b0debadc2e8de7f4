// The agents in use, with their quota. Nothing is checked or watched until the view is opened.
import { mkdirSync, statSync, watch, type FSWatcher } from 'node:fs';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { showError } from '../messages.js';
import { SECTION } from '../settings.js';

export interface AgentRows {
  rows: vscode.TreeItem[];
  /** When one of these is written, the rows may be out of date. */
  files: string[];
}

export class AgentsView implements vscode.TreeDataProvider<vscode.TreeItem>, vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.#changed.event;
  readonly #subscriptions = vscode.Disposable.from(
    vscode.window.registerTreeDataProvider('adversarialLoop.providers', this),
    vscode.workspace.onDidChangeConfiguration((event) => event.affectsConfiguration(SECTION) && this.refresh()),
  );
  #watchers: FSWatcher[] = [];

  constructor(private readonly load: () => Promise<AgentRows>) {}

  /** The editor puts this off for as long as the view is hidden. */
  refresh(): void {
    this.#changed.fire(undefined);
  }

  getTreeItem(item: vscode.TreeItem): vscode.TreeItem {
    return item;
  }

  async getChildren(): Promise<vscode.TreeItem[]> {
    // A check of quota writes its cache, which must not start another.
    this.#watch([]);
    try {
      const { rows, files } = await this.load();
      this.#watch(files);
      return rows;
    } catch (error) {
      showError(error);
      return [];
    }
  }

  #watch(files: readonly string[]): void {
    for (const watcher of this.#watchers) watcher.close();
    this.#watchers = files.map((file) => {
      const writtenAt = () => statSync(file, { throwIfNoEntry: false })?.mtimeMs;
      const seen = writtenAt();
      mkdirSync(dirname(file), { recursive: true });
      const watcher = watch(dirname(file), () => writtenAt() !== seen && this.refresh());
      return watcher.on('error', () => watcher.close());
    });
  }

  dispose(): void {
    this.#watch([]);
    this.#subscriptions.dispose();
  }
}
