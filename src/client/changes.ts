// A run's change, as front ends show it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { readBranch } from '../git/branches.js';
import { diffBetween } from '../git/diff.js';
import { pathspec } from '../git/git.js';
import { Repository } from '../git/repository.js';
import { uncommittedPaths } from '../git/snapshot.js';
import { withEntries } from '../git/trees.js';
import type { FileChange } from '../model/change.js';
import { Refusal } from '../model/errors.js';
import type { Finding } from '../model/finding.js';
import { followLine } from '../model/lines.js';
import { branchOf } from '../model/state.js';
import { leftoverOf } from '../project/leftovers.js';
import type { Runs } from './runs.js';

const repositoryOf = ({ repository }: Runs) => new Repository(repository.checkout, repository.commonDir);

export const diffOf = (runs: Runs, from: string, to: string): Promise<FileChange[]> =>
  diffBetween(repositoryOf(runs), from, to);

export const fileAt = (runs: Runs, commit: string, path: string): Promise<Buffer | undefined> =>
  repositoryOf(runs).bytes(commit, path);

export const hasUncommittedWork = async (runs: Runs): Promise<boolean> =>
  (await uncommittedPaths(repositoryOf(runs), leftoverOf)).length > 0;

export async function tryOutFolder(runs: Runs, id: string): Promise<string> {
  await runs.send(id, { type: 'try' });
  const folder = (await readBranch(repositoryOf(runs), branchOf(id)))?.folder;
  if (!folder) throw new Refusal(`${id} has no loop branch now.`);
  return folder;
}

type Located = Pick<Finding, 'id' | 'file' | 'line' | 'commit'>;

/** Where findings are after later changes have moved their lines: in a commit, or else in the user's own files. */
export async function locate(
  runs: Runs,
  findings: readonly Located[],
  commit?: string,
): Promise<Map<string, { file: string; line: number }>> {
  const repository = repositoryOf(runs);
  const places = new Map<string, { file: string; line: number }>();
  for (const origin of new Set(findings.map((it) => it.commit))) {
    const group = findings.flatMap(({ id, file, line = 1, commit }) =>
      commit === origin && file !== undefined ? { id, file, line } : [],
    );
    if (group.length === 0) continue;
    const target =
      commit ??
      (await withFilesOnDisk(
        repository,
        origin,
        group.map(({ file }) => file),
      ));
    const changes = new Map(
      (await diffBetween(repository, origin, target)).map((change) => [change.oldPath ?? change.path, change]),
    );
    for (const { id, file, line } of group) {
      const change = changes.get(file);
      places.set(id, change ? { file: change.path, line: followLine(change.patch, line) } : { file, line });
    }
  }
  return places;
}

/** The user's HEAD, with these files as they are on disk. Only files that the commit has are read. */
async function withFilesOnDisk(repository: Repository, origin: string, files: readonly string[]): Promise<string> {
  const inside = [...new Set(files)].filter((file) => !/(^|\/)\.\.?(\/|$)|^\/|^$|\0/.test(file));
  const known = new Set(
    await repository.git.list(['ls-tree', '-r', '-z', '--name-only', '--full-tree', origin, ...pathspec(inside)]),
  );
  const present = inside.filter(
    (file) => known.has(file) && !file.includes('\n') && existsSync(join(repository.checkout, file)),
  );
  const head = (await repository.resolve('HEAD'))?.tree ?? origin;
  if (present.length === 0) return head;
  // Through git, so that line ends are what they would be in a commit.
  const objects = await repository.git.text(['hash-object', '-w', '--stdin-paths'], { input: present.join('\n') });
  return withEntries(
    repository,
    head,
    objects.split('\n').map((object, index) => ({ path: present[index] ?? '', mode: '100644', object })),
  );
}
