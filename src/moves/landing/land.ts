// The one way by which a run's work reaches the user's branch or files.
import { readBranch, setRef, type Branch } from '../../git/branches.js';
import { Blocked, moveBranch } from '../../git/checkout.js';
import { editFiles } from '../../git/edit-files.js';
import { GitError } from '../../git/git.js';
import { differences, mergeTrees } from '../../git/trees.js';
import { approvalOf, landingGates, objectionsToLanding } from '../../model/approval.js';
import type { Acceptance } from '../../model/commands.js';
import type { LandingRecord } from '../../model/events.js';
import { failuresOn, hasPassed } from '../../model/gates.js';
import type { CodeVersion } from '../../model/job.js';
import { MAIN } from '../../model/state.js';
import { listed } from '../../model/words.js';
import { runGates } from '../gate.js';
import type { Run } from '../run.js';
import { changeToLand, type Change } from './change.js';
import { commitAsUser } from './commit.js';
import { carryOver, inLandingQueue, parentBranch, presentFiles } from './parent.js';

/** How often a landing starts over because the user committed or switched at that very moment. */
const ATTEMPTS = 5;
const ADVICE = 'Update and resolve (adversarial resume --update) sends the conflict through the fixer.';

type Plan = Change & Pick<Acceptance, 'unsaved'> & { override: boolean };

/** Throws Blocked, with nothing changed, if it cannot. */
export async function land(run: Run, acceptance: Acceptance): Promise<LandingRecord> {
  const change = await changeToLand(run, acceptance);
  const needsOverride = change.sources.some(({ track }) => !approvalOf(run.state, track).approved);
  const plan = { ...change, unsaved: acceptance.unsaved, override: needsOverride && acceptance.override === true };
  return inLandingQueue(run, () => (run.state.origin.snapshot ? landAsEdits(run, plan) : landAsCommits(run, plan)));
}

/** The landing that a crash interrupted, if it went through. */
export async function finishedLanding(run: Run): Promise<LandingRecord | undefined> {
  const { prepared, origin } = run.state;
  if (!prepared) return undefined;
  if (!prepared.uncommitted)
    return (await run.repository.isAncestor(prepared.after, `refs/heads/${origin.branch ?? ''}`))
      ? prepared
      : undefined;
  const files = await presentFiles(run, prepared);
  return (await mergeTrees(run.repository, prepared.before, files, prepared.after)).tree === files
    ? prepared
    : undefined;
}

async function landAsCommits(run: Run, plan: Plan): Promise<LandingRecord> {
  for (let attempt = 1; ; attempt++) {
    const branch = await parentBranch(run);
    const earlier = await finishedLanding(run);
    if (earlier) return earlier;
    const tip = await commitOnto(run, plan, branch);
    const changed = await run.differences(branch.tree, tip.tree);
    const landing = prepare(run, plan, tip.tree, { before: branch.commit, after: tip.commit, uncommitted: false });
    try {
      await moveBranch(run.repository, branch, tip.commit, { forward: true, unsaved: plan.unsaved, changed });
      return landing;
    } catch (error) {
      if (!(error instanceof GitError)) throw error;
      const now = await readBranch(run.repository, branch.name);
      if (attempt === ATTEMPTS || (now?.commit === branch.commit && now.folder === branch.folder))
        throw new Blocked('BUSY', error.message);
    }
  }
}

async function commitOnto(run: Run, plan: Plan, branch: Branch): Promise<CodeVersion> {
  let merged = branch.tree;
  for (const part of plan.parts) merged = await carryOver(run, merged, part, ADVICE);
  await gate(run, plan, merged, branch.commit);
  refuseUnlessAllowed(run, plan, merged);

  let tip: CodeVersion = branch;
  for (const part of plan.parts) {
    const tree = tip === branch && plan.parts.length === 1 ? merged : await carryOver(run, tip.tree, part, ADVICE);
    if (tree !== tip.tree) tip = await commitAsUser(run, tree, tip, part.message);
  }
  if (tip.tree !== merged) {
    const paths = (await differences(run.repository, merged, tip.tree)).map(({ path }) => path);
    run.notice(`A commit hook changed ${listed(paths)}, so the gates ran again on the result.`);
    await gate(run, plan, tip.tree, branch.commit);
  }
  return tip;
}

async function landAsEdits(run: Run, plan: Plan): Promise<LandingRecord> {
  const earlier = await finishedLanding(run);
  if (earlier) return earlier;
  const { repository } = run;
  const before = await presentFiles(run);
  let after = before;
  for (const part of plan.parts) after = await carryOver(run, after, part, ADVICE);
  await gate(run, plan, after, run.state.origin.base.commit);

  // The user's files as they were are kept, for undo.
  const kept = await repository.commit(before, [], 'Your files before the landing');
  await setRef(
    repository,
    run.keptRef(`landing-${run.state.landings.length}`),
    (await repository.commit(after, [kept.commit], 'The landing')).commit,
  );
  const landing = prepare(run, plan, after, { before, after, uncommitted: true });
  await editFiles(repository, before, after, plan.unsaved).catch((error: unknown) => {
    throw error instanceof GitError
      ? new Blocked('OVERLAP', `Your files could not be edited. ${error.message}`)
      : error;
  });
  return landing;
}

/** A tree that differs from the approved one passes the gates again. */
async function gate(run: Run, plan: Plan, tree: string, parent: string): Promise<void> {
  const gates = landingGates(run.state, plan);
  if (gates.every((it) => hasPassed(run.state, it, tree))) return;
  const version = await run.repository.commit(tree, [parent], 'About to land');
  await runGates(run, { track: MAIN, version, gates, purpose: 'landing' });
  const [failed] = failuresOn(run.state, gates, tree);
  if (failed)
    throw new Blocked(
      'GATE_FAILED',
      `The ${failed.name} gate fails on what would land:\n$ ${failed.command}\n${failed.output ?? ''}`,
    );
}

function refuseUnlessAllowed(run: Run, plan: Plan, tree: string): void {
  const objections = objectionsToLanding(run.state, { ...plan, tree });
  if (objections.length > 0) throw new Blocked('NOT_APPROVED', objections.join(' '));
}

/** The last check, and the note from which a resume can tell whether the landing happened. */
function prepare(
  run: Run,
  plan: Plan,
  tree: string,
  move: Pick<LandingRecord, 'before' | 'after' | 'uncommitted'>,
): LandingRecord {
  run.signal.throwIfAborted();
  refuseUnlessAllowed(run, plan, tree);
  const landing = { ...move, partial: plan.partial, steps: plan.steps, override: plan.override };
  run.record({ type: 'landing-prepared', landing });
  run.journal.flush();
  return landing;
}
