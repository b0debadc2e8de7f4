import { Blocked } from '../../git/checkout.js';
import { mergeTrees } from '../../git/trees.js';
import { listed } from '../../model/words.js';
import type { Run } from '../run.js';

/** The tree `onto` with the change from one tree to another. `theirs` names what it may conflict with. */
export async function carryOver(
  run: Run,
  onto: string,
  { from, to }: { from: string; to: string },
  theirs: string,
): Promise<string> {
  const { tree, conflicts } = await mergeTrees(run.repository, from, onto, to);
  if (conflicts.length === 0) return tree;
  throw new Blocked('CONFLICT', `It conflicts with ${theirs} in ${listed(conflicts, 50)}.`);
}
