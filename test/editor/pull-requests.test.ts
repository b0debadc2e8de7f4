import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runFiles } from '../../src/store/paths.js';
import { isWrite } from '../support/forges/front.js';
import { startGitea } from '../support/forges/gitea.js';
import { Hosted } from '../support/forges/hosted.js';
import type { ForgeServer } from '../support/forges/server.js';
import { fault, objects } from '../support/project.js';
import { QUIET, RunPage } from './support/run-page.js';
import { untilEqual, useEditor } from './support/session.js';

describe('pull requests, on a real Gitea', function () {
  let server: ForgeServer;
  let hosted: Hosted;
  const session = useEditor(this, async (project) => {
    server = await startGitea();
    hosted = await Hosted.create(server, project);
    await server.protect(hosted.path, 'main');
    return { ...QUIET, env: hosted.variablesOf('owner') };
  });
  after(() => server.stop());

  /** Kills the run's worker just after each request that changes something, and resumes it from the page. */
  async function pressWithKills(page: RunPage, id: string, button: string, writes: number): Promise<void> {
    const { lock } = runFiles(join(session.project.repo, '.git'), id);
    let kills = 0;
    server.front.meddle = async (request, passOn) => {
      const response = await passOn();
      if (!isWrite(request)) return response;
      for (const holder of readdirSync(lock)) process.kill(parseInt(holder), 'SIGKILL');
      kills++;
      return response;
    };
    await page.press(button);
    for (let write = 1; write <= writes; write++) {
      await untilEqual(() => kills, write);
      await page.says(/^Interrupted/);
      await page.press('Resume');
    }
    await page.says(/^Landed in pull request/);
    server.front.meddle = undefined;
  }

  it('go from an issue through a comment and a failed check, with a kill at each step', async () => {
    const { project, editor } = session;
    await server.addIssue(hosted.path, 'mate', 'We need a motto', 'About tortoises.');
    project.script({
      builder: { write: { 'motto.txt': 'slow\n' }, say: { commit: { subject: 'Add a motto', body: 'We had none.' } } },
    });
    await editor.command('Start adversarial loop');
    await editor.pick('Pick an issue');
    await editor.pick('We need a motto');
    await untilEqual(() => project.calls('critic').length, 1);
    const page = await RunPage.open(editor, 'issue-1/1');
    await page.says(/^Ready to accept/);
    assert.deepEqual((await page.offers()).slice(0, 2), ['Accept', 'Open pull request']);
    assert.equal(await page.body.locator('.toolbar .primary').innerText(), 'Open pull request');

    await page.press(/^Commit message/);
    const message = page.body.getByRole('textbox', { name: 'Commit message' });
    assert.equal(await message.inputValue(), 'Add a motto\n\nWe had none.');
    await message.fill('Give us a motto\n\nWe had none.');
    await editor.screenshots('pull-request-ready');
    await pressWithKills(page, 'issue-1/1', 'Open pull request', 2);
    const opened = await hosted.pullRequest(2);
    assert.equal(opened.title, 'Give us a motto');

    await hosted.commentOnLine('mate', 2, 'Say that it is steady');
    await server.reportCheck(hosted.path, opened.commit, { name: 'spelling', passed: false, output: 'unknown word' });
    await pressWithKills(page, 'issue-1/1', 'Check the pull request', 3);
    const updated = await hosted.pullRequest(2);
    assert.equal(project.git('show', `${updated.commit}:motto.txt`), 'slow\nsteady');
    assert.deepEqual([(await hosted.saidBy('owner', 2)).length, project.calls('fixer').length], [2, 1]);

    await server.reportCheck(hosted.path, updated.commit, { name: 'spelling', passed: true, output: '' });
    await page.press('Check the pull request');
    await page.shows(
      page.region('Pull request 2'),
      /spelling.*check passed/s,
      /Say that it is steady.*answered · mate/s,
    );
    await editor.expand(/We need a motto/);
    await editor.treeItem(/^Say that it is steady, answered/).waitFor();
    await editor.treeItem(/^spelling, check passed/).waitFor();
    await editor.screenshots('pull-request');
  });

  it('are reviewed, and the review is posted once the user has read it', async () => {
    const { project, editor } = session;
    const { number } = await hosted.propose('mate', { 'motto.txt': 'fast\n' });
    project.script({ critic: objects(fault('A1')) });
    await editor.command('Adversarial Loop: Review a pull request');
    await editor.pick('Add a motto');
    await untilEqual(() => project.calls('critic').length, 1);
    const page = await RunPage.open(editor, 'review/1');
    await page.says(/^Not approved/);
    assert.deepEqual(await hosted.saidBy('owner', number), []);
    await page.press('Post review');
    await untilEqual(async () => (await hosted.saidBy('owner', number)).length, 2);
    await untilEqual(async () => (await page.offers()).includes('Post review'), false);
  });
});
