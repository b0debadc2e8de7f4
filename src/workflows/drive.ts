// One stretch of work on a run: from where its journal stands to an outcome.
import { uncommittedPaths } from '../git/snapshot.js';
import { codeOf, messageOf } from '../model/errors.js';
import { Halt, outcome, type Outcome } from '../model/outcome.js';
import { openQuestions, trackOf } from '../model/state.js';
import { counted, listed } from '../model/words.js';
import { leftoverOf } from '../project/leftovers.js';
import { makeReportsFolder } from '../reports/folder.js';
import { syncBranch } from '../moves/branch.js';
import type { Run } from '../moves/run.js';
import { confirmRepositoryCommands } from '../moves/trust.js';
import { conclude } from './conclude.js';
import { converge } from './converge.js';
import { loop } from './loop.js';
import { review } from './review.js';
import { document } from './document.js';
import { runSteps } from './steps.js';
import { fromBrief } from './brief.js';
import { deliver } from './deliver.js';

export async function drive(run: Run): Promise<void> {
  const { state } = run;
  run.start();
  let ended: Outcome;
  try {
    if (state.starts > 1) await recover(run);
    else run.preflight = warnOfUncommittedWork(run);
    ended = withArbitration(run, await reachVerdict(run).catch(rejectionOrThrow));
    await conclude(run, ended);
  } catch (error) {
    ended = outcomeOf(run.signal.aborted ? run.signal.reason : error);
  }
  await run.preflight;
  const stale = ended.verdict === 'STOPPED' ? [] : openQuestions(state).filter(({ id }) => !run.asked.has(id));
  await run.rest();
  run.record(
    ...stale.map(({ id }) => ({ type: 'withdrawn' as const, question: id })),
    ...(state.outcome ? [] : [{ type: 'ended' as const, outcome: ended }]),
  );
}

/** Ends what a dead worker left running, and keeps what its agents had edited. */
export const recover = (run: Run): Promise<void> =>
  run.pool.sweep((_worktree, ref) => {
    if (ref?.startsWith(run.keptRef(''))) run.notice(`What an interrupted call had edited is kept at ${ref}.`);
  });

async function reachVerdict(run: Run): Promise<Outcome> {
  const { acceptance, lastOutcome, job, prepared } = run.state;
  const main = trackOf(run.state);
  if (lastOutcome && (acceptance?.override || acceptance?.steps)) {
    if (main && !prepared) await syncBranch(run, main, { withUncommitted: true });
    return lastOutcome;
  }
  if (prepared && main?.outcome) return main.outcome;
  if (acceptance && main) return converge(run, main);

  await confirmRepositoryCommands(run);
  switch (job.workflow) {
    case 'loop':
      return loop(run, job.spec);
    case 'review':
      return review(run, job);
    case 'spec':
      return document(run, 'spec', job.brief);
    case 'plan':
      return document(run, 'plan', job.spec);
    case 'steps':
      return runSteps(run, job);
    case 'brief':
      return fromBrief(run, job.brief);
    case 'deliver':
      return deliver(run, job);
  }
}

function rejectionOrThrow(error: unknown): Outcome {
  if (error instanceof Halt && error.outcome.verdict === 'REJECT') return error.outcome;
  throw error;
}

/** A plan with a step that only the arbiter approved is no plain approval. */
function withArbitration({ state }: Run, ended: Outcome): Outcome {
  const steps = state.steps
    .filter(({ id }) => trackOf(state, id)?.outcome?.verdict === 'ARBITRATED')
    .map(({ id }) => id);
  if (ended.verdict !== 'APPROVED' || steps.length === 0) return ended;
  return outcome(
    'ARBITRATED',
    'ARBITRATED',
    `The arbiter approved ${listed(steps)}, and a reviewer the joined result.`,
  );
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof Halt) return error.outcome;
  const full = codeOf(error) === 'ENOSPC' || /No space left on device/.test(messageOf(error));
  return full
    ? outcome('ERROR', 'DISK_FULL', `The disk is full. Free some space, then resume. ${messageOf(error)}`)
    : outcome('ERROR', 'ERROR', messageOf(error));
}

async function warnOfUncommittedWork(run: Run): Promise<void> {
  const { origin, job } = run.state;
  if (origin.snapshot || job.workflow === 'review') return;
  try {
    // Git would list a folder that began to ignore itself while git was looking.
    makeReportsFolder(run.state);
    const paths = await uncommittedPaths(run.repository, leftoverOf);
    if (paths.length === 0) return;
    run.notice(
      `Your uncommitted work is left out of this run (${counted(paths.length, 'file')}: ${listed(paths, 3)}). --include-uncommitted takes it in.`,
    );
  } catch {
    // Whatever is wrong with git or the disk will stop the run itself, with a better message.
  }
}
