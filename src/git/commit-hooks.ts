// The user's commit hooks. Those that can refuse a commit run in a worktree of ours, before anything of the user's changes.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import { configured, Git, type Limit } from './git.js';
import type { Repository } from './repository.js';

export type Hook = 'pre-commit' | 'prepare-commit-msg' | 'commit-msg' | 'post-commit';

export interface Hooks {
  /** Absolute, since a relative one, such as husky's, is in no other worktree. */
  folder: string;
  has: (hook: Hook) => boolean;
}

export async function hooksOf(repository: Repository): Promise<Hooks> {
  const path = (await repository.config()).get('core.hookspath')?.replace(/^~(?=\/)/, homedir());
  const folder = path === undefined ? join(repository.commonDir, 'hooks') : resolve(repository.checkout, path);
  const inSettings = (await repository.settings()).filter(({ key }) => /^hook\..*\.event$/.test(key));
  return { folder, has: (hook) => existsSync(join(folder, hook)) || inSettings.some(({ value }) => value === hook) };
}

/** What follows `git` in the command that runs a hook. */
export const hookArguments = ({ folder }: Hooks, hook: Hook, ...args: string[]): string[] => [
  ...configured({ 'core.hooksPath': folder }),
  ...['hook', 'run', '--ignore-missing', hook, '--', ...args],
];

/** In the checkout that has the new commit. As in git, its failure changes nothing. */
export async function runPostCommit(repository: Repository, checkout: string, limit: Limit): Promise<void> {
  const hooks = await hooksOf(repository);
  if (!hooks.has('post-commit')) return;
  await new Git(checkout, []).run(hookArguments(hooks, 'post-commit'), limit).catch(() => undefined);
}
