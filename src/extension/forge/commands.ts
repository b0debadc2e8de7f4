// The commands that start a run from a forge.
import type { Services } from '../services.js';
import { begin } from '../start/begin.js';
import { pickWorkdir } from '../start/where.js';
import { pickIssue, pickPullRequest } from './pick.js';

export async function startFromIssue(services: Services): Promise<void> {
  const workdir = await pickWorkdir(services);
  const issue = workdir && (await pickIssue(workdir));
  if (issue) await begin(services, workdir, { workflow: 'loop', spec: { issue } });
}

export async function reviewPullRequest(services: Services): Promise<void> {
  const workdir = await pickWorkdir(services);
  const pullRequest = workdir && (await pickPullRequest(workdir));
  if (pullRequest) await begin(services, workdir, { workflow: 'review', pullRequest });
}
