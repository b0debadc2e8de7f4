// Gitea, and Forgejo, which grew out of it.
import * as z from 'zod';
import { ownerAndName, type Address } from '../address.js';
import { ForgeError, unless } from '../errors.js';
import type { Forge, PullRequest } from '../forge.js';
import { commitId, forkOf, login, parsed, prose, remembered } from '../replies.js';
import type { Token } from '../token.js';
import { checksOf } from './checks.js';
import { allPages, clientOf, FULL_PAGES } from './client.js';
import { standingsIn } from './people.js';
import { conversationOf, postReview, threadsOf } from './threads.js';

const issueSchema = z.object({ number: z.int(), title: z.string(), body: prose, html_url: z.string() });
const issueOf = ({ number, title, body, html_url }: z.infer<typeof issueSchema>) => ({
  number,
  title,
  body,
  url: html_url,
});

/** `label` stays the branch's name after the branch is deleted, which `ref` does not. */
const sideSchema = z.object({ label: z.string(), repo: z.object({ full_name: z.string() }).nullable() });

const pullRequestSchema = issueSchema
  .extend({
    user: login,
    state: z.enum(['open', 'closed']),
    merged: z.boolean(),
    base: sideSchema,
    head: sideSchema.extend({ sha: commitId.or(z.literal('')) }),
  })
  .transform(({ user, state, merged, base, head, ...issue }): PullRequest => ({
    ...issueOf(issue),
    author: user,
    state: merged ? 'merged' : state,
    base: base.label,
    head: head.label,
    fork: forkOf(head.repo?.full_name, base.repo?.full_name),
    commit: head.sha,
    ref: `refs/pull/${issue.number}/head`,
  }));

export function gitea(address: Address, token: Token, signal?: AbortSignal): Forge {
  const client = clientOf(address, token, signal);
  const { api, repository } = client;
  const user = remembered(async () => parsed(login, (await api.user.userGetCurrent()).data));
  const standingOf = standingsIn(client, user);

  return {
    user,
    async parent() {
      const { data } = await api.repos.repoGet(...repository);
      return parsed(z.object({ parent: z.object({ full_name: z.string() }).nullish() }), data).parent?.full_name;
    },
    async branch(name) {
      const reply = await unless(['NOT_FOUND'], api.repos.repoGetBranch(...repository, encodeURIComponent(name)));
      return reply && { isProtected: parsed(z.object({ protected: z.boolean() }), reply.data).protected };
    },
    async openIssues() {
      const { data } = await api.repos.issueListIssues(...repository, { state: 'open', type: 'issues', ...FULL_PAGES });
      return parsed(z.array(issueSchema), data).map(issueOf);
    },
    async issue(number) {
      const { data } = await api.repos.issueGetIssue(...repository, number);
      const issue = parsed(issueSchema.extend({ pull_request: z.unknown().optional() }), data);
      if (issue.pull_request) throw new ForgeError('REFUSED', `#${number} is a pull request, not an issue.`);
      return { ...issueOf(issue), comments: await conversationOf(client, standingOf, number) };
    },
    openPullRequests: () =>
      allPages(z.array(pullRequestSchema), (paging) =>
        api.repos.repoListPullRequests(...repository, { state: 'open', sort: 'recentupdate', ...paging }),
      ),
    pullRequest: async (number) =>
      parsed(pullRequestSchema, (await api.repos.repoGetPullRequest(...repository, number)).data),
    async findPullRequest({ base, head, fork }) {
      const from = encodeURIComponent(fork === undefined ? head : `${fork}:${head}`);
      const request = api.repos.repoGetPullRequestByBaseHead(...repository, encodeURIComponent(base), from);
      const reply = await unless(['NOT_FOUND'], request);
      return reply && parsed(pullRequestSchema, reply.data);
    },
    async openPullRequest({ base, head, fork, title, body }) {
      const from = fork === undefined ? head : `${ownerAndName(fork)[0]}:${head}`;
      const { data } = await api.repos.repoCreatePullRequest(...repository, { base, head: from, title, body });
      return parsed(pullRequestSchema, data);
    },
    async closePullRequest(number) {
      await api.repos.repoEditPullRequest(...repository, number, { state: 'closed' });
    },
    threads: (number) => threadsOf(client, standingOf, number),
    checks: ({ commit }) => checksOf(client, commit),
    async comment(number, body) {
      await api.repos.issueCreateComment(...repository, number, { body });
    },
    postReview: (number, review) => postReview(client, number, review),
  };
}
