import { Blocked } from '../../git/checkout.js';
import { Git } from '../../git/git.js';
import { Run } from '../run.js';

/** If it fails, the push stays owed, and a resume tries it again. */
export async function push(run: Run): Promise<void> {
  const { repository, state } = run;
  const { branch = '', checkout } = state.origin;
  const config = await repository.config();
  const keys = [`branch.${branch}.pushRemote`, 'remote.pushDefault', `branch.${branch}.remote`];
  const remote = keys.map((key) => config.get(key.toLowerCase())).find(Boolean) ?? 'origin';
  const ref = `refs/heads/${branch}`;
  const { code, stderr } = await new Git(checkout, []).run(
    ['push', '--no-follow-tags', '--', remote, `${ref}:${ref}`],
    { accept: 'any' },
  );
  if (code !== 0) throw new Blocked('PUSH_FAILED', `It landed, but could not be pushed to ${remote}:\n${stderr}`);
  run.record({ type: 'pushed' });
}
