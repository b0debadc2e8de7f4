import { setMaxListeners } from 'node:events';
import type * as z from 'zod';
import { checkoutNow } from '../git/checkout.js';
import { diffBetween } from '../git/diff.js';
import { keptRefOf } from '../git/kept-refs.js';
import { Pool } from '../git/pool.js';
import { Repository } from '../git/repository.js';
import { differences } from '../git/trees.js';
import type { FileChange } from '../model/change.js';
import type { NewEvent } from '../model/events.js';
import type { CodeVersion } from '../model/job.js';
import { trustedBaseOf, type RunState } from '../model/state.js';
import type { SystemSandbox } from '../process/sandbox/system.js';
import { KEPT_FOLDERS } from '../project/dependencies.js';
import { leftoverOf } from '../project/leftovers.js';
import type { Journal } from '../store/journal.js';
import { runFiles, type RunFiles } from '../store/paths.js';
import { sandboxFor } from './sandbox/system.js';
import { Shared } from './shared.js';

/** A run in the hands of its worker: the journal, and what its moves share. */
export class Run {
  readonly repository: Repository;
  readonly pool: Pool;
  readonly files: RunFiles;
  shared: Shared;
  /** What the user must have been told before any agent is called. */
  preflight: Promise<void> = Promise.resolve();
  readonly #remembered = new Map<string, unknown>();
  #sandbox?: Promise<SystemSandbox>;
  #stopper = new AbortController();

  /** `journal` has not been read yet. */
  constructor(
    readonly journal: Journal,
    commonDir: string,
  ) {
    journal.listen((event) => {
      if (event.type === 'remembered') this.#remembered.set(event.key, event.value);
    });
    const { id, origin } = journal.read();
    const checkout = checkoutNow(origin.checkout, commonDir);
    if (checkout !== origin.checkout) this.record({ type: 'moved', checkout, workdir: checkout });
    this.repository = new Repository(checkout, commonDir);
    this.pool = new Pool(this.repository, { leftoverOf, kept: KEPT_FOLDERS });
    this.files = runFiles(commonDir, id);
    this.shared = new Shared(this.state.settings);
  }

  get state(): RunState {
    return this.journal.state;
  }

  get signal(): AbortSignal {
    return this.#stopper.signal;
  }

  /** Begins a stretch of work, which lasts until the run has an outcome. */
  start(): void {
    setMaxListeners(0, this.signal);
    this.shared = new Shared(this.state.settings);
    this.#sandbox = undefined;
    this.sandbox().catch(() => undefined); // tried while the first worktree is made, and awaited where it is needed
    this.record({ type: 'started' });
  }

  /** Ends a stretch of work, and whatever was getting ahead for it. */
  async rest(): Promise<void> {
    this.#stopper.abort(new Error('The run is at rest.'));
    await this.shared.settle();
    this.#stopper = new AbortController();
  }

  stop(reason: Error): void {
    this.#stopper.abort(reason);
  }

  record(...events: NewEvent[]): void {
    this.journal.append(...events);
  }

  /** Tells the user something, once. */
  notice(text: string, inTerminal?: string): void {
    if (!this.state.notices.includes(text)) this.record({ type: 'noticed', text, inTerminal });
  }

  /** The result that the journal holds under this key. */
  recall<Value>(key: string, schema: z.ZodType<Value>): Value | undefined {
    return this.#remembered.has(key) ? schema.parse(this.#remembered.get(key)) : undefined;
  }

  /** Does the work unless the journal holds its result. */
  async once<Value>(key: string, schema: z.ZodType<Value>, work: () => Promise<Value>): Promise<Value> {
    const known = this.recall(key, schema);
    if (known !== undefined) return known;
    const value = await work();
    this.record({ type: 'remembered', key, value });
    return value;
  }

  diff(from: Pick<CodeVersion, 'tree'>, to: Pick<CodeVersion, 'tree'>): Promise<FileChange[]> {
    return this.shared.diffs.get(`${from.tree} ${to.tree}`, () => diffBetween(this.repository, from.tree, to.tree));
  }

  /** Which files differ between two trees; from their diff, if that has been taken already. */
  changedPaths(from: string, to: string): Promise<{ path: string; added: boolean }[]> {
    const list = () => differences(this.repository, from, to);
    const pathsOf = ({ path, oldPath, status }: FileChange) => [
      { path, added: status === 'added' || status === 'renamed' },
      ...(oldPath === undefined ? [] : [{ path: oldPath, added: false }]),
    ];
    const diff = this.shared.diffs.peek(`${from} ${to}`);
    return (
      diff?.then((changes) => changes.flatMap(pathsOf), list) ?? this.shared.changedPaths.get(`${from} ${to}`, list)
    );
  }

  sandbox(): Promise<SystemSandbox> {
    return (this.#sandbox ??= sandboxFor(this.state.settings));
  }

  /** A file of the commit whose configuration counts. */
  async trustedFile(path: string): Promise<Buffer | undefined> {
    const { tree } = trustedBaseOf(this.state);
    const names = await this.repository.rootNames(tree);
    if (!names.includes(path.split('/')[0] ?? '')) return undefined;
    return this.shared.trustedFiles.get(path, () => this.repository.bytes(tree, path));
  }

  /** Where work that is not part of the result is kept. */
  keptRef(name: string): string {
    return keptRefOf(this.state.id, name);
  }
}

/** Like Promise.all, but lets the others finish when one fails: their results are paid for, and will be needed. */
export async function allFinished<Value>(work: readonly (Value | Promise<Value>)[]): Promise<Value[]> {
  await Promise.allSettled(work);
  return Promise.all(work);
}
