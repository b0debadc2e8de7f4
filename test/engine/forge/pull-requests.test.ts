// What does not depend on the kind of forge, on the mock that is quickest to start.
import { preload } from '../../support/preload.js';
import assert from 'node:assert/strict';
import { isApiCall, isWrite } from '../../support/forges/front.js';
import { eventually, testsOn } from '../../support/forges/hosted.js';
import { disputes, gateThat } from '../../support/project.js';
import { onlyPullRequest, WORDED } from './following-tests.js';

describe('a pull request', () => {
  const test = testsOn('gitlab');

  test('is refused before any call if it could not be opened', async (hosted, project) => {
    const refusal = async (env: Record<string, string>, ...args: string[]) =>
      (await project.cli(2, args.length > 0 ? ['run', ...args, ...project.seats] : project.runArgs('--pr'), env))
        .output;
    assert.match(await refusal({ GITLAB_TOKEN: 'expired' }), /does not accept the token from GITLAB_TOKEN/);
    assert.match(await refusal({ GITLAB_HOST: '' }), /No remote .* is known to be on/);
    assert.match(await refusal(hosted.variablesOf('stranger')), /Nothing can be pushed to owner\/.* make a fork/);
    assert.match(await refusal({}, '--issue', '9'), /has no issue 9/);
    assert.match(
      await refusal({}, '--issue', `${hosted.server.front.url}/other/one/-/issues/1`),
      /not in this repository/,
    );
    project.git('switch', '--quiet', '--create', 'unpushed');
    assert.match(await refusal({}), /has no branch unpushed/);
    assert.equal(project.calls().length, 0);
  });

  test("does not send a token where only the repository's configuration points", async (hosted, project) => {
    project.commit({ '.adversarial/config.yaml': 'forge: gitlab\n' });
    let calls = 0;
    hosted.server.front.meddle = (_request, passOn) => (calls++, passOn());
    const { output } = await project.cli(2, project.runArgs('--pr'), { GITLAB_HOST: '', ...project.withoutAgents });
    assert.deepEqual([/GITLAB_TOKEN may be for another server/.test(output), calls], [true, 0]);
  });

  test("fills the template, and publishes none of the user's other work", async (hosted, project) => {
    const template = '## What\n<!-- Say why. -->\n\n## Tests\n\n- [ ] I ran them\n/approve\n';
    project.commit({ '.gitlab/merge_request_templates/Default.md': template });
    await hosted.git('owner', 'push', 'origin', 'main');
    project.commit({ 'private.txt': 'not yet\n' });
    project.write('notes.txt', 'unsaved thoughts\n');
    project.script({ builder: WORDED });
    await project.run(0, '--no-merge', '--include-uncommitted', '--test-cmd', gateThat(project, 'true'));
    assert.match((await project.cli(0, ['show'])).output, /accept motto\/1 --pr/);
    const { output } = await project.cli(0, ['accept', '--pr', '--message', 'SHOP-7 Add a motto\n\nWe need one.']);

    const { title, body, commit, url } = await onlyPullRequest(hosted);
    assert.ok(output.includes(url));
    assert.equal(title, 'SHOP-7 Add a motto');
    assert.match(
      body,
      /^## What\n<!-- Say why. -->\n\nWe need one.[^]*## Tests\n\n- \[ \] I ran them\n\nBuilt[^]*- test .*: passed/,
    );
    assert.equal(project.git('diff', '--name-only', 'origin/main', commit), 'motto.txt');
    assert.equal(project.git('status', '--porcelain'), ' M notes.txt');
  });

  test('loses nothing while the forge is down, and is closed by undo', async (hosted, project) => {
    const { front } = hosted.server;
    await project.run(0, '--no-merge');
    front.meddle = (request, passOn) =>
      isApiCall(request) && request.method === 'POST' ? Promise.resolve(new Response('', { status: 502 })) : passOn();
    assert.match(
      (await project.cli(1, ['accept', '--pr'])).output,
      /no pull request yet[^]*not working at the moment[^]*resume/,
    );
    front.meddle = undefined;
    await project.cli(0, ['resume']);
    const { number } = await onlyPullRequest(hosted);

    await project.cli(0, ['undo']);
    assert.equal((await (await hosted.as('owner')).pullRequest(number)).state, 'closed');
    await project.cli(0, ['accept']);
    assert.ok(project.files().includes('motto.txt'));
  });

  test("takes a plan's work in parts, has a later part reverted by undo, and is followed", async (hosted, project) => {
    const plan = project.write('../motto-plan.md', '# Mottos\n\n## Steps\n\n### P1: One\n\n### P2: Two\n');
    project.script({ builder: { write: { '{step}.txt': 'slow\n' } } });
    await project.cli(0, ['run', '--plan', plan, '--no-merge', ...project.seats]);
    const files = async () => project.files((await onlyPullRequest(hosted)).commit);
    await project.cli(0, ['accept', '--pr', '--only', 'P1.txt']);
    assert.deepEqual(await files(), ['P1.txt', 'notes.txt']);
    await project.cli(0, ['accept']);
    assert.deepEqual(await files(), ['P1.txt', 'P2.txt', 'notes.txt']);
    await project.cli(0, ['undo']);
    await project.cli(0, ['resume']);
    assert.deepEqual(await files(), ['P1.txt', 'notes.txt']);

    await project.cli(0, ['accept']);
    await hosted.commentOnLine('mate', 1, 'Add a motto', 'P2.txt');
    await project.cli(0, ['resume']);
    assert.deepEqual([await files(), project.files()], [['P1.txt', 'P2.txt', 'motto.txt', 'notes.txt'], ['notes.txt']]);
  });

  test('gets nothing that is not approved, and no more work once its thread is resolved', async (hosted, project) => {
    await project.run(0, '--pr', '--max-loops', '1');
    const { number, commit } = await onlyPullRequest(hosted);
    await hosted.commentOnLine('mate', number, 'Make it rhyme');
    project.script({ verifier: disputes });
    assert.match((await project.cli(3, ['resume'])).output, /does not have the newest work/);
    assert.deepEqual([(await hosted.pullRequest(number)).commit, await hosted.saidBy('owner', number)], [commit, []]);

    await hosted.server.resolveThreads(hosted.path, number, 'mate');
    project.script({});
    await project.cli(0, ['resume']);
    assert.deepEqual([project.calls('fixer').length, await hosted.saidBy('owner', number)], [1, []]);
  });

  test('names an expired token before any call, and a refused push with nothing lost', async (hosted, project) => {
    await project.run(0, '--pr');
    const { number, commit } = await onlyPullRequest(hosted);
    await hosted.commentOnLine('mate', number, 'Say that it is steady');
    assert.match((await project.cli(1, ['resume'], { GITLAB_TOKEN: 'expired' })).output, /It may have expired/);
    assert.equal(project.calls('fixer').length, 0);

    hosted.server.front.meddle = (request, passOn) =>
      isWrite(request) ? Promise.resolve(new Response('The branch is protected.', { status: 403 })) : passOn();
    assert.match((await project.cli(1, ['resume'])).output, /git push failed[^]*403/);
    hosted.server.front.meddle = undefined;
    await project.cli(0, ['resume']);
    assert.notEqual((await hosted.pullRequest(number)).commit, commit);
    assert.deepEqual([project.calls('fixer').length, (await hosted.saidBy('owner', number)).length], [1, 1]);
  });

  test('gives up on a check that three fixes have not mended', async (hosted, project) => {
    await project.run(0, '--pr');
    for (let round = 0; round < 4; round++) {
      const { commit } = await onlyPullRequest(hosted);
      await hosted.server.reportCheck(hosted.path, commit, { name: 'deploy', passed: false, output: 'no key' });
      assert.match(
        (await project.cli(0, ['resume'])).output,
        round < 3 ? /Pull request: \S+ \(open\)/ : /failed: deploy/,
      );
    }
    assert.equal(project.calls('fixer').length, 3);
  });

  test('is followed from a machine that did not open it, and its issue is not built twice', async (hosted, project) => {
    const issue = String(await hosted.server.addIssue(hosted.path, 'mate', 'No motto', ''));
    await project.cli(0, ['run', '--issue', issue, '--pr', ...project.seats]);
    const { number, commit } = await onlyPullRequest(hosted);
    await hosted.git('owner', 'clone', '--quiet', hosted.remote(), '../other');
    const elsewhere = ['--workdir', '../other', ...project.seats];
    assert.match(
      (await project.cli(2, ['run', '--issue', issue, '--pr', ...elsewhere])).output,
      /has a pull request already/,
    );
    assert.match((await project.cli(0, ['follow', String(number), ...elsewhere])).output, /No comment or failed check/);

    await hosted.commentOnLine('mate', number, 'Say that it is steady');
    await project.cli(0, ['follow', String(number), ...elsewhere]);
    await project.cli(0, ['follow', String(number), ...project.seats]);
    const updated = await hosted.pullRequest(number);
    assert.deepEqual(
      project.git('log', '--format=%s', `${commit}..${updated.commit}`),
      'Fix PR1: Say that it is steady',
    );
    assert.deepEqual([project.calls('fixer').length, (await hosted.saidBy('owner', number)).length], [1, 1]);
  });

  test('is opened and answered once, wherever between two notes in the journal a kill comes', async (hosted, project) => {
    /** Each try gets one boundary further than the last, until one comes to its end. */
    async function throughKills(): Promise<void> {
      for (let boundary = 7; ; boundary++) {
        const killed = project.start(['resume'], { KILL_AT_BOUNDARY: String(boundary) }, preload('journal-faults'));
        const { code, output } = await killed.done;
        if (code === null) continue;
        assert.equal(code, 0, output);
        return;
      }
    }
    await project.start(project.runArgs('--pr'), { KILL_AT_BOUNDARY: '7' }, preload('journal-faults')).done;
    await throughKills();
    const { number, commit } = await onlyPullRequest(hosted);
    await hosted.commentOnLine('mate', number, 'Say that it is steady');
    await throughKills();
    const updated = await onlyPullRequest(hosted);
    assert.equal(project.git('rev-list', '--count', `${commit}..${updated.commit}`), '1');
    assert.equal((await hosted.saidBy('owner', number)).length, 1);
  });

  test('is opened for each issue of a queue, from the same base', async (hosted, project) => {
    for (const title of ['One', 'Two']) await hosted.server.addIssue(hosted.path, 'mate', title, '');
    await project.cli(0, ['run', '--queue', '--issue', '1', '--issue', '2', '--pr', ...project.seats]);
    await project.cli(0, ['wait']);
    const opened = await (await hosted.as('owner')).openPullRequests();
    assert.deepEqual(opened.map(({ title }) => title).sort(), ['One', 'Two']);
    for (const { commit } of opened)
      assert.equal(project.git('rev-parse', `${commit}^`), project.git('rev-parse', 'main'));
  });

  test('is watched until the user stops that', async (hosted, project) => {
    const { done } = project.start(project.runArgs('--pr', '--watch'));
    await eventually(
      () =>
        Promise.resolve(
          project.has('.adversarial-loop/motto/final.md') &&
            /APPROVED/.test(project.read('.adversarial-loop/motto/final.md')),
        ),
      'it rests',
    );
    await project.cli(0, ['stop']);
    assert.deepEqual([(await done).code, project.final().verdict], [0, 'APPROVED']);
    await project.cli(0, ['resume']);
    assert.equal((await onlyPullRequest(hosted)).state, 'open');
  });
});
