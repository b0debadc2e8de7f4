// The repository that agents, gates and installs find in a pooled worktree. It reads as the user's, but the branches,
// stashes, hooks and settings that they change are its own, and go at the next reset.
import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { syncContents, textIn } from '../store/files.js';
import type { Repository } from './repository.js';

const SHA256_LENGTH = 64;

export class Throwaway {
  constructor(
    readonly repository: Repository,
    readonly folder: string,
  ) {}

  async renew(commit: string, index: string): Promise<void> {
    const shallow = textIn(this.#shared('shallow'));
    syncContents(this.folder, {
      HEAD: `${commit}\n`,
      config: await this.#config(commit),
      // Runs move their branches all the time, so those would be out of date.
      'packed-refs': (await this.repository.refs()).replace(/^\w+ refs\/heads\/loop\/.*\n/gm, ''),
      objects: { info: { alternates: `${this.#shared('objects')}\n` } },
      refs: {},
      hooks: {},
      info: {},
      ...(shallow !== undefined && { shallow }),
      // Submodules that set-up has fetched keep their files in the worktree, and so must keep their history.
      modules: undefined,
    });
    copyFileSync(index, join(this.folder, 'index'));
  }

  /** Nobody has made or checked out another commit since it was renewed. */
  isAt(commit: string): boolean {
    return textIn(join(this.folder, 'HEAD'))?.trim() === commit;
  }

  /** Git writes a branch that it moves to a file of its own. */
  hasMoved(branch: string): boolean {
    return existsSync(join(this.folder, 'refs/heads', branch));
  }

  #shared(name: string): string {
    return join(this.repository.commonDir, name);
  }

  /** Git takes a repository's format only from its own file, never from one that is included. */
  async #config(commit: string): Promise<string> {
    const quoted = (path: string) => JSON.stringify(path);
    const hasHooksPath = (await this.repository.config()).has('core.hookspath');
    const isSha256 = commit.length === SHA256_LENGTH;
    return [
      `[lfs]\nstorage = ${quoted(this.#shared('lfs'))}`,
      `[include]\npath = ${quoted(this.#shared('config'))}`,
      `[core]\nrepositoryFormatVersion = ${Number(isSha256)}\nbare = false\nsparseCheckout = false`,
      hasHooksPath ? `hooksPath = ${quoted(join(this.folder, 'hooks'))}` : '',
      isSha256 ? '[extensions]\nobjectFormat = sha256\n' : '',
    ].join('\n');
  }
}
