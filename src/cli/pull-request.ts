import { describeStanding } from '../model/pull-request-record.js';
import { isWatched } from '../model/pull-request.js';
import type { RunState } from '../model/state.js';

/** Lines for the end of a run: its issue, and how its pull request stood when the run last looked. */
export function describePullRequest(state: RunState): string[] {
  const { pullRequest, origin } = state;
  const ofIssue = origin.issue ? [`Issue: ${origin.issue.url}`] : [];
  if (!pullRequest) return ofIssue;
  const standing = `${describeStanding(pullRequest)}${isWatched(state) ? ' · watched' : ''}`;
  return [...ofIssue, `Pull request: ${pullRequest.url} (${standing})`];
}
