// The commit that lands is the user's own: their hooks run on it and their key signs it.
import { existsSync, writeFileSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import type { CodeVersion } from '../model/job.js';
import { Blocked } from './checkout.js';
import { configured } from './git.js';
import type { Repository } from './repository.js';
import type { Worktree } from './worktree.js';

const COMMIT_HOOKS = ['pre-commit', 'prepare-commit-msg', 'commit-msg', 'post-commit'];

/** The checkout's hooks folder, if committing would run any. A relative one, such as husky's, is in no other worktree. */
export async function commitHooksOf(repository: Repository): Promise<string | undefined> {
  const config = await repository.config();
  const path = config.get('core.hookspath')?.replace(/^~(?=\/)/, homedir());
  const folder = path === undefined ? join(repository.commonDir, 'hooks') : resolve(repository.checkout, path);
  const inConfig = [...config.keys()].some((key) => /^hook\..*\.event$/.test(key));
  return inConfig || COMMIT_HOOKS.some((hook) => existsSync(join(folder, hook))) ? folder : undefined;
}

export async function commitSigned(
  repository: Repository,
  tree: string,
  parent: CodeVersion,
  message: string,
): Promise<CodeVersion> {
  const signs = /^(true|yes|on|1)$/i.test((await repository.config()).get('commit.gpgsign') ?? '');
  const args = ['commit-tree', signs ? '--gpg-sign' : '--no-gpg-sign', tree, '-p', parent.commit];
  const { code, stdout, stderr } = await repository.git.run(args, {
    input: `${message}\n`,
    env: await repository.identity(),
    accept: 'any',
  });
  if (code !== 0) throw new Blocked('HOOK_FAILED', `The commit could not be ${signs ? 'signed' : 'made'}:\n${stderr}`);
  return { commit: stdout.toString().trim(), tree };
}

/** Sets a worktree, which holds the tree to commit, up for `git commit`, and returns that command. */
export async function stageForHooks(
  worktree: Worktree,
  parent: CodeVersion,
  message: string,
  hooks: string,
): Promise<string[]> {
  worktree.rejoin();
  await worktree.git.run(['update-ref', '--no-deref', 'HEAD', parent.commit]);
  const file = join(worktree.slot.scratch, 'COMMIT_MESSAGE');
  mkdirSync(worktree.slot.scratch, { recursive: true });
  writeFileSync(file, `${message}\n`);
  const config = await worktree.repository.config();
  // These may come from the checkout's own configuration, which no other worktree sees.
  const signing = ['commit.gpgsign', 'user.signingkey', 'gpg.format'].filter((key) => config.has(key));
  const settings = {
    ...Object.fromEntries(signing.map((key) => [key, config.get(key) ?? ''])),
    'core.hooksPath': hooks,
  };
  return [
    'git',
    ...configured({ ...settings, 'gc.auto': '0', 'maintenance.auto': 'false' }),
    'commit',
    '--quiet',
    '--cleanup=whitespace',
    '--file',
    file,
  ];
}
