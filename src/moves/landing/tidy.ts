// What follows a landing. Each part can be done twice, since a crash may come between them.
import { existsSync } from 'node:fs';
import { deleteBranches, isUntouched, readBranches } from '../../git/branches.js';
import { Blocked } from '../../git/checkout.js';
import { Git } from '../../git/git.js';
import { isTryOut } from '../../git/try-out.js';
import { splitRunId } from '../../model/names.js';
import type { Run } from '../run.js';

/** Keeps the loop's commits, and the report, under a tag. An override is never called approved. */
export async function tag(
  { repository, state }: Run,
  commit: string,
  override: boolean,
  report: string,
): Promise<string> {
  const stem = `${splitRunId(state.id)?.feature ?? ''}-${override ? 'override' : 'approved'}`;
  const env = await repository.identity();
  const args = ['tag', '--annotate', '--no-sign', '--cleanup=verbatim', '--file=-'];
  for (let name = stem, tries = 0; ; tries++) {
    const { code, stderr } = await repository.git.run([...args, name, commit], { input: report, env, accept: [128] });
    if (code === 0) return name;
    const lines = await repository.git.text([
      'for-each-ref',
      '--format=%(refname:lstrip=2) %(*objectname)',
      `refs/tags/${stem}*`,
    ]);
    const taken = new Map(lines.split('\n').map((line) => [line.split(' ')[0], line.split(' ')[1]]));
    const ours = [...taken].find(([, target]) => target === commit)?.[0];
    if (ours && state.starts > 1) return ours;
    if (!taken.has(name) || tries > 20) throw new Error(stderr);
    for (let number = 2; taken.has(name); number++) name = `${stem}-${number}`;
  }
}

/** Removes the run's branches, except one that the user has moved or is working on. */
export async function removeBranches(run: Run): Promise<void> {
  const { repository, state } = run;
  const ours = Object.entries(state.published).map(([name, commit]) => ({ name, commit }));
  if (ours.every(({ name, commit }) => isUntouched(repository, name, commit))) return deleteBranches(repository, ours);
  const all = await readBranches(repository, `loop/${splitRunId(state.id)?.feature ?? ''}`);
  const branches = all.filter(({ name }) => name in state.published);
  const gone = [];
  for (const branch of branches) {
    const { name, commit, folder } = branch;
    // A worktree for trying the change keeps its files, and only lets go of the branch.
    const free =
      commit === state.published[name] &&
      (!folder ||
        !existsSync(folder) ||
        (isTryOut(repository, branch) && (await new Git(folder).test(['checkout', '--quiet', '--detach']))));
    if (free) gone.push(branch);
    else run.notice(`${name} was kept, since you have it checked out or have added to it.`);
  }
  await deleteBranches(repository, gone);
}

export async function push({ repository, state }: Run): Promise<void> {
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
}
