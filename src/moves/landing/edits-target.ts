// Landing as uncommitted edits, for a run that started from the user's uncommitted work.
import { setRef } from '../../git/branches.js';
import { Blocked, operationIn } from '../../git/checkout.js';
import { editFiles } from '../../git/edit-files.js';
import { GitError } from '../../git/git.js';
import { findRepository } from '../../git/repository.js';
import { snapshotTree } from '../../git/snapshot.js';
import { mergeTrees } from '../../git/trees.js';
import type { LandingRecord } from '../../model/landing.js';
import { leftoverOf } from '../../project/leftovers.js';
import { unsavedFiles } from '../../store/unsaved.js';
import type { Run } from '../run.js';
import { carryOver } from './carry-over.js';
import type { Change } from './change.js';
import { checkTree, limitOf, prepare } from './checks.js';
import type { Target } from './target.js';

const THEIRS = 'your newer edits';

export const editsTarget: Target = {
  name: () => 'your files',

  async current(run) {
    return run.repository.commit(await presentFiles(run), [run.state.origin.base.commit], 'Your uncommitted work');
  },

  land,

  async recover(run, prepared) {
    const files = await presentFiles(run, prepared);
    return (await mergeTrees(run.repository, prepared.before, files, prepared.after)).tree === files;
  },

  async undo(run, landing) {
    const files = await presentFiles(run, landing);
    await edit(run, files, await carryOver(run, files, { from: landing.after, to: landing.before }, THEIRS));
  },
};

async function land(run: Run, change: Change): Promise<LandingRecord> {
  const { repository, state } = run;
  const before = await presentFiles(run);
  let after = before;
  for (const part of change.parts) after = await carryOver(run, after, part, THEIRS);
  await checkTree(run, change, after, state.origin.base.commit);

  // The user's files as they were are kept, for undo.
  const kept = await repository.commit(before, [], 'Your files before the landing');
  const landed = await repository.commit(after, [kept.commit], 'The landing');
  await setRef(repository, run.keptRef(`landing-${state.landings.length}`), landed.commit);
  const landing = prepare(run, change, after, { target: 'edits', before, after });
  await edit(run, before, after);
  return landing;
}

async function edit(run: Run, from: string, to: string): Promise<void> {
  const { repository } = run;
  try {
    await editFiles(repository, from, to, unsavedFiles(repository.commonDir), limitOf(run));
  } catch (error) {
    throw error instanceof GitError
      ? new Blocked('OVERLAP', `Your files could not be edited. ${error.message}`)
      : error;
  }
}

/** The tree of the user's files. */
async function presentFiles(run: Run, landing?: LandingRecord): Promise<string> {
  const { checkout, branch } = run.state.origin;
  const operation = operationIn(checkout);
  if (operation) throw new Blocked('BUSY', `A ${operation} is in progress in ${checkout}. Finish or abort it first.`);
  if ((await findRepository(checkout))?.branch !== branch) {
    throw new Blocked(
      'NO_BRANCH',
      `The edits belong to your work on ${branch ?? 'a detached HEAD'} in ${checkout}. Switch back to it first.`,
    );
  }
  // The user's own ignore rules may hide a file that a landing has added.
  const changed = landing ? await run.changedPaths(landing.before, landing.after) : [];
  const added = changed.filter((it) => it.added).map(({ path }) => path);
  return (await snapshotTree(run.repository, leftoverOf, added)).tree;
}
