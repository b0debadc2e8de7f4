import { isWatched } from '../model/pull-request.js';
import type { RunState } from '../model/state.js';
import { counted, listed } from '../model/words.js';

/** Lines for the end of a run: its issue, and how its pull request stood when the run last looked. */
export function describePullRequest(state: RunState): string[] {
  const { pullRequest, origin } = state;
  const ofIssue = origin.issue ? [`Issue: ${origin.issue.url}`] : [];
  if (!pullRequest) return ofIssue;
  const { url, checks, threads } = pullRequest;
  const namesOf = (wanted: string) => listed(checks.filter((check) => check.state === wanted).map(({ name }) => name));
  const open = threads.filter((thread) => thread.state === 'open').length;
  const facts = [
    pullRequest.state !== 'open' && pullRequest.state,
    isWatched(state) && 'watched',
    namesOf('failed') && `failed: ${namesOf('failed')}`,
    namesOf('pending') && `pending: ${namesOf('pending')}`,
    open > 0 && counted(open, 'open thread'),
  ].filter(Boolean);
  return [...ofIssue, `Pull request: ${url}${facts.length > 0 ? ` (${facts.join('; ')})` : ''}`];
}
