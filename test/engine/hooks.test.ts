import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { join as quoted } from 'shlex';
import { identify, isAlive } from '../../src/process/identity.js';
import { onlyOn, POSIX } from '../support/platform.js';
import { CLI, until, withProject, type Project } from '../support/project.js';

const hook = (p: Project, name: string, body: string) => p.write(`.git/hooks/${name}`, `#!/bin/sh\n${body}\n`, 0o755);
const hanging = (p: Project) => `echo $$ > "${p.root}/draft"; mv "${p.root}/draft" "${p.root}/pid"; exec sleep 600`;

describe("the user's hooks", () => {
  withProject('see the branch, its tip, the staged change and the remote, wherever the user is', async (p) => {
    p.git('remote', 'add', 'origin', '../elsewhere.git');
    p.git('switch', '--quiet', '--create', 'team/TICKET-7');
    const tip = p.git('rev-parse', 'HEAD');
    const seen = 'git branch --show-current; git rev-parse HEAD; git diff --cached --name-only; git remote';
    hook(p, 'pre-commit', '"$(git rev-parse --git-dir)/hooks/chained"');
    hook(p, 'chained', `(${seen}) > "${p.root}/seen"`);
    hook(p, 'prepare-commit-msg', 'echo "Refs: $(git symbolic-ref --short HEAD) $2" >> "$1"');
    await p.run(0, '--no-merge');
    p.git('switch', '--quiet', 'main');
    await p.cli(0, ['accept']);
    assert.equal(p.read('../seen'), `team/TICKET-7\n${tip}\nmotto.txt\norigin\n`);
    assert.match(p.git('log', '-1', '--format=%B', 'team/TICKET-7'), /Refs: team\/TICKET-7 message$/);
  });

  withProject('hear of a commit only once it has landed', async (p) => {
    hook(p, 'post-commit', `git log -1 --format=%H main >> "${p.root}/heard"; exit 1`);
    const refusing = hook(p, 'commit-msg', 'echo "No ticket"; exit 1');
    assert.match((await p.run(1)).stdout, /commit-msg hook exited with code 1[^]*No ticket/);
    p.write(refusing, '#!/bin/sh\n');
    await p.cli(0, ['accept']);
    assert.equal(p.read('../heard').trim(), p.git('rev-parse', 'main'));
  });

  withProject('may mend the files and fail, as the pre-commit framework does', async (p) => {
    hook(p, 'pre-commit', 'grep -q formatted motto.txt || { echo formatted | tee -a motto.txt notes.txt; exit 1; }');
    assert.match((await p.run(0)).output, /hook changed motto\.txt,/);
    assert.deepEqual(
      [p.read('motto.txt'), p.git('status', '--porcelain'), p.git('fsck', '--no-dangling')],
      ['slow\nformatted\n', '', ''],
    );
  });

  const stages: Record<string, [arrange: (p: Project) => void, lands: boolean]> = {
    'a pre-commit hook': [(p) => hook(p, 'pre-commit', hanging(p)), false],
    'a signer': [
      (p) => {
        p.git('config', 'commit.gpgSign', 'true');
        p.git('config', 'gpg.program', p.write('../signer', `#!/bin/sh\n${hanging(p)}\n`, 0o755));
      },
      false,
    ],
    'a hook on the move of the branch': [
      (p) =>
        hook(p, 'reference-transaction', `[ "$1" = prepared ] && grep -q refs/heads/main || exit 0\n${hanging(p)}`),
      false,
    ],
    'a post-merge hook': [(p) => hook(p, 'post-merge', hanging(p)), true],
  };
  for (const [what, [arrange, lands]] of Object.entries(stages))
    onlyOn(
      POSIX,
      withProject(`Stop ends ${what} that hangs, and leaves the checkout whole`, async (p) => {
        arrange(p);
        const { done } = p.start(p.runArgs());
        await until(() => p.has('../pid'), 'it hangs');
        const hung = identify(Number(p.read('../pid')));
        await p.start(['stop']).done;
        await done;
        await until(() => !isAlive(hung), 'it has ended');
        assert.deepEqual([p.git('status', '--porcelain'), p.has('motto.txt'), p.final().merged], ['', lands, lands]);
        if (lands) return;
        rmSync(join(p.repo, '.git/hooks'), { recursive: true });
        p.git('config', 'commit.gpgSign', 'false');
        await p.cli(0, ['accept']);
        assert.ok(p.has('motto.txt'));
      }),
    );

  onlyOn(
    'linux',
    withProject('a signer can ask for its passphrase at the terminal', async (p) => {
      const key = join(p.home, 'key');
      execFileSync('ssh-keygen', ['-q', '-t', 'ed25519', '-N', 'quince', '-f', key]);
      for (const setting of [
        ['commit.gpgSign', 'true'],
        ['gpg.format', 'ssh'],
        ['user.signingKey', key],
      ])
        p.git('config', ...setting);
      const line = quoted([process.execPath, CLI, ...p.runArgs()]);
      const terminal = execa('script', ['--quiet', '--return', '--command', line, '/dev/null'], {
        cwd: p.repo,
        env: p.env,
        extendEnv: false,
      });
      let screen = '';
      terminal.stdout.on('data', (chunk: Buffer) => (screen += chunk.toString()));
      await until(() => /passphrase[^\n]*: $/.test(screen), 'the question is the last thing on the screen');
      terminal.stdin.write('quince\n');
      await terminal;
      assert.match(p.git('cat-file', 'commit', 'main'), /BEGIN SSH SIGNATURE/);
    }),
  );
});
