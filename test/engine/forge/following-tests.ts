// From an issue to a pull request, and on through its comments and checks, as tests that each forge passes.
import assert from 'node:assert/strict';
import { isWrite } from '../../support/forges/front.js';
import { eventually, type ForgeTest, type Hosted } from '../../support/forges/hosted.js';
import { fault, objects, type Project, type Turn } from '../../support/project.js';

export const WORDED: Turn = {
  write: { 'motto.txt': 'slow\n' },
  say: { commit: { subject: 'Give the project a motto', body: 'It had none.' }, assumptions: ['Tortoises are slow.'] },
};

const fixing = (...responses: object[]): Turn => ({ append: { 'motto.txt': 'steady\n' }, say: { responses } });

export async function onlyPullRequest(hosted: Hosted) {
  const [pullRequest, ...others] = await (await hosted.as('owner')).openPullRequests();
  assert.ok(pullRequest && others.length === 0, 'There is not exactly one pull request.');
  return hosted.pullRequest(pullRequest.number);
}

/** Runs a command, and resumes it after a kill just before and just after each request that changes something. */
async function withKills({ server }: Hosted, project: Project, args: string[], expected = 0): Promise<number> {
  const tries = new Map<string, number>();
  for (let kills = 0; ; kills++) {
    const { child, done } = project.start(kills === 0 ? args : ['resume']);
    server.front.meddle = async (request, passOn) => {
      if (!isWrite(request)) return passOn();
      // A commit that is made again has another id, so a push is known by its address alone.
      const name = `${request.url} ${request.url.endsWith('pack') ? '' : await request.text()}`;
      const count = (tries.get(name) ?? 0) + 1;
      tries.set(name, count);
      if (count > 2) return passOn();
      if (count === 2) await passOn();
      child.kill('SIGKILL');
      await done;
      // Git outlives the kill, and would send its request again if the connection were just cut.
      return new Response('', { status: 502 });
    };
    const { code, output } = await done;
    server.front.meddle = undefined;
    if (code === null) continue;
    assert.equal(code, expected, output);
    return kills;
  }
}

export function followingTests(test: ForgeTest): void {
  test('goes from an issue through a comment and a failed check, with a kill at each step', async (hosted, project) => {
    const { server, path } = hosted;
    const issue = await server.addIssue(path, 'stranger', 'No motto', 'It should praise tortoises.<!-- and hares -->');
    const main = project.git('rev-parse', 'main');
    project.script({ builder: WORDED });
    // Before and after the push, and before and after the request that opens it.
    assert.equal(await withKills(hosted, project, ['run', '--issue', String(issue), '--pr', ...project.seats]), 4);
    const opened = await onlyPullRequest(hosted);
    assert.match(project.calls('builder')[0]?.prompt ?? '', /^(?![^]*hares)[^]*praise tortoises/);
    assert.deepEqual([opened.title, opened.base], ['Give the project a motto', 'main']);
    assert.match(opened.body, new RegExp(`^It had none.[^]*Tortoises are slow.[^]*Closes #${issue}\\b`));
    assert.equal(project.final(`issue-${issue}`).pull_request, opened.url);

    await hosted.commentOnLine('mate', opened.number, 'Say that it is steady');
    await (await hosted.as('stranger')).comment(opened.number, 'Say that hares win');
    await server.reportCheck(path, opened.commit, { name: 'spelling', passed: false, output: 'unknown word: slow' });
    project.script({ fixer: fixing({ id: 'PR1', action: 'fixed', reason: 'It now says so, @everyone.\n/merge' }) });
    // The push, the answer in the thread, and the answer to the check.
    assert.equal(await withKills(hosted, project, ['resume']), 6);
    await project.cli(0, ['resume']);

    const updated = await onlyPullRequest(hosted);
    assert.equal(project.git('show', `${updated.commit}:motto.txt`), 'slow\nsteady');
    assert.deepEqual(project.git('rev-list', updated.commit).split('\n'), [updated.commit, opened.commit, main]);
    assert.deepEqual(
      project.calls().map(({ role }) => role),
      ['builder', 'critic', 'fixer', 'verifier'],
    );
    assert.match(project.calls('fixer')[0]?.prompt ?? '', /^(?![^]*hares)[^]*it is steady[^]*unknown word: slow/);
    const [inThread = '', ofCheck = '', ...more] = await hosted.saidBy('owner', opened.number);
    assert.match(inThread, new RegExp(`^Fixed in ${updated.commit.slice(0, 7)}. It now says so, @&#8203;everyone`));
    assert.match(ofCheck, /^> The check "spelling" fails/);
    assert.deepEqual([more, project.git('rev-parse', 'main'), project.git('status', '--porcelain')], [[], main, '']);
  });

  test("works from a fork, keeps a maintainer's commit, and gives the reason for a dispute", async (hosted, project) => {
    const fork = await hosted.server.fork(hosted.path, 'stranger');
    project.git('remote', 'set-url', 'origin', hosted.remote(fork));
    Object.assign(project.env, hosted.variablesOf('stranger'));
    await project.run(0, '--pr');
    const { number, head, commit, ...opened } = await onlyPullRequest(hosted);
    assert.deepEqual([opened.fork, opened.author], [fork, 'stranger']);

    await hosted.commentOnLine('mate', number, 'Make it fast');
    const theirs = await hosted.push('stranger', head, { 'more.txt': 'more\n' }, commit, fork);
    project.script({
      fixer: { say: { responses: [{ id: 'PR1', action: 'disputed', reason: 'Tortoises are not fast.' }] } },
      verifier: { say: { verdict: 'APPROVE' }, each: { status: 'rejected' } },
    });
    await project.cli(0, ['resume']);
    assert.match((await hosted.saidBy('stranger', number)).join(), /^Not changed. Tortoises are not fast./);
    assert.equal((await hosted.pullRequest(number)).commit, theirs);

    project.script({});
    await project.cli(0, ['resume', '--note', 'Add that it is steady']);
    const updated = await hosted.pullRequest(number);
    assert.equal(project.git('rev-parse', `${updated.commit}^`), theirs);
    assert.deepEqual(project.files(updated.commit), ['more.txt', 'motto.txt', 'notes.txt']);
    assert.equal(project.calls('verifier').length, 2);
  });

  test('is watched through an outage until it is closed', async (hosted, project) => {
    const { front } = hosted.server;
    const forge = await hosted.as('mate');
    const { done } = project.start(project.runArgs('--pr', '--watch'));
    const { number } = await eventually(async () => (await forge.openPullRequests())[0], 'it is open');
    let refusals = 0;
    front.meddle = (request, passOn) => {
      const isOfOwner = request.headers.get('authorization')?.endsWith(hosted.server.tokens.owner);
      return isOfOwner && isWrite(request) && refusals++ === 0
        ? Promise.resolve(new Response('', { status: 503 }))
        : passOn();
    };
    await forge.comment(number, 'Say that it is steady');
    await eventually(async () => (await hosted.saidBy('owner', number)).length > 0, 'it is answered');
    await forge.closePullRequest(number);
    const { code, output } = await done;
    assert.equal(code, 0, output);
    assert.match(output, /pull request \d+ \(closed\)/);
    assert.deepEqual(
      [refusals, project.calls('fixer').length, (await hosted.saidBy('owner', number)).length],
      [2, 1, 1],
    );
  });

  test('is reviewed once for each finding, and later only for what is new', async (hosted, project) => {
    const { number, commit } = await hosted.propose('mate', {
      'motto.txt': 'slow\n',
      'notes.txt': 'one\ntwo\nthree\nfour\n',
    });
    const review = ['review', '--pr', String(number), '--post', ...project.seats];
    const onContext = fault('A2', { file: 'notes.txt', line: 2, summary: 'Two is out of order' });
    project.script({
      critic: objects(fault('A1'), onContext, fault('A3', { file: 'absent.txt', summary: 'A licence is missing' })),
    });
    assert.ok((await withKills(hosted, project, review, 3)) >= 2);
    await project.cli(3, review);
    const places = async () =>
      (await (await hosted.as('owner')).threads(number))
        .map(({ place }) => (place ? `${place.file}:${place.line ?? ''}` : 'text'))
        .sort();
    assert.deepEqual(await places(), ['motto.txt:1', 'notes.txt:2', 'text']);
    assert.equal(project.calls().length, 1);
    assert.match(project.calls()[0]?.prompt ?? '', /stay modest/);
    assert.match((await hosted.saidBy('owner', number)).join(), /A licence is missing.* at absent.txt:1/);

    await hosted.push('mate', 'topic', { 'licence.txt': 'free\n' }, commit);
    await hosted.pullRequest(number);
    project.script({
      critic: { say: { verdict: 'APPROVE', findings: [], results: [{ id: 'A3', status: 'resolved' }] } },
    });
    await project.cli(3, review);
    assert.match(project.calls()[1]?.prompt ?? '', /^(?![^]*\+slow)(?=[^]*\+free)[^]*Two is out of order/);
    assert.deepEqual(await places(), ['motto.txt:1', 'notes.txt:2', 'text', 'text']);

    await hosted.server.resolveThreads(hosted.path, number, 'mate');
    await project.cli(0, review);
    assert.deepEqual([project.calls().length, (await places()).length], [2, 4]);
    assert.equal(project.git('branch', '--format=%(refname:short)'), 'main');
  });
}
