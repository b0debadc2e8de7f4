import assert from 'node:assert/strict';
import { addressOf, referenceIn, urlOfRemote, type Variables } from '../../../src/forge/address.js';
import { tokenFor } from '../../../src/forge/token.js';
import type { ForgeKind } from '../../../src/model/forge.js';

function known(remote: string, variables: Variables = {}, given?: ForgeKind): string | undefined {
  const url = urlOfRemote(remote);
  const address = url && addressOf(url, given, variables);
  return address && Object.values(address).join(' ');
}

describe('the forge of a remote', () => {
  it('is known from its host, however git spells it', () => {
    for (const remote of [
      'git@github.com:me/app.git',
      'https://me:secret@GitHub.com/me/app/',
      'ssh://git@ssh.github.com:443/me/app',
    ])
      assert.equal(known(remote), 'github https://github.com me/app');
    assert.equal(known('git@gitlab.example.com:a/b/app.git'), 'gitlab https://gitlab.example.com a/b/app');
    assert.equal(known('https://codeberg.org/me/app.git'), 'gitea https://codeberg.org me/app');
  });

  it('is found in a folder of its host, and behind SSH', () => {
    assert.equal(known('http://git.test:3000/code/me/app.git', {}, 'gitea'), 'gitea http://git.test:3000/code me/app');
    const variables = { GITLAB_HOST: 'https://git.test:8443/lab/' };
    for (const remote of ['https://git.test:8443/lab/a/b/app.git', 'ssh://git@git.test:2222/a/b/app.git'])
      assert.equal(known(remote, variables), 'gitlab https://git.test:8443/lab a/b/app');
  });

  it('is not made up', () => {
    for (const remote of [
      '/srv/app.git',
      'C:\\work\\app',
      'file:///srv/me/app',
      'https://git.test/me/app',
      'https://github.com/me',
    ])
      assert.equal(known(remote), undefined, remote);
  });
});

describe('the name of an issue or a pull request', () => {
  it('is a number or an address', () => {
    for (const typed of ['7', ' #7', '!7']) assert.deepEqual(referenceIn(typed), { number: 7 });
    for (const page of ['issues/7#issuecomment-1', 'pull/7/files', 'pulls/7', '-/merge_requests/7?tab=1'])
      assert.deepEqual(referenceIn(`https://git.test/a/b/${page}`), { number: 7, repository: 'https://git.test/a/b' });
    for (const typed of ['', '0', '7a', '--help', 'https://git.test/a/b']) assert.equal(referenceIn(typed), undefined);
  });
});

describe('a token', () => {
  const sourceFor = (kind: ForgeKind, host: string, variables: Variables) =>
    tokenFor({ kind, server: `https://${host}`, path: 'a/b' }, false, variables).then(({ source }) => source);

  it("is the editor's, or else that of a variable", async () => {
    const variables = { ADVERSARIAL_EDITOR_TOKEN: 'github.com one', GITHUB_TOKEN: 'two', GITEA_TOKEN: 'three' };
    assert.equal(await sourceFor('github', 'github.com', variables), "the editor's sign-in");
    assert.equal(await sourceFor('github', 'git.test', { ...variables, GH_HOST: 'git.test' }), 'GITHUB_TOKEN');
    assert.equal(await sourceFor('gitea', 'git.test', variables), 'GITEA_TOKEN');
  });

  it('goes only to its own host', async () => {
    const variables = { GITEA_TOKEN: 'one', GITEA_HOST: 'git.test', GH_TOKEN: 'two' };
    await assert.rejects(sourceFor('gitea', 'other.test', variables), /GITEA_TOKEN may be for another server/);
  });
});
