import * as z from 'zod';
import type { CheckState } from '../../model/forge.js';
import { unless } from '../errors.js';
import type { Check } from '../forge.js';
import { grouped, parsed, prose } from '../replies.js';
import { allPages, type Client } from './client.js';

const statusSchema = z.object({
  id: z.number(),
  context: z.string(),
  status: z.string(),
  description: prose,
  target_url: prose,
});

const STATES: Record<string, CheckState> = {
  success: 'passed',
  warning: 'passed',
  skipped: 'passed',
  failure: 'failed',
  error: 'failed',
};

export async function checksOf(client: Client, commit: string): Promise<Check[]> {
  const { api, repository } = client;
  const history = await allPages(z.array(statusSchema), (paging) =>
    api.repos.repoListStatusesByRef(...repository, commit, { sort: 'highestindex', ...paging }),
  );
  const newestFirst = history.toSorted((a, b) => b.id - a.id);
  return grouped(newestFirst, ({ context }) => context).map(([{ context, status, description, target_url }]) => ({
    name: context,
    state: STATES[status] ?? 'pending',
    url: target_url ? new URL(target_url, api.baseUrl).href : undefined,
    commit,
    log: async () => (await unless(['NOT_FOUND', 'FORBIDDEN'], logOfJob(client, target_url))) ?? description,
  }));
}

const jobsSchema = z.object({ jobs: z.array(z.object({ id: z.number(), html_url: z.string() })).nullable() });

/** The log of a failed job of Gitea Actions, by the job's page. Gitea 1.25 added these calls; the library lacks them. */
async function logOfJob({ api, repository }: Client, page: string): Promise<string | undefined> {
  if (!/\/actions\/runs\/\d+\/jobs\/\d+$/.test(page)) return undefined;
  const path = `/repos/${repository.join('/')}/actions/jobs`;
  const failed = await allPages(
    jobsSchema.transform(({ jobs }) => jobs ?? []),
    (paging) => api.request({ path, method: 'GET', query: { status: 'failure', ...paging } }),
  );
  const job = failed.find(({ html_url }) => html_url.endsWith(page));
  return (
    job && parsed(prose, (await api.request({ path: `${path}/${job.id}/logs`, method: 'GET', format: 'text' })).data)
  );
}
