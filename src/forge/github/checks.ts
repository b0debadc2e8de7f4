import * as z from 'zod';
import type { CheckState } from '../../model/forge.js';
import { unless } from '../errors.js';
import type { Check } from '../forge.js';
import { grouped, parsed, prose } from '../replies.js';
import { FULL_PAGES, type Client } from './client.js';

const checkRunSchema = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: z.string().nullable(),
  html_url: prose,
  app: z.object({ slug: z.string().optional() }).nullable(),
  output: z.object({ title: prose, summary: prose, text: prose }),
});

const statusSchema = z.object({ context: z.string(), state: z.string(), description: prose, target_url: prose });

/** The rest, such as a cancelled check or one that waits for a person, have not said anything about the code. */
const STATES: Record<string, CheckState> = {
  success: 'passed',
  neutral: 'passed',
  skipped: 'passed',
  failure: 'failed',
  error: 'failed',
  timed_out: 'failed',
};

/** GitHub has two kinds: check runs, which apps and workflows make, and the older statuses. */
export async function checksOf({ octokit, repository }: Client, commit: string): Promise<Check[]> {
  const parameters = { ...repository, ref: commit, ...FULL_PAGES };
  const runs = await octokit.paginate('GET /repos/{owner}/{repo}/commits/{ref}/check-runs', parameters);
  const ofRuns = parsed(z.array(checkRunSchema), runs).map(
    ({ id, name, conclusion, html_url, app, output }): Check => ({
      name,
      state: STATES[conclusion ?? ''] ?? 'pending',
      url: html_url || undefined,
      commit,
      async log() {
        // A workflow's job has the id of its check run. Its log expires, and needs a right of its own.
        const ofJob = () =>
          octokit.request('GET /repos/{owner}/{repo}/actions/jobs/{job_id}/logs', { ...repository, job_id: id });
        const reply =
          app?.slug === 'github-actions' ? await unless(['FORBIDDEN', 'NOT_FOUND', 'REFUSED'], ofJob()) : undefined;
        return typeof reply?.data === 'string'
          ? upToFailure(reply.data)
          : [output.title, output.summary, output.text].join('\n').trim();
      },
    }),
  );

  const statuses = await octokit.paginate('GET /repos/{owner}/{repo}/commits/{ref}/statuses', parameters);
  // The list holds each status's history, newest first.
  const ofStatuses = grouped(parsed(z.array(statusSchema), statuses), ({ context }) => context).map(
    ([{ context, state, description, target_url }]): Check => ({
      name: context,
      state: STATES[state] ?? 'pending',
      url: target_url || undefined,
      commit,
      log: () => Promise.resolve(description),
    }),
  );
  return [...ofRuns, ...ofStatuses];
}

/** A job's log goes on with cleaning up after the step that failed, and starts each line with the time. */
function upToFailure(log: string): string {
  const failure = log.lastIndexOf('##[error]');
  const end = failure < 0 ? -1 : log.indexOf('\n', failure);
  return (end < 0 ? log : log.slice(0, end)).replace(/^\S+Z /gm, '');
}
