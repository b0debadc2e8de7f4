// The repository that agents, gates and installs find in a pooled worktree. It reads as the user's, but the branches,
// stashes, hooks and settings that they change are its own, and go at the next reset. It has no remote.
import { copyFileSync, existsSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { replaceFile, syncContents, textIn } from '../store/files.js';
import { formatSettings, type Setting } from './configuration.js';
import { shareFilterFiles } from './filter-files.js';
import { Git, NO_HOOKS } from './git.js';
import type { Repository } from './repository.js';

const SHA256_LENGTH = 64;

/** Settings that describe the user's own git folder, and would be wrong in this one. */
const ABOUT_LAYOUT =
  /^((include|includeif|extensions)\.|core\.(worktree|bare|repositoryformatversion|sparsecheckout|hookspath|fsmonitor)$)/;
/** Settings that lead to a remote or to the user's files, or may hold a token. */
const LEADS_OUT = /^((remote|branch|url|http|credential)\.|submodule\..*\.url$|lfs\.(storage|(push)?url)$)/;

const asSettings = (values: Record<string, string>) => Object.entries(values).map(([key, value]) => ({ key, value }));

export class Throwaway {
  readonly git: Git;

  constructor(
    readonly repository: Repository,
    readonly folder: string,
    workTree: string,
  ) {
    this.git = new Git(workTree, [...NO_HOOKS, `--git-dir=${folder}`, `--work-tree=${workTree}`]);
  }

  async renew(commit: string, index: string): Promise<void> {
    const shallow = textIn(this.#shared('shallow'));
    const settings = (await this.#theUsersSettings()).filter(({ key }) => !LEADS_OUT.test(key));
    syncContents(this.folder, {
      HEAD: `${commit}\n`,
      config: formatSettings([
        ...settings,
        ...(await this.#ownSettings(commit)),
        { key: 'credential.helper', value: '' },
      ]),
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

  /** For the user's own hooks: until it is renewed, it is on their branch, and has their hooks and all their settings. */
  async standIn(branch: string, commit: string, hooks: string): Promise<void> {
    const settings = [
      // What a hook stages must outlast this repository.
      { key: 'lfs.storage', value: this.#shared('lfs') },
      ...(await this.#theUsersSettings()),
      ...(await this.#ownSettings(commit)),
    ];
    replaceFile(join(this.folder, 'config'), formatSettings(settings));
    replaceFile(join(this.folder, 'refs/heads', branch), `${commit}\n`);
    replaceFile(join(this.folder, 'HEAD'), `ref: refs/heads/${branch}\n`);
    rmSync(join(this.folder, 'hooks'), { recursive: true, force: true });
    symlinkSync(hooks, join(this.folder, 'hooks'), 'junction');
  }

  /** The tree that is staged here. What it has beyond the `known` one is copied to the user's repository. */
  async stagedTree(known: string): Promise<string> {
    const tree = await this.git.text(['write-tree']);
    if (tree === known) return tree;
    const pack = await this.git.run(['pack-objects', '--quiet', '--revs', '--stdout'], {
      input: `${tree}\n^${known}\n`,
    });
    await this.repository.git.run(['unpack-objects', '-q'], { input: pack.stdout });
    return tree;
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

  async #theUsersSettings(): Promise<Setting[]> {
    const all = await this.repository.settings();
    return all.filter(({ scope, key }) => (scope === 'local' || scope === 'worktree') && !ABOUT_LAYOUT.test(key));
  }

  async #ownSettings(commit: string) {
    const isSha256 = commit.length === SHA256_LENGTH;
    return asSettings({
      'core.repositoryFormatVersion': isSha256 ? '1' : '0',
      ...(isSha256 && { 'extensions.objectFormat': 'sha256' }),
      'core.bare': 'false',
      'core.sparseCheckout': 'false',
      // Only where it is needed: pre-commit refuses to install itself beside this setting.
      ...((await this.repository.config()).has('core.hookspath') && { 'core.hooksPath': join(this.folder, 'hooks') }),
    });
  }
}
