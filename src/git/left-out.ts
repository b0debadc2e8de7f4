// An ignore rule or a guess may leave real source out of a commit, so what may be source is kept beside it.
import { join } from 'node:path';
import type { CodeVersion } from '../model/job.js';
import { statsOf } from '../store/files.js';
import { nulTerminated } from './git.js';
import { withIndex } from './trees.js';
import type { Worktree } from './worktree.js';

/** More files than this, or larger ones, were written by a program. */
const MOST_FILES = 2000;
const MOST_BYTES = 2_000_000;

/** `made`, with the given files of the worktree on top. Undefined if none is worth keeping. */
export async function commitWith(
  { repository, git, path: root }: Worktree,
  made: CodeVersion,
  files: Iterable<string>,
): Promise<CodeVersion | undefined> {
  const kept: string[] = [];
  for (const file of files) {
    if ((statsOf(join(root, file))?.size ?? Infinity) <= MOST_BYTES) kept.push(file);
    if (kept.length === MOST_FILES) break;
  }
  if (kept.length === 0) return undefined;
  const tree = await withIndex(
    repository,
    async (apart) => {
      await apart.run(['read-tree', made.tree]);
      const add = ['-c', 'core.safecrlf=false', 'update-index', '-z', '--add', '--replace', '--stdin'];
      await apart.run(add, { input: nulTerminated(kept) });
      return apart.text(['write-tree']);
    },
    git,
  );
  return tree === made.tree ? undefined : repository.commit(tree, [made.commit], 'Files that were left out');
}
