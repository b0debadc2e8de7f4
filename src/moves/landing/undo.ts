import { Blocked, moveBranch } from '../../git/checkout.js';
import { editFiles } from '../../git/edit-files.js';
import type { LandingRecord } from '../../model/events.js';
import { headOf, trackOf } from '../../model/state.js';
import { short } from '../../model/words.js';
import { syncBranch } from '../branch.js';
import type { Run } from '../run.js';
import { commitAsUser } from './commit.js';
import { recentSubjects, styled } from './message.js';
import { carryOver, inLandingQueue, parentBranch, presentFiles } from './parent.js';

/** Takes a landing back. The change returns to its loop branch, from which it can be accepted again. */
export async function undo(
  run: Run,
  landing: LandingRecord & { tag?: string },
  unsaved?: readonly string[],
): Promise<void> {
  const main = trackOf(run.state);
  // Git prunes the loop's commits once their tag is deleted, and the landing is then all that holds the change.
  if (main && !(await run.repository.resolve(headOf(main).commit))) {
    const advice = landing.uncommitted ? '' : ` Use: git revert ${short(landing.before)}..${short(landing.after)}`;
    throw new Blocked('NO_BRANCH', `The run's own commits no longer exist, so the change would be lost.${advice}`);
  }
  await inLandingQueue(run, async () => {
    if (!landing.uncommitted) return undoCommits(run, landing, unsaved);
    const files = await presentFiles(run, landing);
    const reverted = await carryOver(run, files, { from: landing.after, to: landing.before }, 'Take it back by hand.');
    return editFiles(run.repository, files, reverted, unsaved);
  });
  if (main) await syncBranch(run, main);
  if (main && landing.tag) await run.repository.git.run(['update-ref', '-d', `refs/tags/${landing.tag}`]);
  run.record({ type: 'undone' });
}

async function undoCommits(run: Run, landing: LandingRecord, unsaved?: readonly string[]): Promise<void> {
  const { repository } = run;
  const branch = await parentBranch(run);
  const [before, after] = await Promise.all([repository.resolve(landing.before), repository.resolve(landing.after)]);
  if (!before || !after) throw new Blocked('NO_BRANCH', `The landed commit ${short(landing.after)} no longer exists.`);
  const pushed = await repository.git.text(['for-each-ref', '--count=1', '--contains', after.commit, 'refs/remotes']);
  if (branch.commit === after.commit && !pushed) return moveBranch(repository, branch, before.commit, { unsaved });

  const tree = await carryOver(run, branch.tree, { from: after.tree, to: before.tree }, 'Revert it by hand.');
  if (tree === branch.tree) return;
  const subject = styled(`Revert ${trackOf(run.state)?.title ?? run.state.id}`, 'revert', await recentSubjects(run));
  const revert = await commitAsUser(run, tree, branch, `${subject}\n\nThis reverts commit ${after.commit}.`);
  await moveBranch(repository, branch, revert.commit, { forward: true, unsaved });
}
