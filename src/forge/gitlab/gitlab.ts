import * as z from 'zod';
import type { Address } from '../address.js';
import { unless } from '../errors.js';
import type { Forge, PullRequest, Standing } from '../forge.js';
import { askedOnce, commitId, inTurn, parsed, prose, remembered } from '../replies.js';
import type { Token } from '../token.js';
import { checksOf } from './checks.js';
import { clientOf, FULL_PAGES } from './client.js';
import { commentsOnIssue, postReview, threadsOf, userSchema } from './threads.js';

const DEVELOPER = 30;

const projectSchema = z.object({
  id: z.int(),
  path_with_namespace: z.string(),
  forked_from_project: z.object({ path_with_namespace: z.string() }).nullish(),
});

const issueSchema = z.object({ iid: z.int(), title: z.string(), description: prose, web_url: z.string() });
const issueOf = ({ iid, title, description, web_url }: z.infer<typeof issueSchema>) => ({
  number: iid,
  title,
  body: description,
  url: web_url,
});

const mergeRequestSchema = issueSchema.extend({
  author: userSchema.nullable(),
  state: z.enum(['opened', 'locked', 'closed', 'merged']),
  source_branch: z.string(),
  target_branch: z.string(),
  source_project_id: z.int().nullable(),
  target_project_id: z.int(),
  /** Null for a moment after it is opened. */
  sha: commitId.nullable(),
});

const OPEN_AND_RECENT = { state: 'opened', orderBy: 'updated_at', ...FULL_PAGES } as const;

export function gitLab(address: Address, token: Token, signal?: AbortSignal): Forge {
  const client = clientOf(address, token, signal);
  const { api, project } = client;
  const me = remembered(async () => parsed(userSchema, await api.Users.showCurrentUser()));
  const projectOf = askedOnce(async (id: string | number) => parsed(projectSchema, await api.Projects.show(id)));

  const standingOf = askedOnce(async (userId: number): Promise<Standing> => {
    if (userId === (await me()).id) return 'writer';
    const member = await unless(
      ['NOT_FOUND', 'FORBIDDEN'],
      api.ProjectMembers.show(project, userId, { includeInherited: true }),
    );
    return member && parsed(z.object({ access_level: z.int() }), member).access_level >= DEVELOPER
      ? 'writer'
      : 'stranger';
  });

  async function forkOf(id: number | null): Promise<string> {
    const fork = id === null ? undefined : await unless(['NOT_FOUND'], projectOf(id));
    return fork?.path_with_namespace ?? '(deleted)';
  }

  async function pullRequestOf(reply: unknown): Promise<PullRequest> {
    const request = parsed(mergeRequestSchema, reply);
    const { state, source_project_id: source } = request;
    return {
      ...issueOf(request),
      author: request.author?.username ?? '',
      state: state === 'opened' || state === 'locked' ? 'open' : state,
      base: request.target_branch,
      head: request.source_branch,
      fork: source === request.target_project_id ? undefined : await forkOf(source),
      commit: request.sha ?? '',
      ref: `refs/merge-requests/${request.iid}/head`,
    };
  }

  return {
    user: async () => (await me()).username,
    parent: async () => (await projectOf(project)).forked_from_project?.path_with_namespace,
    async branch(name) {
      const branch = await unless(['NOT_FOUND'], api.Branches.show(project, name));
      return branch && { isProtected: parsed(z.object({ protected: z.boolean() }), branch).protected };
    },
    async openIssues() {
      const page = await api.Issues.all({ projectId: project, ...OPEN_AND_RECENT, maxPages: 1 });
      return parsed(z.array(issueSchema), page).map(issueOf);
    },
    async issue(number) {
      const issue = issueOf(parsed(issueSchema, await api.Issues.show(number, { projectId: project })));
      return { ...issue, comments: await commentsOnIssue(client, standingOf, issue) };
    },
    openPullRequests: async () =>
      inTurn(await api.MergeRequests.all({ projectId: project, ...OPEN_AND_RECENT }), pullRequestOf),
    pullRequest: async (number) => pullRequestOf(await api.MergeRequests.show(project, number)),
    async findPullRequest({ head, fork }) {
      const found = await inTurn(
        await api.MergeRequests.all({ projectId: project, sourceBranch: head }),
        pullRequestOf,
      );
      return found.find((it) => it.fork?.toLowerCase() === fork?.toLowerCase());
    },
    async openPullRequest({ base, head, fork, title, body }) {
      const target = fork === undefined ? {} : { targetProjectId: (await projectOf(project)).id };
      return pullRequestOf(
        await api.MergeRequests.create(fork ?? project, head, base, title, { description: body, ...target }),
      );
    },
    async closePullRequest(number) {
      await api.MergeRequests.edit(project, number, { stateEvent: 'close' });
    },
    threads: (number) => threadsOf(client, standingOf, number),
    checks: ({ number }) => checksOf(client, number),
    async comment(number, body) {
      await api.MergeRequestNotes.create(project, number, body);
    },
    postReview: (number, review) => postReview(client, number, review),
  };
}
