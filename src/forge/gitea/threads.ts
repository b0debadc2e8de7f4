import type { CreatePullReviewComment } from 'gitea-js';
import * as z from 'zod';
import { ForgeError } from '../errors.js';
import type { Comment, Review, Thread } from '../forge.js';
import { markIn } from '../marks.js';
import { grouped, inTurn, login, parsed, prose } from '../replies.js';
import { allPages, type Client } from './client.js';
import type { StandingOf } from './people.js';

const commentSchema = z.object({ id: z.number(), user: login, body: prose, html_url: z.string() });
const reviewSchema = commentSchema.extend({
  state: z.string(),
  dismissed: z.boolean(),
  commit_id: z.string(),
  comments_count: z.int(),
});
/** `position` is a line after the change, and `original_position` one before it. The other is 0. */
const lineCommentSchema = commentSchema.extend({
  path: z.string(),
  position: z.int(),
  original_position: z.int(),
  resolver: login,
});

async function commentOf(
  kind: string,
  comment: z.infer<typeof commentSchema>,
  standingOf: StandingOf,
): Promise<Comment> {
  const { id, user, body, html_url } = comment;
  return { id: `${kind}-${id}`, author: user, standing: await standingOf(user), body, url: html_url };
}

/** The comments on an issue, or those on a pull request that are about no line. */
export async function conversationOf({ api, repository }: Client, standingOf: StandingOf, number: number) {
  const { data } = await api.repos.issueGetComments(...repository, number);
  return inTurn(parsed(z.array(commentSchema), data), (comment) => commentOf('comment', comment, standingOf));
}

const reviewsOf = ({ api, repository }: Client, number: number) =>
  allPages(z.array(reviewSchema), (paging) => api.repos.repoListPullReviews(...repository, number, paging));

async function lineCommentsOf({ api, repository }: Client, number: number, review: z.infer<typeof reviewSchema>) {
  if (review.comments_count === 0) return [];
  const { data } = await api.repos.repoGetPullReviewComments(...repository, number, review.id);
  return parsed(z.array(lineCommentSchema), data).map((comment) => ({ ...comment, commit: review.commit_id }));
}

export async function threadsOf(client: Client, standingOf: StandingOf, number: number): Promise<Thread[]> {
  const reviews = (await reviewsOf(client, number)).filter(({ state }) => state !== 'PENDING');
  const withText = reviews.filter(({ body }) => body.trim());
  const ofReviews = await inTurn(withText, async (review) => ({
    comments: [await commentOf('review', review, standingOf)],
    settled: review.state === 'APPROVED' || review.dismissed,
  }));

  // Gitea stores no threads. It shows the comments on one line together, so a reply is one more comment there.
  const onLines = (await inTurn(reviews, (review) => lineCommentsOf(client, number, review))).flat();
  const groups = grouped(
    onLines.toSorted((a, b) => a.id - b.id),
    (it) => JSON.stringify([it.commit, it.path, it.position, it.original_position]),
  );
  const ofLines = await inTurn(groups, async (group): Promise<Thread> => {
    const [{ commit, path, position, original_position, resolver }] = group;
    return {
      comments: await inTurn(group, (comment) => commentOf('comment', comment, standingOf)),
      settled: (await standingOf(resolver)) === 'writer',
      place: { file: path, line: position || undefined, commit },
      reply: (body) =>
        submit(client, number, commit, '', [{ path, body, new_position: position, old_position: original_position }]),
    };
  });

  const conversation = await conversationOf(client, standingOf, number);
  return [...ofReviews, ...ofLines, ...conversation.map((comment) => ({ comments: [comment], settled: false }))];
}

export function postReview(client: Client, number: number, { commit, body, comments }: Review): Promise<void> {
  const placed = comments.map(({ file, line, body }) => ({ path: file, new_position: line, body }));
  return submit(client, number, commit, body, placed);
}

/** Gitea adds the comments to the user's draft review one by one, and then publishes all of that draft. */
async function submit(
  client: Client,
  number: number,
  commit: string,
  body: string,
  comments: CreatePullReviewComment[],
) {
  const { api, repository } = client;
  const me = parsed(login, (await api.user.userGetCurrent()).data);
  const draft = (await reviewsOf(client, number)).find(({ state, user }) => state === 'PENDING' && user === me);
  if (draft) {
    const isLeftOver = (await lineCommentsOf(client, number, draft)).every((comment) => markIn(comment.body));
    if (!isLeftOver || draft.body.trim())
      throw new ForgeError('REFUSED', `You have an unfinished review of #${number}. Submit or discard it first.`);
    await api.repos.repoDeletePullReview(...repository, number, draft.id);
  }
  await api.repos.repoCreatePullReview(...repository, number, { event: 'COMMENT', commit_id: commit, body, comments });
}
