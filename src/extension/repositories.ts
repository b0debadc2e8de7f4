// The repositories of this window, and a summary of each of their runs, kept fresh by the file system's events.
import { statSync } from 'node:fs';
import * as vscode from 'vscode';
import type { Runs } from '../client/runs.js';
import type { RunSummary } from '../model/summary.js';
import { runFiles } from '../store/paths.js';
import { guarded } from './messages.js';
import type { RunRef } from './run-ref.js';

export interface ListedRun extends RunRef {
  summary: RunSummary;
}

/** A work tree of a repository: the main one, or a linked one. */
interface Checkout {
  runs: Runs;
  /** The folders through which the window reaches it. */
  folders: Set<string>;
}

/** All checkouts of a repository keep their runs in one place. */
interface Entry {
  checkouts: [Checkout, ...Checkout[]];
  summaries: Map<string, RunSummary>;
  unwatch: () => void;
}

export class Repositories implements vscode.Disposable {
  /** By git folder. */
  readonly #entries = new Map<string, Entry>();
  readonly #runChanged = new vscode.EventEmitter<ListedRun & { before?: RunSummary }>();
  readonly #listChanged = new vscode.EventEmitter<void>();
  readonly onDidChangeRun = this.#runChanged.event;
  /** A checkout or a run came or went. */
  readonly onDidChangeList = this.#listChanged.event;

  constructor(private readonly findRuns: (folder: string) => Promise<Runs | undefined>) {}

  /** One for each repository. */
  get all(): Runs[] {
    return [...this.#entries.values()].map(({ checkouts }) => checkouts[0].runs);
  }

  /** One for each checkout. */
  get checkouts(): Runs[] {
    return this.#checkouts().map(({ runs }) => runs);
  }

  #checkouts(): Checkout[] {
    return [...this.#entries.values()].flatMap(({ checkouts }) => checkouts);
  }

  /** Newest first. */
  listed(): ListedRun[] {
    return [...this.#entries.values()]
      .flatMap((entry) => [...entry.summaries.values()].map((summary) => listedIn(entry, summary)))
      .sort((a, b) => b.summary.createdAt - a.summary.createdAt);
  }

  summary({ runs, id }: RunRef): RunSummary | undefined {
    return this.#entries.get(runs.repository.commonDir)?.summaries.get(id);
  }

  /** Nothing, if the folder is in no repository. */
  async open(folder: string): Promise<Runs | undefined> {
    const known = this.#checkouts().find(({ folders }) => folders.has(folder));
    if (known) return known.runs;
    const found = await this.findRuns(folder);
    if (!found) return undefined;
    const isSame = ({ runs }: Checkout) => runs.repository.checkout === found.repository.checkout;
    const checkout = this.#checkouts().find(isSame) ?? this.#add(found);
    checkout.folders.add(folder);
    return checkout.runs;
  }

  #add(runs: Runs): Checkout {
    const checkout = { runs, folders: new Set<string>() };
    const entry = this.#entries.get(runs.repository.commonDir);
    if (entry) entry.checkouts.push(checkout);
    else {
      const refresh = guarded((id: string) => this.refresh({ runs, id }));
      const unwatch = runs.watch((id) => void refresh(id));
      const summaries = new Map(runs.list().map((summary) => [summary.id, summary]));
      this.#entries.set(runs.repository.commonDir, { checkouts: [checkout], summaries, unwatch });
    }
    this.#listChanged.fire();
    return checkout;
  }

  refresh({ runs, id }: RunRef): void {
    const entry = this.#entries.get(runs.repository.commonDir);
    if (!entry) return;
    const before = entry.summaries.get(id);
    const summary = summaryIfAny(runs, id);
    if (summary) entry.summaries.set(id, summary);
    else entry.summaries.delete(id);
    if (!before !== !summary) this.#listChanged.fire();
    if (summary) this.#runChanged.fire({ ...listedIn(entry, summary), before });
  }

  /** Forgets the checkouts that the window reached only through folders for which `isGone` holds. */
  close(isGone: (folder: string) => boolean): void {
    for (const [commonDir, entry] of this.#entries) {
      const [first, ...rest] = entry.checkouts.filter((checkout) => !reachedThrough(checkout).every(isGone));
      if (first) entry.checkouts = [first, ...rest];
      else {
        entry.unwatch();
        this.#entries.delete(commonDir);
      }
    }
    this.#listChanged.fire();
  }

  dispose(): void {
    for (const { unwatch } of this.#entries.values()) unwatch();
  }
}

/** A run belongs to the checkout that it started in. If the window lacks that one, it shows with the first. */
function listedIn({ checkouts }: Entry, summary: RunSummary): ListedRun {
  const { runs } = checkouts.find((it) => it.runs.repository.checkout === summary.checkout) ?? checkouts[0];
  return { runs, id: summary.id, summary };
}

/** Opening a run's file opens the checkout's root, which may lie above the window's folders. */
function reachedThrough({ runs, folders }: Checkout): string[] {
  const inner = [...folders].filter((folder) => folder !== runs.repository.checkout);
  return inner.length > 0 ? inner : [...folders];
}

/** `adversarial clean` may have removed the run, or its journal may still be empty. */
function summaryIfAny(runs: Runs, id: string): RunSummary | undefined {
  const summary = runs.summary(id);
  if (summary.status !== 'unreadable') return summary;
  const { journal } = runFiles(runs.repository.commonDir, id);
  return statSync(journal, { throwIfNoEntry: false })?.size ? summary : undefined;
}
