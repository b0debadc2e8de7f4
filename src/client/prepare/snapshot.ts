import type { Repository } from '../../git/repository.js';
import { snapshotTree } from '../../git/snapshot.js';
import type { Origin, CodeVersion } from '../../model/job.js';
import { listed } from '../../model/words.js';
import { leftoverOf } from '../../project/leftovers.js';

/** The user's uncommitted work as a commit that no branch holds. What is never committed is named in `notices`. */
export async function snapshotOf(
  repository: Repository,
  head: CodeVersion,
  notices: string[],
): Promise<Pick<Origin, 'base' | 'target'>> {
  const { tree, leftOut } = await snapshotTree(repository, leftoverOf);
  if (leftOut.length > 0)
    notices.push(`Left out of the snapshot of your work, and so not reviewed: ${listed(leftOut)}.`);
  return {
    base: tree === head.tree ? head : await repository.commit(tree, [head.commit], 'Your uncommitted work'),
    target: 'edits',
  };
}
