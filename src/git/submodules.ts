import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { Git } from './git.js';
import { statusOf } from './status.js';

export const hasSubmodules = (git: Git): boolean => existsSync(join(git.cwd, '.gitmodules'));

/** Once all else is staged, what still differs is work inside a submodule, which no commit here can hold. */
export async function editedSubmodules(git: Git): Promise<string[]> {
  const entries = hasSubmodules(git) ? await statusOf(git, ['--ignore-submodules=none']) : [];
  return entries.filter(({ code }) => code[1] === 'M').map(({ path }) => `${path}/`);
}

/**
 * Gives a worktree the submodules that the user's checkout has, as clones that borrow its objects.
 * `git submodule update` would write to the user's configuration and reach for the network.
 */
export async function fillSubmodules(git: Git, checkout: string): Promise<void> {
  if (!hasSubmodules(git)) return;
  for (const entry of await git.list(['ls-files', '-z', '--stage'])) {
    const [, commit, path] = /^160000 (\w+) \d\t(.*)$/s.exec(entry) ?? [];
    if (!commit || !path || !existsSync(join(checkout, path, '.git'))) continue;
    const folder = join(git.cwd, path);
    const inner = new Git(folder);
    const checkOut = ['checkout', '--quiet', '--force', '--detach', commit];
    if (!existsSync(join(folder, '.git/HEAD')) || !(await inner.test(checkOut))) {
      rmSync(folder, { recursive: true, force: true });
      await new Git(git.cwd).run([
        'clone',
        '--quiet',
        '--shared',
        '--no-checkout',
        '--origin=origin',
        '--',
        join(checkout, path),
        folder,
      ]);
      await inner.run(['remote', 'remove', 'origin']); // a push would reach the user's own submodule
      await inner.run(checkOut).catch(() => {
        throw new Error(`The submodule ${path} lacks commit ${commit}. Run "git submodule update" in your checkout.`);
      });
    }
    await inner.run(['clean', '-ffdxq']);
    await fillSubmodules(inner, join(checkout, path));
  }
}
