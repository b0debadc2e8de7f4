import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UsageError } from '../model/errors.js';
import type { CodeVersion } from '../model/job.js';
import { encodingOf } from '../store/text.js';
import { LIST_SETTINGS, parseSettings, type Setting } from './configuration.js';
import { Git } from './git.js';

const FALLBACK_IDENTITY = { name: 'Adversarial Loop', email: 'adversarial-loop@localhost' };

/** One of the user's checkouts, and the repository behind it. */
export class Repository {
  readonly git: Git;
  #settings?: Promise<Setting[]>;
  #refs?: Promise<string>;
  readonly #rootNames = new Map<string, Promise<string[]>>();

  constructor(
    readonly checkout: string,
    readonly commonDir: string,
  ) {
    this.git = new Git(checkout);
  }

  /** Git's configuration as the checkout sees it, in the order in which git reads it. */
  settings(): Promise<Setting[]> {
    return (this.#settings ??= new Git(this.git.cwd, []).list(LIST_SETTINGS).then(parseSettings));
  }

  /** The last value of each setting; keys are in lower case. */
  async config(): Promise<Map<string, string>> {
    return new Map((await this.settings()).map(({ key, value }) => [key.toLowerCase(), value]));
  }

  /** Branches and tags as they were when first asked for, in the form of git's `packed-refs` file. */
  refs(): Promise<string> {
    const list = ['for-each-ref', '--format=%(objectname) %(refname)', 'refs/heads', 'refs/remotes', 'refs/tags'];
    return (this.#refs ??= this.git.run(list).then(({ stdout }) => stdout.toString()));
  }

  /** The user's identity as variables, so that it holds in any worktree, with a stand-in for what is missing. */
  async identity(): Promise<Record<string, string>> {
    const config = await this.config();
    const variables: Record<string, string> = {};
    for (const who of ['author', 'committer']) {
      for (const part of ['name', 'email'] as const) {
        const variable = `GIT_${who}_${part}`.toUpperCase();
        const known = [process.env[variable], config.get(`${who}.${part}`), config.get(`user.${part}`)];
        variables[variable] =
          [...known, part === 'email' ? process.env.EMAIL : ''].find(Boolean) ?? FALLBACK_IDENTITY[part];
      }
    }
    return variables;
  }

  /** A commit of the loop's own: no hooks, no signature. */
  async commit(tree: string, parents: readonly string[], message: string): Promise<CodeVersion> {
    const args = ['commit-tree', '--no-gpg-sign', tree, ...parents.flatMap((parent) => ['-p', parent])];
    return { commit: await this.git.text(args, { input: `${message}\n`, env: await this.identity() }), tree };
  }

  /** Undefined if the name is no commit. */
  async resolve(revision: string): Promise<CodeVersion | undefined> {
    const lines = await this.git.text(['cat-file', '--batch-check=%(objectname)'], {
      input: `${revision}^{commit}\n${revision}^{tree}\n`,
    });
    const [, commit, tree] = /^([0-9a-f]+)\n([0-9a-f]+)$/.exec(lines) ?? [];
    return commit && tree ? { commit, tree } : undefined;
  }

  async bytes(revision: string, path: string): Promise<Buffer | undefined> {
    const { code, stdout } = await this.git.run(['cat-file', 'blob', `${revision}:${path}`], { accept: [128] });
    return code === 0 ? stdout : undefined;
  }

  /** Reads the text files of one commit. */
  reader(revision: string): (path: string) => Promise<string | undefined> {
    return (path) =>
      this.bytes(revision, path).then((bytes) => bytes && new TextDecoder(encodingOf(bytes)).decode(bytes));
  }

  /** The names in the root of a tree. */
  rootNames(tree: string): Promise<string[]> {
    const names = this.#rootNames.get(tree) ?? this.git.list(['ls-tree', '-z', '--full-tree', '--name-only', tree]);
    this.#rootNames.set(tree, names);
    return names;
  }

  isAncestor(commit: string, of: string): Promise<boolean> {
    return this.git.test(['merge-base', '--is-ancestor', commit, of]);
  }
}

export interface Found {
  repository: Repository;
  /** Absent before the first commit. */
  head?: CodeVersion;
  /** Absent on a detached HEAD. */
  branch?: string;
}

/** Undefined if the folder is in no repository. */
export async function findRepository(folder: string): Promise<Found | undefined> {
  const git = new Git(folder).with({ LC_ALL: 'C' });
  const where = ['rev-parse', '--path-format=absolute', '--show-toplevel', '--git-common-dir'];
  const { code, stdout, stderr } = await git.run(
    [...where, 'HEAD', 'HEAD^{tree}', '--symbolic-full-name', 'HEAD', '--'],
    { accept: [128] },
  );
  const [checkout, commonDir, commit = '', tree = '', ref] = stdout.toString().split('\n');
  if (!checkout || !commonDir) {
    // Git refuses some repositories, such as another user's. One must never be taken for a plain folder.
    if (!stderr.includes('not a git repository (or any') || existsSync(resolve(folder, '.git')))
      throw new UsageError(`git cannot work in ${folder}: ${stderr}`);
    return undefined;
  }
  if (checkout.startsWith('--')) throw new UsageError('This git is too old. Install git 2.38 or later.');
  const repository = new Repository(resolve(checkout), resolve(commonDir));
  const name = code === 0 ? ref : await git.text(['symbolic-ref', 'HEAD']);
  return {
    repository,
    head: code === 0 ? { commit, tree } : undefined,
    branch: /^refs\/heads\/(.+)/.exec(name ?? '')?.[1],
  };
}
