// A pull request's comments and failed checks enter the loop as findings.
import { REVIEW_KEY } from '../../model/pull-request.js';
import { markOf } from '../../forge/marks.js';
import { Blocked } from '../../git/checkout.js';
import { isApproved } from '../../model/outcome.js';
import stripAnsi from 'strip-ansi';
import { ForgeError } from '../../forge/errors.js';
import { recordOf, trustedTextOf, unansweredIn, visibleText, type Feedback } from '../../forge/feedback.js';
import { inTurn } from '../../forge/replies.js';
import type { NewEvent } from '../../model/events.js';
import { isOpen, type RaisedFinding, type Remark } from '../../model/finding.js';
import { assignIds } from '../../model/intake.js';
import { LIMITS } from '../../model/limits.js';
import { pullRequestSchema } from '../../model/pull-request-record.js';
import { findingsOf, hasLanded, headOf, trackOf, type RunState, type Track } from '../../model/state.js';
import { oneLine } from '../../model/words.js';
import { tipOf } from '../landing/pull-request-target.js';
import { updateOnto } from '../landing/update.js';
import type { Run } from '../run.js';
import { onForge } from './obstacle.js';
import type { Site } from './site.js';

/** Notes how the pull request stands, and gives what it still asks for. */
export async function lookAtPullRequest(
  run: Run,
  { forge }: Site,
): Promise<{ commit?: string; unanswered: Feedback[] }> {
  const known = run.state.pullRequest;
  if (!known) return { unanswered: [] };
  const pullRequest = await forge.pullRequest(known.number);
  if (pullRequest.head !== known.head)
    throw new ForgeError('REFUSED', `The remotes of this repository no longer lead to ${known.url}.`);
  const threads = await forge.threads(known.number);
  const checks = pullRequest.state === 'open' ? await forge.checks(pullRequest) : [];
  const record = pullRequestSchema.parse(recordOf(pullRequest, threads, checks));
  if (JSON.stringify(record) !== JSON.stringify(known)) run.record({ type: 'pull-request-seen', pullRequest: record });
  return { commit: pullRequest.commit, unanswered: pullRequest.state === 'open' ? unansweredIn(threads, checks) : [] };
}

/** A run that has posted a review has those findings already. */
export function isNewTo(state: RunState, asked: Feedback): boolean {
  const mark = 'comment' in asked && state.posted.includes(REVIEW_KEY) ? markOf(asked.comment) : undefined;
  const ownId = mark?.type === 'finding' ? mark.finding.id : undefined;
  return !findingsOf(state).some(({ id, feedback }) => feedback?.key === asked.key || id === ownId);
}

/** Reopens the run's change if the pull request asks for something new, on top of what others have pushed to it. */
export function takeInFeedback(run: Run): Promise<void> {
  return onForge(run, async (site) => {
    const { state } = run;
    const main = trackOf(state);
    const { commit, unanswered } = await lookAtPullRequest(run, site);
    const { pullRequest } = state;
    if (!main || !pullRequest) return;
    if (pullRequest.state !== 'open') {
      if (hasLanded(state) || isApproved(main.outcome)) return;
      throw new Blocked('NO_BRANCH', `The pull request is ${pullRequest.state}, so no more work can go to it.`);
    }
    const news = unanswered.filter((it) => isNewTo(state, it));
    if (news.length === 0 && hasLanded(state)) return;

    const tip = await tipOf(run, site);
    if (!tip) return;
    // For a moment after a push, a forge still shows the checks of the commit before.
    const current = news.filter((it) => 'thread' in it || commit === tip.commit).slice(0, LIMITS.findings);
    if (current.length === 0 && hasLanded(state)) return;
    const findings = await inTurn(current, (feedback) => findingOf(run, main, feedback));
    const events = [...withdrawals(main, unanswered), ...raising(state, main, findings)];
    if (tip.tree !== state.landingBase) await updateOnto(run, main, { ...tip, name: pullRequest.head }, events);
    else run.record(...events);
  });
}

function raising(state: RunState, { id: track }: Track, findings: Omit<RaisedFinding, 'id'>[]): NewEvent[] {
  if (findings.length === 0) return [];
  const taken = findingsOf(state);
  const first = taken.filter(({ feedback }) => feedback).length + 1;
  const numbered = findings.map((finding, index) => ({ ...finding, id: `PR${first + index}` }));
  return [
    { type: 'raised', track, findings: assignIds(numbered, taken) },
    { type: 'reopened', track },
  ];
}

/** A comment that was resolved, deleted or followed by a newer one needs no more work, and no answer. */
function withdrawals(main: Track, unanswered: readonly Feedback[]): NewEvent[] {
  const gone = main.findings.filter(
    (it) => isOpen(it) && it.feedback?.isComment && !unanswered.some(({ key }) => key === it.feedback?.key),
  );
  if (gone.length === 0) return [];
  const text = 'The pull request no longer asks for this.';
  const remarks = gone.map(({ id }): Remark => ({
    finding: id,
    by: 'engine',
    action: 'superseded',
    text,
    status: 'dismissed',
  }));
  return [
    { type: 'remarked', track: main.id, remarks },
    { type: 'posted', keys: gone.flatMap(({ feedback }) => feedback?.key ?? []) },
  ];
}

async function findingOf(run: Run, main: Track, feedback: Feedback): Promise<Omit<RaisedFinding, 'id'>> {
  const { key } = feedback;
  const finding = { severity: 'major', origin: 'user', status: 'open', commit: headOf(main).commit } as const;
  if ('check' in feedback) {
    const { name, url, log } = feedback.check;
    const end = stripAnsi((await log()).slice(-LIMITS.gateOutputBytes)).trim();
    return {
      ...finding,
      summary: `The check "${oneLine(name)}" fails on the pull request`,
      evidence: end ? `The end of its output:\n${end}` : 'The forge has no output of it.',
      raisedBy: [oneLine(name)],
      feedback: { key, url, isComment: false },
    };
  }
  const { thread, comment } = feedback;
  const { file, line, commit = '' } = thread.place ?? {};
  // After a force push, the commit that a line counts in may be gone.
  const place = line !== undefined && (await run.repository.resolve(commit)) ? { file, line, commit } : { file };
  return {
    ...finding,
    ...place,
    summary: oneLine(visibleText(comment.body), 200),
    evidence: trustedTextOf(thread),
    raisedBy: [comment.author],
    feedback: { key, url: comment.url, isComment: true },
  };
}
