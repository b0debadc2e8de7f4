// What a run needs but no branch holds is kept under its own refs, from git's pruning, until `clean`.
import { PATIENT } from './branches.js';
import type { Repository } from './repository.js';

export const keptRefOf = (runId: string, name = ''): string => `refs/adversarial/${runId}/${name}`;

/** Commits, by the names to keep them under. */
export async function keepCommits(
  repository: Repository,
  runId: string,
  commits: Record<string, string>,
): Promise<void> {
  const lines = Object.entries(commits).map(([name, commit]) => `update ${keptRefOf(runId, name)} ${commit}\n`);
  if (lines.length > 0) await repository.git.run([...PATIENT, 'update-ref', '--stdin'], { input: lines.join('') });
}

export async function removeKeptRefs(repository: Repository, runIds: readonly string[]): Promise<void> {
  if (runIds.length === 0) return;
  const all = await repository.git.text(['for-each-ref', '--format=%(refname)', 'refs/adversarial/']);
  const refs = all.split('\n').filter((ref) => runIds.some((id) => ref.startsWith(keptRefOf(id))));
  const input = refs.map((ref) => `delete ${ref}\n`).join('');
  if (input) await repository.git.run([...PATIENT, 'update-ref', '--stdin'], { input });
}
