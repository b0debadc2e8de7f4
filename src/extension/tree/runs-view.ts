import { basename, dirname } from 'node:path';
import * as vscode from 'vscode';
import type { Runs } from '../../client/runs.js';
import { needsUser } from '../../model/summary.js';
import { counted } from '../../model/words.js';
import type { ListedRun, Repositories } from '../repositories.js';
import type { Places } from '../review/places.js';
import { keyOf } from '../run-ref.js';
import { describeFilter, pickFilter, showsRun, type Filter } from './filter.js';
import { row, type Node } from './node.js';
import { RunNode } from './run-node.js';

const FILTER = 'filter';
/** Runs that show at first, and that each "Show older runs" adds. */
const PAGE = 50;

export class RunsView implements vscode.TreeDataProvider<Node>, vscode.Disposable {
  readonly #changed = new vscode.EventEmitter<Node[] | undefined>();
  readonly onDidChangeTreeData = this.#changed.event;
  readonly #view = vscode.window.createTreeView('adversarialLoop.runs', {
    treeDataProvider: this,
    canSelectMany: true,
    showCollapseAll: true,
  });
  /** The editor refreshes one row only if it is given the object that it already has. */
  readonly #nodes = new Map<string, RunNode>();
  readonly #subscriptions: vscode.Disposable;
  #shown = PAGE;

  constructor(
    private readonly repositories: Repositories,
    private readonly places: Places,
    private readonly memory: vscode.Memento,
    /** Until then the view shows that it is loading, not that it is empty. */
    private readonly ready: Promise<void>,
  ) {
    this.#subscriptions = vscode.Disposable.from(
      this.#view,
      repositories.onDidChangeList(() => this.#refresh()),
      repositories.onDidChangeRun(({ before, ...run }) => {
        const outdated = this.#nodes.get(keyOf(run))?.outdated(run.summary) ?? [];
        if (before && showsRun(this.#filter, before) !== showsRun(this.#filter, run.summary)) this.#refresh();
        else if (outdated.length > 0) this.#changed.fire(outdated);
        if (before && needsUser(before) !== needsUser(run.summary)) this.#count();
      }),
      places.onDidChange(() => {
        const moved = [...this.#nodes.values()].filter((node) => node.showsUserFiles);
        if (moved.length > 0) this.#changed.fire(moved);
      }),
    );
    this.#refresh();
  }

  get #filter(): Filter {
    return this.memory.get<Filter>(FILTER, []);
  }

  async chooseFilter(): Promise<void> {
    await this.setFilter((await pickFilter(this.#filter)) ?? this.#filter);
  }

  async setFilter(filter: Filter): Promise<void> {
    await this.memory.update(FILTER, filter);
    this.#refresh();
  }

  showOlder(): void {
    this.#shown += PAGE;
    this.#refresh();
  }

  #refresh(): void {
    this.#view.message = describeFilter(this.#filter);
    void vscode.commands.executeCommand('setContext', 'adversarialLoop.filtered', this.#filter.length > 0);
    this.#count();
    this.#changed.fire(undefined);
  }

  #count(): void {
    const value = this.repositories.listed().filter(({ summary }) => needsUser(summary)).length;
    this.#view.badge = { value, tooltip: `${counted(value, 'run')} ${value === 1 ? 'needs' : 'need'} you` };
  }

  getTreeItem(node: Node): vscode.TreeItem {
    return node.item();
  }

  async getChildren(node?: Node): Promise<Node[]> {
    if (node) return node.children?.() ?? [];
    await this.ready;
    const shown = this.repositories.listed().filter(({ summary }) => showsRun(this.#filter, summary));
    const { checkouts } = this.repositories;
    if (checkouts.length < 2) return this.#runNodes(shown, 'all');
    return checkouts.flatMap((runs) => {
      const own = shown.filter((run) => run.runs === runs);
      return own.length > 0 ? [this.#repositoryNode(runs, own)] : [];
    });
  }

  #repositoryNode({ repository: { checkout } }: Runs, own: ListedRun[]): Node {
    const look = {
      label: basename(checkout),
      description: dirname(checkout),
      tooltip: checkout,
      spoken: 'repository',
      icon: new vscode.ThemeIcon('repo'),
    };
    return {
      item: () => row({ ...look, id: checkout, fold: 'Expanded' }),
      children: () => this.#runNodes(own, checkout),
    };
  }

  #runNodes(listed: ListedRun[], parent: string): Node[] {
    const nodes: Node[] = listed.slice(0, this.#shown).map(({ runs, id, summary }, index) => {
      const key = keyOf({ runs, id });
      const known = this.#nodes.get(key);
      const node =
        known?.run.runs === runs
          ? known
          : new RunNode({ runs, id }, summary, this.places, () => this.#filter, index === 0);
      node.summary = this.repositories.summary(node.run) ?? summary;
      this.#nodes.set(key, node);
      return node;
    });
    const description = `${listed.length - nodes.length} more`;
    const older = () =>
      row({ id: `${parent}\nolder`, label: 'Show older runs', description, click: ['showOlder', {}] });
    return listed.length > nodes.length ? [...nodes, { item: older }] : nodes;
  }

  dispose(): void {
    this.#subscriptions.dispose();
  }
}
