// Only people who can write to the repository may set agents to work with its token, whatever the workflow says.
import { readFileSync } from 'node:fs';
import { Octokit } from '@octokit/core';

/** Why this event may not start the task. Nothing, if it may. */
export async function whyNotAllowed(task, { issue, pullRequest }) {
  const { GITHUB_ACTOR: actor, GITHUB_REPOSITORY, GITHUB_API_URL, GITHUB_EVENT_PATH, GH_TOKEN } = process.env;
  const [owner, repo] = GITHUB_REPOSITORY.split('/');
  const octokit = new Octokit({ baseUrl: GITHUB_API_URL, request: { signal: AbortSignal.timeout(60_000) } });
  const headers = { authorization: `Bearer ${GH_TOKEN}` };
  const get = async (path, parameters) =>
    (await octokit.request(`GET /repos/{owner}/{repo}/${path}`, { owner, repo, headers, ...parameters })).data;

  try {
    const { permission } = await get('collaborators/{username}/permission', { username: actor });
    if (permission !== 'admin' && permission !== 'write')
      return `${actor} cannot write to ${GITHUB_REPOSITORY}, and so cannot start this.`;

    if (task === 'build') {
      // Whoever labelled the issue vouched for the words that it had then. Its author can change them afterwards.
      const labelled = JSON.parse(readFileSync(GITHUB_EVENT_PATH, 'utf8')).issue;
      const now = await get('issues/{issue_number}', { issue_number: issue });
      const isEdited = labelled?.number === now.number && (labelled.title !== now.title || labelled.body !== now.body);
      return isEdited ? `Issue ${issue} was edited after it was labelled. Read it, and label it again.` : undefined;
    }

    const { head, base } = await get('pulls/{pull_number}', { pull_number: pullRequest });
    const isFromFork = head.repo?.full_name !== base.repo.full_name;
    return task === 'follow' && isFromFork
      ? `Pull request ${pullRequest} comes from a fork, so it is not followed.`
      : undefined;
  } catch (error) {
    return `GitHub could not be asked who may start this: ${error.message}`;
  }
}
