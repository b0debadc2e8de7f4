import * as z from 'zod';
import { ownerAndName, type Address } from '../address.js';
import { ForgeError, unless } from '../errors.js';
import type { Branches, Forge, PullRequest } from '../forge.js';
import { askedOnce, commitId, forkOf, login, parsed, prose, remembered } from '../replies.js';
import type { Token } from '../token.js';
import { checksOf } from './checks.js';
import { clientOf, FULL_PAGES } from './client.js';
import { conversationOf, threadsOf, type People } from './threads.js';

const issueSchema = z
  .object({
    number: z.int(),
    title: z.string(),
    body: prose,
    html_url: z.string(),
    pull_request: z.unknown().optional(),
  })
  .transform(({ html_url: url, pull_request, ...issue }) => ({ issue: { ...issue, url }, isIssue: !pull_request }));

const sideSchema = z.object({ ref: z.string(), sha: commitId, repo: z.object({ full_name: z.string() }).nullable() });

const pullRequestSchema = z
  .object({
    number: z.int(),
    title: z.string(),
    body: prose,
    html_url: z.string(),
    user: login,
    state: z.enum(['open', 'closed']),
    merged_at: z.string().nullable(),
    base: sideSchema,
    head: sideSchema,
  })
  .transform(({ number, title, body, html_url, user, state, merged_at, base, head }): PullRequest => ({
    number,
    title,
    body,
    url: html_url,
    author: user,
    state: merged_at ? 'merged' : state,
    base: base.ref,
    head: head.ref,
    fork: forkOf(head.repo?.full_name, base.repo?.full_name),
    commit: head.sha,
    ref: `refs/pull/${number}/head`,
  }));

const OPEN_AND_RECENT = { state: 'open', sort: 'updated', direction: 'desc', ...FULL_PAGES } as const;

export function gitHub(address: Address, token: Token, signal?: AbortSignal): Forge {
  const client = clientOf(address, token, signal);
  const { octokit, repository, query } = client;
  const headOf = ({ head, fork = address.path }: Branches) => `${ownerAndName(fork)[0]}:${head}`;

  // The token of a workflow has no user in the REST API.
  const viewerSchema = z.object({ viewer: login });
  const user = remembered(async () => (await query('{ viewer { login } }', {}, viewerSchema)).viewer);
  const people: People = {
    user,
    canWrite: askedOnce(async (username) => {
      const route = 'GET /repos/{owner}/{repo}/collaborators/{username}/permission';
      const reply = await unless(['FORBIDDEN', 'NOT_FOUND'], octokit.request(route, { ...repository, username }));
      return ['admin', 'write'].includes(reply?.data.permission ?? '');
    }),
  };

  return {
    user,
    async parent() {
      const { data } = await octokit.request('GET /repos/{owner}/{repo}', repository);
      return parsed(z.object({ parent: z.object({ full_name: z.string() }).optional() }), data).parent?.full_name;
    },
    async branch(branch) {
      const request = octokit.request('GET /repos/{owner}/{repo}/branches/{branch}', { ...repository, branch });
      const reply = await unless(['NOT_FOUND'], request);
      return reply && { isProtected: parsed(z.object({ protected: z.boolean() }), reply.data).protected };
    },
    async openIssues() {
      const { data } = await octokit.request('GET /repos/{owner}/{repo}/issues', { ...repository, ...OPEN_AND_RECENT });
      return parsed(z.array(issueSchema), data).flatMap(({ issue, isIssue }) => (isIssue ? [issue] : []));
    },
    async issue(number) {
      const parameters = { ...repository, issue_number: number };
      const { data } = await octokit.request('GET /repos/{owner}/{repo}/issues/{issue_number}', parameters);
      const { issue, isIssue } = parsed(issueSchema, data);
      if (!isIssue) throw new ForgeError('REFUSED', `#${number} is a pull request, not an issue.`);
      return { ...issue, comments: await conversationOf(client, people, number) };
    },
    async openPullRequests() {
      const all = await octokit.paginate('GET /repos/{owner}/{repo}/pulls', { ...repository, ...OPEN_AND_RECENT });
      return parsed(z.array(pullRequestSchema), all);
    },
    async pullRequest(number) {
      const parameters = { ...repository, pull_number: number };
      const { data } = await octokit.request('GET /repos/{owner}/{repo}/pulls/{pull_number}', parameters);
      return parsed(pullRequestSchema, data);
    },
    async findPullRequest(branches) {
      const parameters = { ...repository, state: 'all', head: headOf(branches) } as const;
      const { data } = await octokit.request('GET /repos/{owner}/{repo}/pulls', parameters);
      return parsed(z.array(pullRequestSchema), data).find(({ head }) => head === branches.head);
    },
    async openPullRequest({ title, body, ...branches }) {
      const parameters = { ...repository, title, body, base: branches.base, head: headOf(branches) };
      // Without `head_repo`, a fork in the same organization is not found.
      const fork = branches.fork === undefined ? {} : { head_repo: branches.fork };
      const { data } = await octokit.request('POST /repos/{owner}/{repo}/pulls', { ...parameters, ...fork });
      return parsed(pullRequestSchema, data);
    },
    async closePullRequest(number) {
      const parameters = { ...repository, pull_number: number, state: 'closed' } as const;
      await octokit.request('PATCH /repos/{owner}/{repo}/pulls/{pull_number}', parameters);
    },
    threads: (number) => threadsOf(client, people, number),
    checks: ({ commit }) => checksOf(client, commit),
    async comment(number, body) {
      const parameters = { ...repository, issue_number: number, body };
      await octokit.request('POST /repos/{owner}/{repo}/issues/{issue_number}/comments', parameters);
    },
    async postReview(number, { commit, body, comments }) {
      await octokit.request('POST /repos/{owner}/{repo}/pulls/{pull_number}/reviews', {
        ...repository,
        pull_number: number,
        commit_id: commit,
        event: 'COMMENT',
        body,
        comments: comments.map(({ file, line, body }) => ({ path: file, line, side: 'RIGHT', body })),
      });
    },
  };
}
