// The agents in use, with their quota. Nothing is checked or watched until the view is opened.
import { mkdirSync, statSync, watch, type FSWatcher } from 'node:fs';
import { dirname } from 'node:path';
import * as vscode from 'vscode';
import { showError } from '../messages.js';
import { SECTION } from '../settings.js';

export const writtenAt = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.mtimeMs;

export interface AgentRows {
  rows: vscode.TreeItem[];
  /** When one of these is written, the rows may be out of date. Each comes with the time of the version that was read. */
  files: Map<string, number | undefined>;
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
    this.#watch(new Map());
    try {
      const { rows, files } = await this.load();
      this.#watch(files);
      return rows;
    } catch (error) {
      showError(error);
      return [];
    }
  }

  #watch(files: AgentRows['files']): void {
    for (const watcher of this.#watchers) watcher.close();
    this.#watchers = [...files].map(([file, seen]) => {
      const refreshIfWritten = () => writtenAt(file) !== seen && this.refresh();
      mkdirSync(dirname(file), { recursive: true });
      const watcher = watch(dirname(file), refreshIfWritten);
      refreshIfWritten();
      return watcher.on('error', () => watcher.close());
    });
  }

  dispose(): void {
    this.#watch(new Map());
    this.#subscriptions.dispose();
  }
}
