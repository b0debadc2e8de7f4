import { copyFileSync, mkdirSync, rmSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { dirname, join, resolve } from 'node:path';
import type { CodeVersion } from '../model/job.js';
import type { ChildRegistry } from '../process/child.js';
import { syncContents, namesIn, realPath, replaceFile, statsOf, textIn } from '../store/files.js';
import { withLock } from '../store/lock.js';
import { gitDirOf } from './checkout.js';
import { configured, GitError, NO_HOOKS, type Git } from './git.js';
import { shareFilterFiles } from './filter-files.js';
import { KnownState, WatchedGit } from './known-state.js';
import type { Repository } from './repository.js';
import type { Slot } from './slot.js';
import type { LeftoverRule } from './staging.js';
import { fillSubmodules } from './submodules.js';
import { Throwaway } from './throwaway.js';

/** What the project layer knows of the files in a worktree. */
export interface FileRules {
  leftoverOf: LeftoverRule;
  /** Patterns of dependency folders and caches, which outlast a reset. */
  kept: readonly string[];
}

// The user's configuration must not thin a worktree out, or make git overlook a change in it.
const PLAIN = configured({
  'core.sparseCheckout': 'false',
  'index.sparse': 'false',
  'core.splitIndex': 'false',
  'core.fsmonitor': 'false',
  'core.ignoreStat': 'false',
  'core.checkStat': 'default',
  'core.trustctime': 'true',
  'core.untrackedCache': 'false',
  'core.bare': 'false',
  'core.longpaths': 'true',
  'submodule.recurse': 'false',
  'checkout.workers': '0',
});
const OUR_INDEX = 'index.adversarial';
/** What a worktree's git folder holds when nothing is in progress. The rest is a hook's, or a crash's. */
const AT_REST = new Set(['HEAD', 'commondir', 'gitdir', 'refs', 'reftable', OUR_INDEX]);

/** A pooled worktree. The engine has its own git folder and index there, so an agent's use of git cannot mislead it. */
export class Worktree {
  readonly path: string;
  readonly throwaway: Throwaway;
  /** When it was last made to hold a commit. */
  resetAt = 0;
  readonly #known = new KnownState();

  constructor(
    readonly repository: Repository,
    readonly slot: Slot,
    readonly rules: FileRules,
  ) {
    this.path = slot.worktree;
    this.throwaway = new Throwaway(repository, join(slot.folder, 'repository.git'), this.path);
  }

  get #gitDir(): string {
    return this.slot.record.gitDir ?? '';
  }

  get git(): Git {
    const leading = [...NO_HOOKS, ...PLAIN, `--git-dir=${this.#gitDir}`, `--work-tree=${this.path}`];
    return new WatchedGit(this.#known, this.path, leading, { GIT_INDEX_FILE: join(this.#gitDir, OUR_INDEX) });
  }

  get exists(): boolean {
    const pointer = this.#gitDir && textIn(join(this.#gitDir, 'gitdir'))?.trim();
    return (
      Boolean(pointer) &&
      // A link in its place would lead a reset to somebody's real files.
      statsOf(this.path)?.isDirectory() === true &&
      realPath(dirname(resolve(this.#gitDir, pointer ?? ''))) === realPath(this.path)
    );
  }

  /** The way to run a program here, or to write files. Its processes are noted, so that they can be ended after a crash. */
  lend<Result>(work: (childRegistry: ChildRegistry) => Promise<Result>): Promise<Result> {
    return this.#known.writing(() => this.slot.registeringChildren(work));
  }

  /** These files outlast a reset. All else that set-up left goes at the next one. */
  keepFromSetUp(setUp: Slot['record']['setUp']): void {
    this.slot.note({ setUp });
    this.#known.drop();
  }

  /** What set-up made for other options goes at the next reset. */
  forgetSetUp(): void {
    rmSync(this.slot.stampFile, { force: true });
    this.keepFromSetUp(undefined);
  }

  /** Makes it hold exactly this commit, and the dependencies that it had. */
  async reset(version: CodeVersion, signal?: AbortSignal): Promise<void> {
    // Listed meanwhile, and awaited where they are needed.
    void Promise.allSettled([this.repository.refs(), this.repository.settings()]);
    if (!this.exists) await this.#create(version);
    try {
      await this.#checkOut(version, signal);
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      await this.#create(version);
      await this.#checkOut(version, signal);
    }
  }

  async #checkOut({ commit, tree }: CodeVersion, signal?: AbortSignal): Promise<void> {
    const known = this.#known.drop();
    for (const name of namesIn(this.#gitDir))
      if (!AT_REST.has(name)) rmSync(join(this.#gitDir, name), { recursive: true, force: true });
    this.#pointAt(this.throwaway.folder);
    await shareFilterFiles(this.repository, this.#gitDir);

    if (known.tree !== tree) await this.git.run(['checkout', '--quiet', '--force', '--detach', commit], { signal });
    else if (known.commit !== commit) await this.#detachAt(commit);
    if (!known.tidy) {
      const literal = (path: string) => `/${path.replace(/[\\*?[ ]/g, '\\$&')}`;
      const kept = [...this.rules.kept, ...(this.slot.record.setUp?.paths.map(literal) ?? [])];
      await this.git.run(['clean', '-ffdxq', ...kept.map((pattern) => `--exclude=${pattern}`)]);
    }
    await this.throwaway.renew(commit, join(this.#gitDir, OUR_INDEX));
    if (known.tree !== tree) await fillSubmodules(this.git, this.repository.checkout);
    this.#known.learn({ commit, tree, tidy: true });
    this.resetAt = Date.now();
  }

  /** Until the next reset, other programs find the user's own repository here. */
  rejoin(): void {
    copyFileSync(join(this.#gitDir, OUR_INDEX), join(this.#gitDir, 'index'));
    this.#pointAt(this.#gitDir);
  }

  /** Which git folder other programs find here. The engine's own calls name theirs. */
  #pointAt(gitDir: string): void {
    syncContents(join(this.path, '.git'), `gitdir: ${gitDir}\n`);
  }

  /** A detached HEAD is a file that holds the commit, and nobody else is using this one. */
  async #detachAt(commit: string): Promise<void> {
    const file = join(this.#gitDir, 'HEAD');
    if (textIn(file)?.startsWith('ref:')) await this.git.run(['update-ref', '--no-deref', 'HEAD', commit]);
    else replaceFile(file, `${commit}\n`);
  }

  async #create({ commit }: CodeVersion): Promise<void> {
    await this.remove();
    mkdirSync(dirname(this.path), { recursive: true });
    // Git reads every worktree's files while adding one, and trips over another that is half made.
    await withLock(join(dirname(this.slot.folder), 'adding'), () =>
      this.repository.git.run([
        ...PLAIN,
        'worktree',
        'add',
        '--quiet',
        '--force',
        '--force',
        '--no-checkout',
        '--detach',
        this.path,
        commit,
      ]),
    );
    this.slot.note({ gitDir: gitDirOf(this.path), editing: undefined, setUp: undefined });
    this.#known.learn({ tidy: true });
  }

  /** Node's rm never follows a link. */
  async remove(): Promise<void> {
    if (this.exists) await rm(this.#gitDir, { recursive: true, force: true });
    await rm(this.slot.stampFile, { force: true });
    await rm(dirname(this.path), { recursive: true, force: true, maxRetries: 3 });
    this.#known.drop();
  }

  /** What a look at the files has shown, so that the next reset does only what is needed. */
  learn(tree: string | undefined, tidy: boolean): void {
    this.#known.learn({ tree, tidy });
  }

  /** A lock that a crash left on the engine's own index. */
  unlock(): void {
    rmSync(join(this.#gitDir, `${OUR_INDEX}.lock`), { force: true });
  }
}
