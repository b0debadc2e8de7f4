// The repository that agents, gates and installs find in a pooled worktree. It reads as the user's, but the branches,
// stashes, hooks and settings that they change are its own, and go at the next reset. It has no remote.
import { copyFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { syncContents, textIn } from '../store/files.js';
import { formatSettings } from './configuration.js';
import { shareFilterFiles } from './filter-files.js';
import type { Repository } from './repository.js';

const SHA256_LENGTH = 64;

/** Settings that lead to a remote, may hold its token, or describe the layout of the user's own git folder. */
const NOT_COPIED =
  /^((remote|branch|url|http|credential|include|includeif|extensions)\.|submodule\..*\.url$|lfs\.(storage|(push)?url)$|core\.(worktree|bare|repositoryformatversion|sparsecheckout|hookspath)$)/;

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
      info: { exclude: textIn(this.#shared('info/exclude')) ?? '' },
      ...(shallow !== undefined && { shallow }),
      // Submodules that set-up has fetched keep their files in the worktree, and so must keep their history.
      modules: undefined,
    });
    copyFileSync(index, join(this.folder, 'index'));
    await shareFilterFiles(this.repository, this.folder);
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

  async #config(commit: string): Promise<string> {
    const settings = await this.repository.settings();
    const isSha256 = commit.length === SHA256_LENGTH;
    const own = {
      'core.repositoryFormatVersion': isSha256 ? '1' : '0',
      ...(isSha256 && { 'extensions.objectFormat': 'sha256' }),
      'core.bare': 'false',
      'core.sparseCheckout': 'false',
      // Only where it is needed: pre-commit refuses to install itself beside this setting.
      ...(settings.some(({ key }) => key === 'core.hookspath') && { 'core.hooksPath': join(this.folder, 'hooks') }),
      'credential.helper': '',
    };
    return formatSettings([
      ...settings.filter(({ scope, key }) => scope === 'local' && !NOT_COPIED.test(key)),
      ...Object.entries(own).map(([key, value]) => ({ key, value })),
    ]);
  }
}
