// A mock of GitLab, written from its documentation. GitLab publishes its API's description in no package, so requests
// are held to the strict schemas below, and the fields of replies to the types of Gitbeaker.
import type * as gitbeaker from '@gitbeaker/core';
import * as z from 'zod';
import { found, Mock, Refused, type Issue, type Note, type PullRequest } from './mock.js';
import { match, pageOf, type Call, type Routes } from './routes.js';
import { USERS, type ForgeServer, type User } from './server.js';

/** Some of the fields that a type names. Gitbeaker's types allow any other, which this does not. */
type Some<Type> = Type extends object
  ? { [Key in keyof Type as string extends Key ? never : Key]?: Some<Type[Key]> }
  : Type;

const refOf = (number: number) => `refs/merge-requests/${number}/head`;
const projectOf = ({ mock, at }: Call) => mock.repository(at('id'));
const numbered = <Item extends Issue>(items: Item[], { at }: Call) =>
  found(items.find(({ number }) => number === Number(at('iid'))));
const mergeRequestOf = (call: Call) => numbered(projectOf(call).pullRequests, call);

const userReply = (username: User) => ({ id: USERS.indexOf(username) + 1, username });

const issueReply = (call: Call, issue: Issue) =>
  ({
    iid: issue.number,
    title: issue.title,
    description: issue.body,
    state: issue.closed ? 'closed' : 'opened',
    author: userReply(issue.author),
    web_url: `${call.mock.front.url}/${projectOf(call).path}/-/${'head' in issue ? 'merge_requests' : 'issues'}/${issue.number}`,
  }) satisfies Some<gitbeaker.IssueSchema>;

function mergeRequestReply(call: Call, request: PullRequest) {
  const { mock } = call;
  const project = projectOf(call);
  const sha = found(mock.commitOf(project, refOf(request.number)));
  const start_sha = found(mock.commitOf(project, request.base));
  const hasPipeline = project.checks.some(({ commit }) => commit === sha);
  return {
    ...issueReply(call, request),
    source_branch: request.head,
    target_branch: request.base,
    source_project_id: request.source.id,
    target_project_id: project.id,
    sha,
    diff_refs: { base_sha: mock.git(project, 'merge-base', start_sha, sha), start_sha, head_sha: sha },
    head_pipeline: hasPipeline ? { id: 1, project_id: project.id, sha } : null,
  } satisfies Some<gitbeaker.ExpandedMergeRequestSchema>;
}

const noteReply = ({ id, author, body, place, resolvedBy }: Note) => ({
  ...({ id, author: userReply(author), body, system: false } satisfies Some<gitbeaker.DiscussionNoteSchema>),
  ...(place && {
    position: { head_sha: place.commit, new_path: place.file, new_line: place.line },
    resolved: resolvedBy !== undefined,
    resolved_by: resolvedBy ? userReply(resolvedBy) : null,
  }),
});

/** A line that starts with a slash is a quick action, which can merge, approve or close. */
const textSchema = z.string().refine((text) => !/^\/[a-z]/m.test(text), 'It holds a quick action.');
const noteSchema = z.strictObject({ body: textSchema });
const positionSchema = z.strictObject({
  position_type: z.literal('text'),
  base_sha: z.string(),
  start_sha: z.string(),
  head_sha: z.string(),
  old_path: z.string(),
  new_path: z.string(),
  old_line: z.int().optional(),
  new_line: z.int(),
});
const draftSchema = z.strictObject({
  source_branch: z.string(),
  target_branch: z.string(),
  target_project_id: z.int().optional(),
  title: z.string().max(255),
  description: textSchema,
});
const querySchema = z
  .strictObject({
    page: z.string(),
    per_page: z.string(),
    state: z.literal('opened'),
    order_by: z.literal('updated_at'),
    sort: z.literal('asc'),
    source_branch: z.string(),
  })
  .partial();

const PROJECT = '/projects/{id}';
const REQUEST = `${PROJECT}/merge_requests/{iid}`;

const routes: Routes = {
  'GET /user': ({ user }) => userReply(user) satisfies Some<gitbeaker.UserSchema>,
  [`GET ${PROJECT}`]: (call) => {
    const { id, path, parent } = projectOf(call);
    return { id, path_with_namespace: path, forked_from_project: parent && { path_with_namespace: parent.path } };
  },
  [`GET ${PROJECT}/members/all/{user}`]: (call) => {
    const isWriter = projectOf(call).writers.some((name) => userReply(name).id === Number(call.at('user')));
    // The stranger is a guest, which is a member too.
    return { access_level: isWriter ? 30 : 10 };
  },
  [`GET ${PROJECT}/repository/branches/{branch}`]: (call) => {
    const [project, name] = [projectOf(call), call.at('branch')];
    found(call.mock.commitOf(project, name));
    return { name, protected: project.protectedBranches.includes(name) } satisfies Some<gitbeaker.BranchSchema>;
  },
  [`GET ${PROJECT}/issues`]: (call) => projectOf(call).issues.map((issue) => issueReply(call, issue)),
  [`GET ${PROJECT}/issues/{iid}`]: (call) => issueReply(call, numbered(projectOf(call).issues, call)),
  [`GET ${PROJECT}/issues/{iid}/notes`]: (call) => numbered(projectOf(call).issues, call).notes.map(noteReply),
  [`GET ${PROJECT}/merge_requests`]: (call) =>
    projectOf(call)
      .pullRequests.filter(({ closed }) => !closed || !call.query.has('state'))
      .filter(({ head }) => [null, head].includes(call.query.get('source_branch')))
      // GitLab gives these two only for a single merge request.
      .map((request) => ({ ...mergeRequestReply(call, request), diff_refs: undefined, head_pipeline: undefined })),
  [`POST ${PROJECT}/merge_requests`]: (call) => {
    const source = projectOf(call);
    const {
      source_branch: head,
      target_branch: base,
      title,
      description: body,
      ...draft
    } = draftSchema.parse(call.body);
    const inTarget = { ...call, at: () => String(draft.target_project_id ?? source.id) };
    const opened = { author: call.user, title, body, head, base, source };
    return mergeRequestReply(inTarget, call.mock.addPullRequest(projectOf(inTarget), opened));
  },
  [`GET ${REQUEST}`]: (call) => mergeRequestReply(call, mergeRequestOf(call)),
  [`PUT ${REQUEST}`]: (call) => {
    z.strictObject({ state_event: z.literal('close') }).parse(call.body);
    return mergeRequestReply(call, Object.assign(mergeRequestOf(call), { closed: true }));
  },
  [`POST ${REQUEST}/notes`]: (call) =>
    noteReply(call.mock.addNote(mergeRequestOf(call), { author: call.user, ...noteSchema.parse(call.body) })),
  [`GET ${REQUEST}/discussions`]: (call) => {
    const { notes } = mergeRequestOf(call);
    const remark = { id: 1, author: userReply('mate'), body: 'added 1 commit', system: true };
    const threads = [...new Set(notes.map(({ thread }) => thread))].map((id) => ({
      id: String(id),
      notes: notes.filter(({ thread }) => thread === id).map(noteReply),
    }));
    return [{ id: 'remark', notes: [remark] }, ...threads];
  },
  [`POST ${REQUEST}/discussions`]: (call) => {
    const { body, position } = noteSchema.extend({ position: positionSchema }).parse(call.body);
    const { new_path: file, new_line: line, head_sha: commit } = position;
    if (call.mock.oldLineOf(projectOf(call), mergeRequestOf(call), file, line) !== position.old_line)
      throw new Refused(400, 'line_code must be a valid line code');
    const note = call.mock.addNote(mergeRequestOf(call), { author: call.user, body, place: { file, line, commit } });
    return { id: String(note.id), notes: [noteReply(note)] };
  },
  [`POST ${REQUEST}/discussions/{discussion}/notes`]: (call) => {
    const { thread, place } = found(mergeRequestOf(call).notes.find(({ id }) => String(id) === call.at('discussion')));
    const reply = { author: call.user, thread, place, ...noteSchema.parse(call.body) };
    return noteReply(call.mock.addNote(mergeRequestOf(call), reply));
  },
  [`GET ${PROJECT}/repository/commits/{sha}/statuses`]: (call) =>
    projectOf(call)
      .checks.filter(({ commit }) => commit === call.at('sha'))
      .map(({ id, name, passed }): Some<gitbeaker.CommitStatusSchema> => ({
        id,
        name,
        status: passed ? 'success' : 'failed',
        allow_failure: false,
      })),
  [`GET ${PROJECT}/jobs/{job}/trace`]: (call) =>
    new Response(found(projectOf(call).checks.find(({ id }) => String(id) === call.at('job'))).output),
};

async function serve(mock: Mock, request: Request, user: User): Promise<Response> {
  const { answer, call } = await match(routes, '/api/v4', mock, request, user);
  querySchema.parse(Object.fromEntries(call.query));
  const data = answer(call);
  if (data instanceof Response) return data;
  const { items, headers } = Array.isArray(data) ? pageOf(data, request) : { items: data, headers: {} };
  return Response.json(items, { status: request.method === 'POST' ? 201 : 200, headers });
}

export async function startGitLab(): Promise<ForgeServer> {
  const mock = new Mock('gitlab', serve, refOf);
  await mock.front.listen();
  return mock;
}
