// A mock of GitHub Enterprise Server. Its REST API is held to GitHub's description, and its GraphQL runs on GitHub's schema.
import { schema as published } from '@octokit/graphql-schema';
import { buildClientSchema, graphql, type IntrospectionQuery } from 'graphql';
import * as z from 'zod';
import { Front } from './front.js';
import { GitHubDescription } from './github-description.js';
import { found, Mock, Refused, type Issue, type Note, type PullRequest, type Repository } from './mock.js';
import { match, pageOf, type Call, type Routes } from './routes.js';
import { PAGE_SIZE, type ForgeServer, type User } from './server.js';

const refOf = (number: number) => `refs/pull/${number}/head`;
const repositoryOf = ({ mock, at }: Call) => mock.repository(`${at('owner')}/${at('repo')}`);
const pullRequestOf = (call: Call) =>
  found(repositoryOf(call).pullRequests.find(({ number }) => number === Number(call.at('pull_number'))));
function issueOf(call: Call): Issue {
  const { issues, pullRequests } = repositoryOf(call);
  return found([...issues, ...pullRequests].find(({ number }) => number === Number(call.at('issue_number'))));
}
const bodyOf = ({ body }: Call) => z.object({ body: z.string().max(65_536) }).parse(body).body;

const pageFor = (call: Call, issue: Issue) =>
  `${call.mock.front.url}/${repositoryOf(call).path}/${'head' in issue ? 'pull' : 'issues'}/${issue.number}`;

const shared = (call: Call, issue: Issue) => ({
  number: issue.number,
  title: issue.title,
  body: issue.body,
  user: { login: issue.author },
  state: issue.closed ? 'closed' : 'open',
  html_url: pageFor(call, issue),
});

const issueReply = (call: Call, issue: Issue) => ({
  ...shared(call, issue),
  pull_request: 'head' in issue ? {} : undefined,
});

function pullRequestReply(call: Call, pullRequest: PullRequest) {
  const side = (repository: Repository, ref: string) => ({
    ref,
    sha: call.mock.commitOf(repository, ref),
    repo: { full_name: repository.path },
  });
  const { base, head, source } = pullRequest;
  return { ...shared(call, pullRequest), base: side(repositoryOf(call), base), head: side(source, head) };
}

const noteReply = (call: Call, on: Issue, { id, author, body }: Note) => ({
  id,
  body,
  user: { login: author },
  html_url: `${pageFor(call, on)}#comment-${id}`,
});

const lineCommentReply = (call: Call, note: Note) => ({
  ...noteReply(call, pullRequestOf(call), note),
  in_reply_to_id: note.thread === note.id ? undefined : note.thread,
  pull_request_review_id: note.review,
  path: note.place?.file,
  side: 'RIGHT',
  original_line: note.place?.line,
  original_commit_id: note.place?.commit,
});

const reviewReply = (call: Call, note: Note) => ({ ...noteReply(call, pullRequestOf(call), note), state: 'COMMENTED' });

const checksOf = (call: Call) => repositoryOf(call).checks.filter(({ commit }) => commit === call.at('ref'));
/** One check comes from an outside service, so that both of GitHub's kinds are in use. */
const isStatus = ({ name }: { name: string }) => name === 'docs';

const reviewSchema = z.object({
  commit_id: z.string(),
  event: z.literal('COMMENT'),
  comments: z.array(z.object({ path: z.string(), line: z.int(), side: z.literal('RIGHT'), body: z.string() })),
});

const REPO = '/repos/{owner}/{repo}';
const PULL = `${REPO}/pulls/{pull_number}`;

/** `storage` is where the logs are, on another origin. */
const routesOf = (storage: string): Routes => ({
  [`GET ${REPO}`]: (call) => {
    const { path, parent } = repositoryOf(call);
    return { full_name: path, parent: parent && { full_name: parent.path } };
  },
  [`GET ${REPO}/branches/{branch}`]: (call) => {
    const [repository, name] = [repositoryOf(call), call.at('branch')];
    const sha = found(call.mock.commitOf(repository, name));
    return { name, commit: { sha }, protected: repository.protectedBranches.includes(name) };
  },
  [`GET ${REPO}/collaborators/{username}/permission`]: (call) => {
    const { writers } = repositoryOf(call);
    if (!writers.includes(call.user)) throw new Refused(403, 'Must have push access to view collaborator permission.');
    return { permission: writers.some((name) => name === call.at('username')) ? 'write' : 'read' };
  },
  [`GET ${REPO}/issues`]: (call) => {
    const { issues, pullRequests } = repositoryOf(call);
    return [...issues, ...pullRequests].filter(({ closed }) => !closed).map((it) => issueReply(call, it));
  },
  [`GET ${REPO}/issues/{issue_number}`]: (call) => issueReply(call, issueOf(call)),
  [`GET ${REPO}/issues/{issue_number}/comments`]: (call) =>
    issueOf(call).notes.flatMap((note) => (note.review ? [] : [noteReply(call, issueOf(call), note)])),
  [`POST ${REPO}/issues/{issue_number}/comments`]: (call) =>
    noteReply(call, issueOf(call), call.mock.addNote(issueOf(call), { author: call.user, body: bodyOf(call) })),
  [`GET ${REPO}/pulls`]: (call) =>
    repositoryOf(call)
      .pullRequests.filter(({ closed }) => !closed || call.query.get('state') === 'all')
      .filter(({ source, head }) => [null, source.path.replace(/\/.*/, `:${head}`)].includes(call.query.get('head')))
      .map((it) => pullRequestReply(call, it)),
  [`POST ${REPO}/pulls`]: (call) => {
    const draft = z.object({ title: z.string(), base: z.string(), head: z.string() }).parse(call.body);
    const [owner = '', head = ''] = draft.head.split(':');
    const source = call.mock.repository(`${owner}/${call.at('repo')}`);
    const opened = { ...draft, head, source, author: call.user, body: bodyOf(call) };
    return pullRequestReply(call, call.mock.addPullRequest(repositoryOf(call), opened));
  },
  [`GET ${PULL}`]: (call) => pullRequestReply(call, pullRequestOf(call)),
  [`PATCH ${PULL}`]: (call) => {
    z.strictObject({ state: z.literal('closed') }).parse(call.body);
    return pullRequestReply(call, Object.assign(pullRequestOf(call), { closed: true }));
  },
  [`GET ${PULL}/reviews`]: (call) =>
    pullRequestOf(call).notes.flatMap((note) => (note.review === note.id ? [reviewReply(call, note)] : [])),
  [`POST ${PULL}/reviews`]: (call) => {
    const { mock, user: author } = call;
    const { commit_id: commit, comments } = reviewSchema.parse(call.body);
    const [pullRequest, review] = [pullRequestOf(call), mock.nextId()];
    for (const { path, line } of comments) mock.oldLineOf(repositoryOf(call), pullRequest, path, line);
    for (const { path: file, line, body } of comments)
      mock.addNote(pullRequest, { author, body, review, place: { file, line, commit } });
    return reviewReply(call, mock.addNote(pullRequest, { id: review, review, author, body: bodyOf(call) }));
  },
  [`GET ${PULL}/comments`]: (call) =>
    pullRequestOf(call).notes.flatMap((note) => (note.place ? [lineCommentReply(call, note)] : [])),
  [`POST ${PULL}/comments/{comment_id}/replies`]: (call) => {
    const thread = Number(call.at('comment_id'));
    const { place } = found(pullRequestOf(call).notes.find((it) => it.id === thread && it.thread === thread));
    const reply = { author: call.user, body: bodyOf(call), thread, place, review: call.mock.nextId() };
    return lineCommentReply(call, call.mock.addNote(pullRequestOf(call), reply));
  },
  [`GET ${REPO}/commits/{ref}/check-runs`]: (call) => {
    const checks = checksOf(call).filter((check) => !isStatus(check));
    const check_runs = checks.map(({ id, name, passed }) => ({
      id,
      name,
      status: 'completed',
      conclusion: passed ? 'success' : 'failure',
      app: { slug: 'github-actions' },
    }));
    return { total_count: checks.length, check_runs };
  },
  [`GET ${REPO}/commits/{ref}/statuses`]: (call) =>
    checksOf(call)
      .filter(isStatus)
      .map(({ name, passed, output }) => ({
        context: name,
        state: passed ? 'success' : 'failure',
        description: output,
      })),
  [`GET ${REPO}/actions/jobs/{job_id}/logs`]: (call) => Response.redirect(`${storage}/${call.at('job_id')}`, 302),
});

function graphRoot(mock: Mock, user: User) {
  const pullRequestIn = ({ pullRequests, writers }: Repository, number: number) => {
    const { notes } = found(pullRequests.find((it) => it.number === number));
    const reviews = notes.filter((note) => note.review === note.id);
    const threads = notes.filter((note) => note.place && note.thread === note.id);
    return {
      reviews: {
        nodes: reviews.map(({ author }) => ({
          author: { __typename: 'User', login: author },
          authorCanPushToRepository: writers.includes(author),
        })),
      },
      reviewThreads({ after }: { after?: string }) {
        const end = Number(after ?? 0) + PAGE_SIZE;
        const nodes = threads.slice(end - PAGE_SIZE, end).map(({ id, resolvedBy }) => ({
          isResolved: resolvedBy !== undefined,
          resolvedBy: resolvedBy && { login: resolvedBy },
          comments: { nodes: [{ fullDatabaseId: String(id) }] },
        }));
        return { nodes, pageInfo: { hasNextPage: end < threads.length, endCursor: String(end) } };
      },
    };
  };
  return {
    viewer: { login: user },
    repository: ({ owner, name }: { owner: string; name: string }) => ({
      pullRequest: ({ number }: { number: number }) => pullRequestIn(mock.repository(`${owner}/${name}`), number),
    }),
  };
}

export async function startGitHub(): Promise<ForgeServer> {
  const description = await GitHubDescription.load();
  const schema = buildClientSchema(published.json as IntrospectionQuery, { assumeValid: true });
  const storage = await new Front((request) => {
    const check = mock.repositories.flatMap(({ checks }) => checks).find(({ id }) => request.url.endsWith(`/${id}`));
    if (request.headers.has('authorization')) mock.front.errors.push(new Error('The token went to the store of logs.'));
    return Promise.resolve(
      new Response(`2026-01-01T00:00:00.0000000Z ${check?.output ?? ''}\n##[error]Exit code 1.\nPost job cleanup.`),
    );
  }).listen();
  const routes = routesOf(storage.url);

  async function serve(mock: Mock, request: Request, user: User): Promise<Response> {
    if (request.url.endsWith('/api/graphql')) {
      const asked = z.object({ query: z.string(), variables: z.record(z.string(), z.unknown()) });
      const { query: source, variables: variableValues } = asked.parse(await request.json());
      return Response.json(await graphql({ schema, source, variableValues, rootValue: graphRoot(mock, user) }));
    }
    const { route, answer, call } = await match(routes, '/api/v3', mock, request, user);
    description.checkRequest(route, call.query, call.body);
    const data = answer(call);
    if (data instanceof Response) return data;
    const status = request.method === 'POST' && !route.endsWith('/reviews') ? 201 : 200;
    const { items, headers } = Array.isArray(data) ? pageOf(data, request) : { items: data, headers: {} };
    return Response.json(description.reply(route, status, items), { status, headers });
  }

  const mock: Mock = new Mock('github', serve, refOf);
  await mock.front.listen();
  const stop = mock.stop.bind(mock);
  return Object.assign(mock, { stop: () => storage.close().then(stop) });
}
