// What is particular to Gitea.
import assert from 'node:assert/strict';
import * as z from 'zod';
import { eventually, type ForgeTest, type Hosted } from '../../support/forges/hosted.js';
import type { User } from '../../support/forges/server.js';

const WORKFLOW = 'on: push\njobs:\n  test:\n    runs-on: here\n    steps:\n      - run: exit 1\n';

async function post({ server }: Hosted, path: string, body: object, headers: Record<string, string>): Promise<unknown> {
  const init = {
    method: 'POST',
    body: JSON.stringify(body),
    headers: { 'content-type': 'application/json', ...headers },
  };
  const reply = await fetch(`${server.front.url}/api/${path}`, init);
  assert.ok(reply.ok, `${path}: ${reply.status} ${await reply.clone().text()}`);
  return reply.json();
}

const as = ({ server }: Hosted, user: User) => ({ authorization: `token ${server.tokens[user]}` });

/** Plays a runner of Gitea Actions, which takes one job, runs nothing, and reports a failure with this log. */
async function failJob(hosted: Hosted, log: string): Promise<void> {
  const tell = (method: string, body: object, headers = {}) =>
    post(hosted, `actions/runner.v1.RunnerService/${method}`, body, headers);
  const invited = await post(
    hosted,
    `v1/repos/${hosted.path}/actions/runners/registration-token`,
    {},
    as(hosted, 'owner'),
  );
  const registration = { name: 'test', labels: ['here'], ...z.object({ token: z.string() }).parse(invited) };
  const { runner } = z
    .object({ runner: z.object({ uuid: z.string(), token: z.string() }) })
    .parse(await tell('Register', registration));
  const headers = { 'x-runner-uuid': runner.uuid, 'x-runner-token': runner.token };
  const offerSchema = z.object({ task: z.object({ id: z.string() }).optional() });
  const { id } = await eventually(
    async () => offerSchema.parse(await tell('FetchTask', {}, headers)).task,
    'there is a job',
  );
  const time = new Date().toISOString();
  await tell('UpdateLog', { taskId: id, rows: [{ time, content: log }], noMore: true }, headers);
  await tell('UpdateTask', { state: { id, result: 'RESULT_FAILURE', stoppedAt: time } }, headers);
}

export function giteaTests(test: ForgeTest): void {
  test('gives the log of a failed job of its own CI', async (hosted) => {
    const pullRequest = await hosted.propose('mate', { '.gitea/workflows/test.yml': WORKFLOW });
    await failJob(hosted, 'expected 5, got 4');
    const forge = await hosted.as('mate');
    const failed = await eventually(
      async () => (await forge.checks(pullRequest)).find(({ state }) => state === 'failed'),
      'it fails',
    );
    assert.match(await failed.log(), /expected 5, got 4/);

    const headers = { ...as(hosted, 'owner'), 'content-type': 'application/json' };
    const closing = { method: 'PATCH', headers, body: '{"private": true}' };
    assert.ok((await fetch(`${hosted.server.front.url}/api/v1/repos/${hosted.path}`, closing)).ok);
    const [asOwner] = await (await hosted.as('owner')).checks(pullRequest);
    assert.match((await asOwner?.log()) ?? '', /expected 5, got 4/);
    assert.match(await failed.log(), /^Failing after/);
  });

  test("does not take a member of an organization's reading team for a writer", async (hosted) => {
    const { server } = hosted;
    const make = (path: string, body: object) => post(hosted, `v1/${path}`, body, as(hosted, 'owner'));
    await make('orgs', { username: 'firm' });
    await make('orgs/firm/repos', { name: 'app', auto_init: true });
    for (const [user, permission] of [
      ['mate', 'write'],
      ['stranger', 'read'],
    ]) {
      const units_map = { 'repo.code': permission, 'repo.issues': permission, 'repo.pulls': permission };
      const team = await make('orgs/firm/teams', {
        name: permission,
        permission,
        units_map,
        includes_all_repositories: true,
      });
      const members = `${server.front.url}/api/v1/teams/${z.object({ id: z.int() }).parse(team).id}/members`;
      assert.ok((await fetch(`${members}/${user ?? ''}`, { method: 'PUT', headers: as(hosted, 'owner') })).ok);
    }
    const number = await server.addIssue('firm/app', 'owner', 'No motto', '');
    for (const user of ['owner', 'stranger'] as const)
      await (await hosted.as(user, 'firm/app')).comment(number, 'Hello');
    const { comments } = await (await hosted.as('mate', 'firm/app')).issue(number);
    assert.deepEqual(
      comments.map(({ standing }) => standing),
      ['writer', 'stranger'],
    );
  });
}
