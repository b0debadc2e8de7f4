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

const JOB_PAGE = /\/actions\/runs\/\d+\/jobs\/\d+$/;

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
    log: async () => (JOB_PAGE.test(target_url) ? await logOfJob(client, target_url) : undefined) ?? description,
  }));
}

const jobsSchema = z.object({ jobs: z.array(z.object({ id: z.number(), html_url: z.string() })).nullable() });

/** The API finds a job by its page only for the repository's administrators. Others get the log if it is public. */
async function logOfJob(client: Client, page: string): Promise<string | undefined> {
  const fromApi = await unless(['NOT_FOUND', 'FORBIDDEN'], logFromApi(client, page));
  return fromApi ?? unless(['NOT_FOUND', 'FORBIDDEN', 'TOKEN'], logFromPage(client, page));
}

async function logFromPage({ api }: Client, page: string): Promise<string | undefined> {
  const { pathname } = new URL(page, api.baseUrl);
  const baseUrl = new URL(api.baseUrl).origin;
  const { data, headers } = await api.request<unknown>({
    baseUrl,
    path: `${pathname}/logs`,
    method: 'GET',
    format: 'text',
  });
  // Anything else is the form for signing in.
  return headers.get('content-type')?.startsWith('text/plain') ? parsed(prose, data) : undefined;
}

/** Gitea 1.25 added these calls, and the library lacks them. */
async function logFromApi({ api, repository }: Client, page: string): Promise<string | undefined> {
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
