import { join } from 'node:path';
import type { CodeVersion } from '../model/job.js';
import { namesIn, textIn } from '../store/files.js';
import { configured } from './git.js';
import type { Repository } from './repository.js';

export interface Branch extends CodeVersion {
  name: string;
  /** The work tree that has it checked out. */
  folder?: string;
}

/** How long git, and a landing, wait for somebody else's lock. */
export const LOCK_WAIT_MS = 10_000;
export const PATIENT = configured({
  'core.filesRefLockTimeout': `${LOCK_WAIT_MS}`,
  'core.packedRefsTimeout': `${LOCK_WAIT_MS}`,
});

/** Branches by name, or below a name. */
export async function readBranches(repository: Repository, ...names: string[]): Promise<Branch[]> {
  const format = '--format=%(refname:lstrip=2)%00%(objectname)%00%(tree)%00%(worktreepath)%00';
  const text = await repository.git.text(['for-each-ref', format, ...names.map((name) => `refs/heads/${name}`)]);
  return `${text}\n`
    .split('\0\n')
    .slice(0, -1)
    .map((line) => {
      const [name = '', commit = '', tree = '', folder] = line.split('\0');
      return { name, commit, tree, folder: folder === '' ? undefined : folder };
    });
}

export const readBranch = async (repository: Repository, name: string): Promise<Branch | undefined> =>
  (await readBranches(repository, name)).find((branch) => branch.name === name);

/** The branch is surely at this commit and checked out nowhere. Git's files can show that without a process. */
export function isUntouched({ commonDir }: Repository, name: string, commit: string): boolean {
  const ref = `refs/heads/${name}`;
  const isOn = (gitDir: string) => textIn(join(gitDir, 'HEAD'))?.trim() === `ref: ${ref}`;
  return textIn(join(commonDir, ref))?.trim() === commit && !gitDirsOf(commonDir).some(isOn);
}

/** The git folder of each of the repository's work trees. */
export const gitDirsOf = (commonDir: string): string[] => [
  commonDir,
  ...namesIn(join(commonDir, 'worktrees')).map((name) => join(commonDir, 'worktrees', name)),
];

/** Fails unless the ref is still at `from`; an empty `from` means that it must not exist. */
export async function setRef(repository: Repository, ref: string, to: string, from?: string): Promise<void> {
  const args = [...PATIENT, 'update-ref', '-m', 'adversarial', ref, to, ...(from === undefined ? [] : [from])];
  await repository.git.run(args, { env: await repository.identity() });
}

export async function deleteBranches(
  repository: Repository,
  branches: readonly Pick<Branch, 'name' | 'commit'>[],
): Promise<void> {
  if (branches.length === 0) return;
  const input = branches.map(({ name, commit }) => `delete refs/heads/${name} ${commit}\n`).join('');
  await repository.git.run([...PATIENT, 'update-ref', '--stdin'], { input });
}
