import { diffBetween } from '../../git/diff.js';
import type { Repository } from '../../git/repository.js';
import { UsageError } from '../../model/errors.js';
import type { CodeVersion } from '../../model/job.js';
import type { Flags } from '../../model/settings.js';
import { listed } from '../../model/words.js';
import { isExcluded } from '../../moves/coverage.js';

/** A review that is given no file would approve what it has not seen. */
export async function refuseAllExcluded(
  repository: Repository,
  { from, to }: { from: CodeVersion; to: CodeVersion },
  settings: Flags,
): Promise<void> {
  if (!settings.exclude?.length) return;
  const changes = await diffBetween(repository, from.tree, to.tree);
  if (changes.some((change) => !isExcluded(change, settings))) return;
  const paths = listed(changes.map(({ path }) => path));
  throw new UsageError(`There is nothing to review: every changed file is excluded (${paths}).`, { option: 'exclude' });
}
