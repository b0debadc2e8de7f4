// Landing as commits on the branch that the run started from.
import { commitOnto, revertOnto } from './commits.js';
import { readBranch, type Branch } from '../../git/branches.js';
import { Blocked, moveBranch, refuseIfBusy } from '../../git/checkout.js';
import { runPostCommit } from '../../git/commit-hooks.js';
import { GitError } from '../../git/git.js';
import type { CodeVersion } from '../../model/job.js';
import type { LandingRecord } from '../../model/landing.js';
import { branchOf } from '../../model/state.js';
import { short } from '../../model/words.js';
import { unsavedFiles } from '../../store/unsaved.js';
import type { Run } from '../run.js';
import type { Change } from './change.js';
import { limitOf, prepare } from './checks.js';
import type { Target } from './target.js';

/** How often a landing starts over because the user committed or switched at that very moment. */
const ATTEMPTS = 5;

export const branchTarget: Target = {
  name: ({ state }) => state.origin.branch ?? 'your branch',
  current: parentBranch,
  land,
  recover,
  undo,
};

async function parentBranch({ state, repository }: Run): Promise<Branch> {
  const { branch: name } = state.origin;
  const branch = name === undefined ? undefined : await readBranch(repository, name);
  if (!branch) {
    const why = name === undefined ? 'The run did not start from a branch' : `The branch ${name} no longer exists`;
    throw new Blocked(
      'NO_BRANCH',
      `${why}, so there is none to land on. Take the change with: git merge --squash ${branchOf(state.id)}`,
    );
  }
  refuseIfBusy(repository, branch);
  return branch;
}

function recover({ repository, state }: Run, { after }: LandingRecord): Promise<boolean> {
  return repository.isAncestor(after, `refs/heads/${state.origin.branch ?? ''}`);
}

async function land(run: Run, change: Change): Promise<LandingRecord> {
  const { repository } = run;
  for (let attempt = 1; ; attempt++) {
    const branch = await parentBranch(run);
    const tip = await commitOnto(run, change, branch, `newer commits on ${branch.name}`);
    const changed = await run.changedPaths(branch.tree, tip.tree);
    const move = { before: branch.commit, after: tip.commit, pushOwed: run.state.settings.push };
    const landing = prepare(run, change, tip.tree, { target: 'branch', ...move });
    try {
      await advance(run, branch, tip, changed);
      return landing;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      if (await recover(run, landing)) return landing;
      const now = await readBranch(repository, branch.name);
      const hasMoved = now?.commit !== branch.commit || now.folder !== branch.folder;
      if (attempt === ATTEMPTS || !hasMoved) throw new Blocked('BUSY', error.message);
    }
  }
}

async function advance(run: Run, branch: Branch, tip: CodeVersion, changed?: { path: string; added: boolean }[]) {
  const { repository } = run;
  const limit = limitOf(run);
  const unsaved = unsavedFiles(repository.commonDir);
  await moveBranch(repository, branch, tip.commit, { forward: true, unsaved, changed, limit });
  if (branch.folder && tip.commit !== branch.commit) await runPostCommit(repository, branch.folder, limit);
}

/** Moves the branch back, or reverts the landing if commits have followed it or it was pushed. */
async function undo(run: Run, landing: LandingRecord): Promise<void> {
  const { repository } = run;
  const branch = await parentBranch(run);
  const [before, after] = await Promise.all([repository.resolve(landing.before), repository.resolve(landing.after)]);
  if (!before || !after) throw new Blocked('NO_BRANCH', `The landed commit ${short(landing.after)} no longer exists.`);
  const pushed = await repository.git.text(['for-each-ref', '--count=1', '--contains', after.commit, 'refs/remotes']);
  if (branch.commit === after.commit && !pushed)
    return moveBranch(repository, branch, before.commit, {
      unsaved: unsavedFiles(repository.commonDir),
      limit: limitOf(run),
    });

  const revert = await revertOnto(run, landing, branch);
  if (revert) await advance(run, branch, revert);
}
