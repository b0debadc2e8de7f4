import * as z from 'zod';
import { LIMITS } from '../../model/limits.js';
import { ForgeError } from '../errors.js';
import type { Comment, Standing, Thread } from '../forge.js';
import { commitId, grouped, inTurn, login, parsed, prose } from '../replies.js';
import { FULL_PAGES, type Client } from './client.js';

export interface People {
  user: () => Promise<string>;
  /** False also where the token may not ask, as that of an outside contributor may not. */
  canWrite: (login: string) => Promise<boolean>;
}

const commentSchema = z.object({ id: z.number(), user: login, body: prose, html_url: z.string() });
const reviewSchema = commentSchema.extend({ state: z.string() });
const lineCommentSchema = commentSchema.extend({
  in_reply_to_id: z.number().nullish(),
  pull_request_review_id: z.number().nullable(),
  path: z.string(),
  side: z.string().nullish(),
  original_line: z.int().nullish(),
  original_commit_id: commitId,
});

/** The comments on an issue, or those on a pull request that are about no line. */
export async function conversationOf({ octokit, repository }: Client, people: People, number: number) {
  const parameters = { ...repository, issue_number: number, ...FULL_PAGES };
  const all = await octokit.paginate('GET /repos/{owner}/{repo}/issues/{issue_number}/comments', parameters);
  return inTurn(parsed(z.array(commentSchema), all), (comment) => commentOf('comment', comment, people));
}

export async function threadsOf(client: Client, anywhere: People, number: number): Promise<Thread[]> {
  const { octokit, repository } = client;
  const pullRequest = { ...repository, pull_number: number };
  const listed = { ...pullRequest, ...FULL_PAGES };
  const { resolvers, writers } = await reviewFactsOf(client, number);
  const people = { ...anywhere, canWrite: async (name: string) => writers.has(name) || anywhere.canWrite(name) };

  const allReviews = await octokit.paginate('GET /repos/{owner}/{repo}/pulls/{pull_number}/reviews', listed);
  const reviews = parsed(z.array(reviewSchema), allReviews);
  const drafts = new Set<number | null>(reviews.filter(({ state }) => state === 'PENDING').map(({ id }) => id));
  const withText = reviews.filter(({ id, body }) => body.trim() && !drafts.has(id));
  const ofReviews = await inTurn(withText, async (review) => ({
    comments: [await commentOf('review', review, people)],
    settled: review.state === 'APPROVED' || review.state === 'DISMISSED',
  }));

  const allOnLines = await octokit.paginate('GET /repos/{owner}/{repo}/pulls/{pull_number}/comments', listed);
  const onLines = parsed(z.array(lineCommentSchema), allOnLines).filter((it) => !drafts.has(it.pull_request_review_id));
  const groups = grouped(onLines, (it) => it.in_reply_to_id ?? it.id);
  const ofLines = await inTurn(groups, async (group): Promise<Thread> => {
    const [{ id, path, side, original_line, original_commit_id }] = group;
    const resolver = resolvers.get(String(id));
    return {
      comments: await inTurn(group, (comment) => commentOf('line', comment, people)),
      settled: resolver !== undefined && (await standingOf(resolver, people)) === 'writer',
      place: {
        file: path,
        line: side === 'LEFT' ? undefined : (original_line ?? undefined),
        commit: original_commit_id,
      },
      async reply(body) {
        const route = 'POST /repos/{owner}/{repo}/pulls/{pull_number}/comments/{comment_id}/replies';
        await octokit.request(route, { ...pullRequest, comment_id: id, body });
      },
    };
  });

  const conversation = await conversationOf(client, people, number);
  return [...ofReviews, ...ofLines, ...conversation.map((comment) => ({ comments: [comment], settled: false }))];
}

/** Reviews, line comments and other comments are each numbered by themselves. */
async function commentOf(kind: string, comment: z.infer<typeof commentSchema>, people: People): Promise<Comment> {
  const { id, user, body, html_url } = comment;
  return { id: `${kind}-${id}`, author: user, standing: await standingOf(user, people), body, url: html_url };
}

async function standingOf(author: string, { user, canWrite }: People): Promise<Standing> {
  const isMine = author === (await user());
  if (author.endsWith('[bot]')) return isMine || author === 'github-actions[bot]' ? 'automation' : 'stranger';
  return isMine || (author !== '' && (await canWrite(author))) ? 'writer' : 'stranger';
}

const REVIEW_FACTS = `query ($owner: String!, $repo: String!, $number: Int!, $after: String) {
  repository(owner: $owner, name: $repo) {
    pullRequest(number: $number) {
      reviews(last: 100) { nodes { author { login } authorCanPushToRepository } }
      reviewThreads(first: 100, after: $after) {
        pageInfo { hasNextPage endCursor }
        nodes { isResolved resolvedBy { login } comments(first: 1) { nodes { fullDatabaseId } } }
      }
    }
  }
}`;

const nodesOf = <Shape extends z.ZodRawShape>(shape: Shape) => z.object({ nodes: z.array(z.object(shape)) });
const reviewFactsSchema = z.object({
  repository: z.object({
    pullRequest: z.object({
      reviews: nodesOf({ author: login, authorCanPushToRepository: z.boolean() }),
      reviewThreads: nodesOf({
        isResolved: z.boolean(),
        resolvedBy: login,
        comments: nodesOf({ fullDatabaseId: z.coerce.string() }),
      }).extend({ pageInfo: z.object({ hasNextPage: z.boolean(), endCursor: z.string().nullable() }) }),
    }),
  }),
});

/** Who resolved each thread, by the id of its first comment, and which reviewers can write to the repository. */
async function reviewFactsOf({ query, repository }: Client, number: number) {
  const resolvers = new Map<string | undefined, string>();
  let after: string | null = null;
  for (let page = 0; page < LIMITS.forgePages; page++) {
    const facts: z.infer<typeof reviewFactsSchema> = await query(
      REVIEW_FACTS,
      { ...repository, number, after },
      reviewFactsSchema,
    );
    const { reviews, reviewThreads } = facts.repository.pullRequest;
    for (const { isResolved, resolvedBy, comments } of reviewThreads.nodes)
      if (isResolved) resolvers.set(comments.nodes[0]?.fullDatabaseId, resolvedBy);
    const writers = new Set(reviews.nodes.filter((it) => it.authorCanPushToRepository).map((it) => it.author));
    if (!reviewThreads.pageInfo.hasNextPage) return { resolvers, writers };
    after = reviewThreads.pageInfo.endCursor;
  }
  throw new ForgeError('REFUSED', `#${number} has more than ${LIMITS.forgePages} pages of threads.`);
}
