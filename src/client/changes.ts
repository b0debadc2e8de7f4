// A run's change, as front ends show it.
import { readBranch } from '../git/branches.js';
import { diffBetween } from '../git/diff.js';
import { Repository } from '../git/repository.js';
import type { FileChange } from '../model/change.js';
import { Refusal } from '../model/errors.js';
import type { Finding } from '../model/finding.js';
import { followLine } from '../model/lines.js';
import { branchOf } from '../model/state.js';
import type { Runs } from './runs.js';

const repositoryOf = ({ repository }: Runs) => new Repository(repository.checkout, repository.commonDir);

export const diffOf = (runs: Runs, from: string, to: string): Promise<FileChange[]> =>
  diffBetween(repositoryOf(runs), from, to);

export const fileAt = (runs: Runs, commit: string, path: string): Promise<Buffer | undefined> =>
  repositoryOf(runs).bytes(commit, path);

export async function tryOutFolder(runs: Runs, id: string): Promise<string> {
  await runs.send(id, { type: 'try' });
  const folder = (await readBranch(repositoryOf(runs), branchOf(id)))?.folder;
  if (!folder) throw new Refusal(`${id} has no loop branch now.`);
  return folder;
}

type Located = Pick<Finding, 'id' | 'file' | 'line' | 'commit'>;

/** Where findings are in a commit, after later changes have moved their lines. */
export async function locate(
  runs: Runs,
  findings: readonly Located[],
  target: string,
): Promise<Map<string, { file: string; line: number }>> {
  const repository = repositoryOf(runs);
  const places = new Map<string, { file: string; line: number }>();
  for (const origin of new Set(findings.map((it) => it.commit))) {
    const group = findings.flatMap(({ id, file, line = 1, commit }) =>
      commit === origin && file !== undefined ? { id, file, line } : [],
    );
    if (group.length === 0) continue;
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
