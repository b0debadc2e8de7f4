import * as z from 'zod';
import { ForgeError } from '../errors.js';
import type { Comment, Issue, Review, Standing, Thread } from '../forge.js';
import { commitId, inTurn, parsed, prose } from '../replies.js';
import { FULL_PAGES, type Client } from './client.js';

type StandingOf = (userId: number) => Promise<Standing>;

export const userSchema = z.object({ id: z.int(), username: z.string() });

const noteSchema = z.object({
  id: z.number(),
  author: userSchema,
  body: prose,
  /** GitLab's own remarks, such as "added 1 commit". */
  system: z.boolean(),
  /** Only members see such a note, so nothing of it may reach a pull request that everyone sees. */
  internal: z.boolean().optional(),
  resolved: z.boolean().nullish(),
  resolved_by: userSchema.nullish(),
  position: z.object({ head_sha: commitId, new_path: z.string(), new_line: z.int().nullish() }).nullish(),
});
type Note = z.infer<typeof noteSchema>;

const isPublic = ({ system, internal }: Note) => !system && !internal;

const commentsOf = (notes: Note[], page: string, standingOf: StandingOf): Promise<Comment[]> =>
  inTurn(notes, async ({ id, author, body }) => ({
    id: `note-${id}`,
    author: author.username,
    standing: await standingOf(author.id),
    body,
    url: `${page}#note_${id}`,
  }));

export async function commentsOnIssue({ api, project }: Client, standingOf: StandingOf, issue: Issue) {
  const notes = parsed(
    z.array(noteSchema),
    await api.IssueNotes.all(project, issue.number, { sort: 'asc', ...FULL_PAGES }),
  );
  return commentsOf(notes.filter(isPublic), issue.url, standingOf);
}

export async function threadsOf({ api, project, server }: Client, standingOf: StandingOf, number: number) {
  const all = await api.MergeRequestDiscussions.all(project, number, FULL_PAGES);
  const discussions = parsed(z.array(z.object({ id: z.string(), notes: z.array(noteSchema) })), all);
  const threads = await inTurn(discussions, async ({ id, notes: allNotes }): Promise<Thread[]> => {
    const notes = allNotes.filter(isPublic);
    const [first] = notes;
    if (!first) return [];
    const resolver = notes.every(({ resolved }) => resolved) ? first.resolved_by : undefined;
    const { position } = first;
    const thread: Thread = {
      comments: await commentsOf(notes, `${server}/${project}/-/merge_requests/${number}`, standingOf),
      settled: resolver ? (await standingOf(resolver.id)) === 'writer' : false,
      place: position
        ? { file: position.new_path, line: position.new_line ?? undefined, commit: position.head_sha }
        : undefined,
      async reply(body) {
        await api.MergeRequestDiscussions.addNote(project, number, id, body);
      },
    };
    return [thread];
  });
  return threads.flat();
}

const diffRefsSchema = z.object({
  diff_refs: z.object({ base_sha: commitId, start_sha: commitId, head_sha: commitId }).nullable(),
});

/** Each comment starts a thread. GitLab's batch of draft notes is not used: it would publish the user's own drafts too. */
export async function postReview({ api, project }: Client, number: number, review: Review): Promise<void> {
  const { diff_refs: commits } = parsed(diffRefsSchema, await api.MergeRequests.show(project, number));
  if (commits?.head_sha !== review.commit)
    throw new ForgeError('REFUSED', `!${number} has newer commits than the ones that were reviewed. Review it again.`);
  for (const { file, line, oldFile, oldLine, body } of review.comments) {
    const position = {
      ...commits,
      position_type: 'text',
      new_path: file,
      new_line: line,
      old_path: oldFile,
      old_line: oldLine,
    };
    // Gitbeaker's `create` cuts a path at the first "&".
    const endpoint = `${encodeURIComponent(project)}/merge_requests/${number}/discussions`;
    await api.MergeRequestDiscussions.requester.post(endpoint, { body: { body, position } });
  }
  if (review.body) await api.MergeRequestNotes.create(project, number, review.body);
}
