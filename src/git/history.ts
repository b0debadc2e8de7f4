import { parsingGit } from './parsing-git.js';
import type { Repository } from './repository.js';

/** The commits of a range, newest first, without merges. */
export async function logOf(repository: Repository, range: string, maxCount?: number) {
  const git = await parsingGit(repository.git);
  const format = { subject: '%s', name: '%an', email: '%ae' };
  const { all } = await git.log({
    format,
    maxCount,
    '--no-merges': null,
    '--no-show-signature': null,
    [range]: null,
    '--': null,
  });
  return all;
}
