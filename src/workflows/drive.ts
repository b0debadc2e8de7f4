// One stretch of work on a run: from where its journal stands to an outcome.
import { Blocked } from '../git/checkout.js';
import { lastPushOf } from '../model/commit-message.js';
import { hasPullRequestToFollow } from '../model/pull-request.js';
import { takeInFeedback } from '../moves/forge/take-in.js';
import { converge } from './converge.js';
import { isDiskFull } from '../git/git.js';
import { uncommittedPaths } from '../git/snapshot.js';
import { overrideWaives } from '../model/approval.js';
import { messageOf } from '../model/errors.js';
import { acceptanceOf, outcomeOf } from '../model/life.js';
import { nextMove } from '../model/next-move.js';
import { Halt, outcome, type Outcome } from '../model/outcome.js';
import { hasLanded, openQuestions, trackOf, type RunState } from '../model/state.js';
import { counted, listed } from '../model/words.js';
import { leftoverOf } from '../project/leftovers.js';
import { makeReportsFolder } from '../reports/folder.js';
import type { Run } from '../moves/run.js';
import { confirmRepositoryCommands } from '../moves/trust.js';
import { conclude } from './conclude.js';
import { loop } from './loop.js';
import { openReview, review } from './review.js';
import { document } from './document.js';
import { fromBrief, fromPlan } from './brief.js';
import { deliver } from './deliver.js';
import { startFromTip } from './unattended.js';

export async function drive(run: Run): Promise<void> {
  const { state } = run;
  run.start();
  const wasLanding = isLandingUnderWay(state);
  const ended = await workAndConclude(run).catch((error: unknown) => outcomeAfter(run, error));
  await run.preflight;
  // Landing a part asks nothing anew, and what the rest waits for still stands.
  const keepsQuestions = ended.verdict === 'STOPPED' || (wasLanding && !hasLanded(state));
  const stale = keepsQuestions ? [] : openQuestions(state).filter(({ id }) => !run.shared.asked.has(id));
  await run.rest();
  run.record(
    ...stale.map(({ id }) => ({ type: 'withdrawn' as const, question: id })),
    ...(outcomeOf(state) ? [] : [{ type: 'ended' as const, outcome: ended }]),
  );
}

async function workAndConclude(run: Run): Promise<Outcome> {
  const { state } = run;
  await startFromTip(run);
  if (state.starts > 1) await endLeftovers(run);
  else run.preflight = warnOfUncommittedWork(run);
  if (hasPullRequestToFollow(state) && !isLandingUnderWay(state)) await followUp(run);

  const work = async () => withArbitration(run, await reachVerdict(run).catch(rejectionOrThrow));
  let verdict = isOnlyLanding(state) ? withArbitration(run, verdictSoFar(state)) : await work();
  while ((await conclude(run, verdict)) === 'another round') verdict = await work();
  return verdict;
}

/** Ends what a dead worker left running, and keeps what its agents had edited. */
export const endLeftovers = (run: Run): Promise<void> =>
  run.pool.sweep((_worktree, ref) => {
    if (ref?.startsWith(run.keptRef(''))) run.notice(`What an interrupted call had edited is kept at ${ref}.`);
  });

/** The user has accepted the change, or its landing is under way or has only a push left. No agent is called. */
const isOnlyLanding = (state: RunState): boolean => isLandingUnderWay(state) || hasLanded(state);

const isLandingUnderWay = (state: RunState): boolean =>
  acceptanceOf(state) !== undefined || state.prepared !== undefined;

async function followUp(run: Run): Promise<void> {
  const { job } = run.state;
  if (job.workflow === 'review') await openReview(run, job);
  await takeInFeedback(run);
}

/** An approval stands although the run was stopped after it. */
function verdictSoFar(state: RunState): Outcome {
  const main = trackOf(state);
  const move = main && overrideWaives(state).length === 0 ? nextMove(state, main) : undefined;
  const before = state.life.stage === 'working' ? state.life.before : undefined;
  if (move?.do === 'end') return move.outcome;
  return before ?? main?.outcome ?? outcome('STOPPED', 'UNFINISHED', 'The run has not come to an end.');
}

async function reachVerdict(run: Run): Promise<Outcome> {
  const { job } = run.state;
  await confirmRepositoryCommands(run);
  // Once the whole change is in a pull request, the steps and documents that led to it are done with.
  const main = trackOf(run.state);
  if (main && job.workflow !== 'review' && lastPushOf(run.state) !== undefined) return converge(run, main);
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
      return fromPlan(run, job);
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

function outcomeAfter(run: Run, thrown: unknown): Outcome {
  const error: unknown = run.signal.aborted ? run.signal.reason : thrown;
  // A forge that cannot be read says nothing about the change.
  if (error instanceof Blocked) {
    run.record({ type: 'landing-failed', obstacle: { code: error.code, message: error.message } });
    return verdictSoFar(run.state);
  }
  if (error instanceof Halt) return error.outcome;
  return isDiskFull(error)
    ? outcome('ERROR', 'DISK_FULL', `The disk is full. Free some space, then resume. ${messageOf(error)}`)
    : outcome('ERROR', 'ERROR', messageOf(error));
}

async function warnOfUncommittedWork(run: Run): Promise<void> {
  const { origin, job } = run.state;
  if (origin.target === 'edits' || job.workflow === 'review') return;
  try {
    // Git would list a folder that began to ignore itself while git was looking.
    makeReportsFolder(run.state);
    const paths = await uncommittedPaths(run.repository, leftoverOf);
    if (paths.length === 0) return;
    run.notice(
      `Your uncommitted work is left out of this run (${counted(paths.length, 'file')}: ${listed(paths, 3)}).`,
      '--include-uncommitted takes it in.',
    );
  } catch {
    // Whatever is wrong with git or the disk will stop the run itself, with a better message.
  }
}
