// The user's own commits on top of a branch, here or on a forge. The branch does not move yet.
import { Blocked } from '../../git/checkout.js';
import { differences } from '../../git/trees.js';
import type { CodeVersion } from '../../model/job.js';
import type { LandingRecord } from '../../model/landing.js';
import { trackOf } from '../../model/state.js';
import { listed, short } from '../../model/words.js';
import type { Run } from '../run.js';
import { carryOver } from './carry-over.js';
import type { Change } from './change.js';
import { checkTree } from './checks.js';
import { commitAsUser } from './commit.js';
import { recentSubjects, styled } from './message.js';

type Tip = CodeVersion & { name: string };

/** `theirs` names what the change may conflict with. */
export async function commitOnto(run: Run, change: Change, branch: Tip, theirs: string): Promise<CodeVersion> {
  const trees: string[] = [];
  for (const part of change.parts) trees.push(await carryOver(run, trees.at(-1) ?? branch.tree, part, theirs));
  const merged = trees.at(-1) ?? branch.tree;
  await checkTree(run, change, merged, branch.commit);

  let tip: CodeVersion = branch;
  for (const [index, part] of change.parts.entries()) {
    // A hook may have changed an earlier commit, and the later ones must keep that.
    const tree = index === 0 ? (trees[0] ?? merged) : await carryOver(run, tip.tree, part, theirs);
    if (tree !== tip.tree) tip = await commitAsUser(run, tree, tip, part.message, branch.name);
  }
  if (tip.tree !== merged) {
    const paths = (await differences(run.repository, merged, tip.tree)).map(({ path }) => path);
    run.notice(`A commit hook changed ${listed(paths)}, so the gates ran again on the result.`);
    await checkTree(run, change, tip.tree, branch.commit);
  }
  return tip;
}

/** A commit that takes a landing back. Undefined if nothing of it is left on the branch. */
export async function revertOnto(run: Run, landing: LandingRecord, branch: Tip): Promise<CodeVersion | undefined> {
  const { repository, state } = run;
  const [before, after] = await Promise.all([repository.resolve(landing.before), repository.resolve(landing.after)]);
  if (!before || !after) throw new Blocked('NO_BRANCH', `The landed commit ${short(landing.after)} no longer exists.`);
  const reversed = { from: after.tree, to: before.tree };
  const tree = await carryOver(run, branch.tree, reversed, `newer commits on ${branch.name}`);
  if (tree === branch.tree) return undefined;
  const subject = styled(`Revert ${trackOf(state)?.title ?? state.id}`, 'revert', await recentSubjects(run));
  return commitAsUser(run, tree, branch, `${subject}\n\nThis reverts commit ${after.commit}.`, branch.name);
}
