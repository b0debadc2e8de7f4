import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { Git } from '../../src/git/git.js';
import { UsageError } from '../../src/model/errors.js';
import type { Case } from './cases.js';

/** Before any quota is spent. */
export function requireClones(cases: readonly Case[], clones: string): void {
  const missing = [...new Set(cases.map(({ repository }) => repository))].filter(
    (repository) => !existsSync(join(clones, repository)),
  );
  if (missing.length === 0) return;
  const commands = missing.map((it) => `git clone --bare https://github.com/${it} "${join(clones, it)}"`);
  throw new UsageError(`Some clones are missing. Get them with:\n${commands.join('\n')}`);
}

/** Puts the case's commit on the branch `change` and its parent on `main`, in an empty folder. The fix is not there. */
export async function checkOut({ repository, commit }: Case, clones: string, folder: string): Promise<void> {
  const git = new Git(folder);
  const clone = pathToFileURL(join(clones, repository)).href;
  await git.run(['init', '--initial-branch=main', '--template=']);
  await git.run(['fetch', '--depth=2', '--no-tags', '--no-write-fetch-head', clone, `${commit}:refs/heads/change`]);
  await git.run(['checkout', 'change', '--']);
  await git.run(['branch', 'main', 'change~1']);
}
