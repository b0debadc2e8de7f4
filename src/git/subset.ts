import type { Selection } from '../model/landing.js';
import { Refusal } from '../model/errors.js';
import { diffBetween } from './diff.js';
import type { Repository } from './repository.js';
import { graft, withIndex } from './trees.js';

/** The tree that has only the chosen files, folders and hunks of the change between two trees. */
export async function subsetOf(
  repository: Repository,
  from: string,
  to: string,
  selection: Selection,
): Promise<string> {
  const changes = await diffBetween(repository, from, to);
  const whole = new Set<string>();
  const patches: string[] = [];
  for (const { path, hunks } of selection) {
    const matching = changes.filter(
      (it) => it.path === path || it.oldPath === path || it.path.startsWith(`${path}/`) || path === '',
    );
    if (matching.length === 0) throw new Refusal(`The change does not touch ${path}.`);
    for (const change of matching) {
      const [header = '', ...all] = change.patch.split(/(?<=\n)(?=@@ )/);
      if (hunks?.some((index) => index >= all.length)) throw new Refusal(`${path} has only ${all.length} hunks.`);
      const chosen = all.filter((_hunk, index) => hunks?.includes(index) ?? true);
      if (chosen.length === all.length) whole.add(change.path).add(change.oldPath ?? change.path);
      else if (chosen.length > 0) {
        // Text that is not UTF-8 has not survived being read, and would be damaged by being written back.
        if (change.decoded || chosen.some((hunk) => /[\uFFFD␀]/.test(hunk)))
          throw new Refusal(`${change.path} is not UTF-8, so it can only be accepted whole.`);
        patches.push(header, ...chosen);
      }
    }
  }
  const tree = await graft(repository, from, to, (path) => whole.has(path));
  if (patches.length === 0) return tree;
  return withIndex(repository, async (git) => {
    await git.run(['read-tree', '--no-sparse-checkout', tree]);
    await git.run(['apply', '--cached', '--whitespace=nowarn', '--no-ignore-whitespace'], { input: patches.join('') });
    return git.text(['write-tree']);
  });
}
