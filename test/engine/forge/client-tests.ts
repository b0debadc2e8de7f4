// What the interface to a forge promises, as tests that each of the three passes.
import assert from 'node:assert/strict';
import { connect } from '../../../src/forge/connect.js';
import { Front, isApiCall, isWrite } from '../../support/forges/front.js';
import type { ForgeTest } from '../../support/forges/hosted.js';
import { PAGE_SIZE } from '../../support/forges/server.js';

const MOTTO = { 'motto.txt': 'slow\n' };

export function clientTests(test: ForgeTest): void {
  test('reads users, branches and issues', async (hosted) => {
    const { server, path } = hosted;
    const forge = await hosted.as('mate');
    await hosted.push('mate', 'release/1.x', MOTTO);
    await server.protect(path, 'main');
    assert.deepEqual(
      [await forge.user(), await forge.parent(), await forge.branch('main'), await forge.branch('gone')],
      ['mate', undefined, { isProtected: true }, undefined],
    );
    assert.deepEqual(await forge.branch('release/1.x'), { isProtected: false });

    const number = await server.addIssue(path, 'stranger', 'No motto', 'One\r\nTwo');
    const pullRequest = await hosted.propose('mate', MOTTO);
    const { url, comments, ...issue } = await forge.issue(number);
    assert.deepEqual([issue, comments], [{ number, title: 'No motto', body: 'One\nTwo' }, []]);
    assert.deepEqual(await forge.openIssues(), [{ ...issue, url }]);
    await assert.rejects(forge.issue(pullRequest.number), /not an issue|did not find/);
  });

  test('opens, finds and closes a pull request from a fork', async (hosted) => {
    const fork = await hosted.server.fork(hosted.path, 'stranger');
    assert.equal(await (await hosted.as('stranger', fork)).parent(), hosted.path);
    const forge = await hosted.as('stranger');
    await hosted.push('mate', 'release/1.x', { 'old.txt': '' });
    const commit = await hosted.push('stranger', 'my/topic', MOTTO, 'main', fork);
    const branches = { base: 'release/1.x', head: 'my/topic', fork };
    assert.equal(await forge.findPullRequest(branches), undefined);

    const { number } = await forge.openPullRequest({ ...branches, title: 'Motto', body: 'Why' });
    const opened = await hosted.pullRequest(number);
    const expected = { ...branches, number, title: 'Motto', body: 'Why', author: 'stranger', state: 'open', commit };
    assert.deepEqual(opened, { ...expected, url: opened.url, ref: opened.ref });
    assert.deepEqual(await forge.openPullRequests(), [opened]);
    assert.equal(await forge.findPullRequest({ ...branches, fork: undefined }), undefined);

    await forge.closePullRequest(number);
    assert.deepEqual(await forge.findPullRequest(branches), { ...opened, state: 'closed' });
    assert.deepEqual(await forge.openPullRequests(), []);
  });

  test('reads every page of threads, and tells who can write, whoever asks', async (hosted) => {
    const fork = await hosted.server.fork(hosted.path, 'stranger');
    const lines = Array.from({ length: PAGE_SIZE + 1 }, (_, index) => index + 1);
    const { number, commit } = await hosted.propose('stranger', { 'a & b.txt': lines.join('\n') }, fork);
    const comments = lines.map((line) => ({ file: 'a & b.txt', oldFile: 'a & b.txt', line, body: `Line ${line}` }));
    await (await hosted.as('owner')).postReview(number, { commit, body: 'Overall', comments });
    await (await hosted.as('stranger')).comment(number, 'Aside');

    for (const asker of ['mate', 'stranger'] as const) {
      const threads = await (await hosted.as(asker)).threads(number);
      const said = threads.map(({ comments: [first], place }) => [first?.body, first?.standing, place]);
      assert.deepEqual(said.toSorted(), [
        // The words of the token's own user always count.
        ['Aside', asker === 'stranger' ? 'writer' : 'stranger', undefined],
        ...lines.map((line) => [`Line ${line}`, 'writer', { file: 'a & b.txt', line, commit }]),
        ['Overall', 'writer', undefined],
      ]);
    }
  });

  test('answers in a thread, which only a writer settles', async (hosted) => {
    const { server, path } = hosted;
    const fork = await server.fork(path, 'stranger');
    const { number, commit } = await hosted.propose('stranger', { 'motto.txt': 'slow\nand\nsteady\n' }, fork);
    await hosted.commentOnLine('mate', number, 'Why?', 'motto.txt', 3);
    await hosted.push('stranger', 'topic', MOTTO, commit, fork);
    await hosted.pullRequest(number);
    const forge = await hosted.as('owner');
    await (await forge.threads(number))[0]?.reply?.('It is gone.');
    const seen = async () =>
      (await forge.threads(number)).map(({ comments, settled }) => [comments.map(({ body }) => body), settled]);

    await server.resolveThreads(path, number, 'stranger');
    assert.deepEqual(await seen(), [[['Why?', 'It is gone.'], false]]);
    await hosted.commentOnLine('mate', number, 'And this?');
    await server.resolveThreads(path, number, 'mate');
    assert.deepEqual((await seen())[1], [['And this?'], true]);
  });

  test('gives the newest result of each check, with its log', async (hosted) => {
    const pullRequest = await hosted.propose('mate', MOTTO);
    const forge = await hosted.as('owner');
    assert.deepEqual(await forge.checks(pullRequest), []);
    const results = [
      ['lint', false],
      ['types', true],
      ['docs', true],
      ['lint', true],
      ['test', false],
    ] as const;
    for (const [name, passed] of results)
      await hosted.server.reportCheck(hosted.path, pullRequest.commit, { name, passed, output: `${name} spoke` });
    const checks = await forge.checks(pullRequest);
    const states = checks.map(({ name, state }) => `${name} ${state}`);
    assert.deepEqual(states.sort(), ['docs passed', 'lint passed', 'test failed', 'types passed']);
    assert.match((await checks.find(({ name }) => name === 'test')?.log()) ?? '', /^test spoke(\n##\[error\].*)?$/);
  });

  test('tries a read again, waits out a short rate limit, and never sends a write twice', async (hosted) => {
    const { front } = hosted.server;
    const { number } = await hosted.propose('mate', MOTTO);
    const forge = await hosted.as('owner');
    const mishaps = [undefined, new Response('', { status: 429, headers: { 'retry-after': '0' } })];
    front.meddle = (_request, passOn) => (mishaps.length > 0 ? Promise.resolve(mishaps.shift()) : passOn());
    assert.equal((await forge.pullRequest(number)).number, number);

    front.meddle = async (request, passOn) => {
      const response = await passOn();
      return isWrite(request) ? new Response('<html>', { status: 502 }) : response;
    };
    await assert.rejects(forge.comment(number, 'Once'), { failure: 'UNREACHABLE', message: /HTTP 502/ });
    assert.deepEqual(await hosted.saidBy('owner', number), ['Once']);

    front.meddle = () => Promise.resolve(new Response('', { status: 429, headers: { 'retry-after': '3600' } }));
    await assert.rejects(forge.threads(number), { failure: 'RATE_LIMITED', message: /takes no more until/ });
  });

  test('follows no link to a next page on another server', async (hosted) => {
    let visits = 0;
    const other = await new Front(() =>
      Promise.resolve(Response.json([], { headers: { visits: String(++visits) } })),
    ).listen();
    const links = [`<${other.url}/api?page=2>; rel="next"`];
    hosted.server.front.meddle = () => Promise.resolve(Response.json([], { headers: { link: links.shift() ?? '' } }));
    // A client may refuse the link, or take only its page number.
    await Promise.allSettled([(await hosted.as('owner')).openPullRequests()]);
    await other.close();
    assert.deepEqual([links, visits], [[], 0]);
  });

  test('names a refused token without repeating it, and a reply that is not of this forge', async (hosted) => {
    const { kind, front } = hosted.server;
    const forge = await connect(
      { kind, server: front.url, path: hosted.path },
      { value: 'outdated', source: 'MY_TOKEN' },
    );
    await assert.rejects(forge.user(), { failure: 'TOKEN', message: /^(?!.*outdated).*MY_TOKEN/ });
    front.meddle = (request, passOn) => (isApiCall(request) ? Promise.resolve(new Response('<html>')) : passOn());
    await assert.rejects(forge.pullRequest(1), /not what this kind of forge sends/);
  });
}
