import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync } from 'node:fs';
import { createServer } from 'node:net';
import { delimiter, dirname, join } from 'node:path';
import { onlyOn, POSIX } from '../support/platform.js';
import { until, withProject, type Project } from '../support/project.js';

const CREDENTIALS = {
  key: '.ssh/id_test',
  forge: '.config/gh/hosts.yml',
  git: '.git-credentials',
  cloud: '.aws/credentials',
  agent: '.codex/auth.json',
};
const VARIABLES = {
  GH_TOKEN: 'a',
  AWS_SECRET_ACCESS_KEY: 'b',
  OPENAI_API_KEY: 'c',
  SSH_AUTH_SOCK: 'd',
  DB_PASSWORD: 'e',
};

/** Gives a line that notes under `name` which made-up credentials it can read, and where it can write. */
function probe(p: Project, name: string): string {
  for (const path of Object.values(CREDENTIALS)) p.write(join(p.home, path), 'made up\n');
  mkdirSync(join(p.home, '.cache'), { recursive: true });
  const folders = {
    checkout: p.repo,
    'git-folder': join(p.repo, '.git'),
    linked: join(p.root, 'linked'),
    settings: join(p.home, '.config/adversarial'),
    home: p.home,
    cache: join(p.home, '.cache'),
    pool: '../..',
    worktree: '.',
  };
  const lines = [
    ...Object.entries(CREDENTIALS).map(([it, path]) => `grep -q made "${join(p.home, path)}" && echo ${it}`),
    ...Object.keys(VARIABLES).map((it) => `test -n "$${it}" && echo ${it}`),
    ...Object.entries(folders).map(([it, path]) => `touch "${path}/probe" && rm "${path}/probe" && echo ${it}`),
  ];
  return `sh ${p.write(`../${name}.sh`, `(${lines.join('\n')}) > "${p.root}/${name}" 2> /dev/null\ntrue\n`)}`;
}

const reached = (p: Project, name: string) => p.read(`../${name}`).trim().split('\n').join(' ');
const running = (line: string) =>
  `await new Promise((done) => spawn('sh', ['-c', ${JSON.stringify(line)}]).on('exit', done))`;

onlyOn(
  POSIX,
  describe('the sandbox', () => {
    withProject('gives gates, set-up and plain commands each their own reach', async (p) => {
      p.git('worktree', 'add', '--quiet', '../linked');
      p.script({ builder: { write: { 'motto.txt': 'slow\n' }, js: running(probe(p, 'agent')) } });
      await p.cli(0, p.runArgs('--test-cmd', probe(p, 'gate'), '--setup-cmd', probe(p, 'set-up')), VARIABLES);
      assert.equal(reached(p, 'gate'), 'DB_PASSWORD cache worktree');
      assert.equal(reached(p, 'set-up'), 'SSH_AUTH_SOCK DB_PASSWORD cache worktree');
      assert.equal(
        reached(p, 'agent'),
        'cloud agent AWS_SECRET_ACCESS_KEY OPENAI_API_KEY DB_PASSWORD home cache worktree',
      );
      assert.equal(p.state().unconfined, undefined);
    });

    withProject('opens what the user allows, and no more', async (p) => {
      const allow = ['~/.aws', 'OPENAI_API_KEY', '../linked'].flatMap((it) => ['--allow', it]);
      await p.cli(0, p.runArgs('--test-cmd', probe(p, 'gate'), ...allow), VARIABLES);
      assert.equal(reached(p, 'gate'), 'cloud OPENAI_API_KEY DB_PASSWORD linked cache worktree');
    });

    withProject("can be switched off, which the verdict says, and still keeps a forge's token back", async (p) => {
      const { stdout } = await p.cli(0, p.runArgs('--test-cmd', probe(p, 'gate'), '--confinement', 'none'), VARIABLES);
      assert.match(reached(p, 'gate'), /^key forge git cloud agent AWS_SECRET_ACCESS_KEY .* checkout/);
      assert.match(stdout, /no sandbox \(it is switched off\)/);
    });

    withProject("is not opened by a repository's configuration without the user's word", async (p) => {
      p.commit({ '.adversarial/config.yaml': 'confinement: none\nallow: [~/.ssh]\n' });
      assert.match((await p.run(5)).stdout, /confinement: none\n.*allow: ~\/\.ssh/);
      assert.deepEqual(p.calls(), []);
    });

    withProject(
      "hides the tokens in git's settings, and lets a test commit though the user signs theirs",
      async (p) => {
        p.git('remote', 'add', 'origin', 'https://me:made-up@forge.invalid/project.git');
        p.git('config', '--global', 'url.https://made-up@forge.invalid/.insteadOf', 'https://forge.invalid/');
        p.git('config', '--global', 'commit.gpgSign', 'true');
        const noToken = `! git config --list | grep made-up && ! grep made-up "${p.repo}/.git/config" ~/.gitconfig`;
        await p.run(0, '--no-merge', '--test-cmd', `${noToken} && git commit --allow-empty --message Test`);
      },
    );

    withProject("keeps the SSH agent's socket from a gate, but not from set-up", async (p) => {
      const socket = join(p.root, 'agent');
      const agent = createServer().listen(socket);
      await once(agent, 'listening');
      const flags = ['--setup-cmd', `test -S "${socket}"`, '--test-cmd', `test ! -S "${socket}"`];
      await p.cli(0, p.runArgs(...flags), { SSH_AUTH_SOCK: socket }).finally(() => agent.close());
    });

    for (const flag of ['--test-cmd', '--setup-cmd'])
      withProject(`names a write that it refused ${flag} and how to allow it, and pays no fixer`, async (p) => {
        const folder = join(p.home, '.tool');
        const { stdout } = await p.run(1, flag, 'mkdir -p ~/.tool && touch ~/.tool/state');
        assert.ok(stdout.includes(`tried to write to ${folder},`) && stdout.includes(`--allow ${folder}`), stdout);
        await p.cli(0, ['resume', '--allow', folder]);
        assert.deepEqual([p.calls('builder').length, p.calls('fixer')], [1, []]);
      });

    withProject('gives what it holds time to save its work on Stop', async (p) => {
      const saving = `trap 'sleep 0.2; touch "${p.root}/saved"; exit' TERM; touch "${p.root}/started"; sleep 600 & wait`;
      const { child, done } = p.start(p.runArgs('--test-cmd', saving));
      await until(() => p.has('../started'), 'the gate runs');
      child.kill('SIGINT');
      await done;
      assert.ok(p.has('../saved'));
    });

    onlyOn(
      'linux',
      withProject('is done without where it cannot start, and the verdict and doctor say how to get it', async (p) => {
        const refusal = 'bwrap: setting up uid map: Permission denied';
        const broken = p.write('../bin/bwrap', `#!/bin/sh\necho "${refusal}" >&2\nexit 1\n`, 0o755);
        const env = { PATH: `${dirname(broken)}${delimiter}${p.env.PATH ?? ''}` };
        assert.match((await p.cli(0, p.runArgs('--test-cmd', 'true'), env)).stdout, /no sandbox.*uid map.*AppArmor/);
        assert.match(p.read('.adversarial-loop/motto/final.md'), /no sandbox/);
        assert.match((await p.cli(1, ['doctor'], p.withoutAgents)).stdout, /apt install bubblewrap/);
      }),
    );
  }),
);
