import { Blocked } from '../../git/checkout.js';
import { headOf, trackOf, type Landing } from '../../model/state.js';
import { short } from '../../model/words.js';
import { restoreBranch } from '../branch.js';
import type { Run } from '../run.js';
import { carryOver } from './carry-over.js';
import { keepLandingBase } from './land.js';
import { inLandingQueue, TARGETS } from './targets.js';

/** Takes a landing back. The change returns to its loop branch, from which it can be accepted again. */
export async function undo(run: Run, landing: Landing): Promise<void> {
  const main = trackOf(run.state);
  // Git prunes the loop's commits once nothing refers to them, and the landing is then all that holds the change.
  if (main && !(await run.repository.resolve(headOf(main).commit))) {
    const advice =
      landing.target === 'branch' ? ` Use: git revert ${short(landing.before)}..${short(landing.after)}` : '';
    throw new Blocked('NO_BRANCH', `The run's own commits no longer exist, so the change would be lost.${advice}`);
  }
  const landingBase = await landingBaseWithout(run, landing);
  await inLandingQueue(run, () => TARGETS[landing.target].undo(run, landing));
  if (main) await restoreBranch(run, main);
  if (main && landing.tag) await run.repository.git.run(['update-ref', '-d', `refs/tags/${landing.tag}`]);
  run.record({ type: 'undone', landingBase });
}

/** An update since the landing has brought the landed part into the base, and it must count as left to land again. */
async function landingBaseWithout(run: Run, { upTo, baseBefore }: Landing): Promise<string | undefined> {
  const { landingBase } = run.state;
  if (upTo === undefined || upTo === landingBase) return undefined;
  const tree = await carryOver(run, landingBase, { from: upTo, to: baseBefore }, 'what the run has merged since');
  await keepLandingBase(run, tree);
  return tree;
}
