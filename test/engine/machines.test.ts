// What happens to a run on the machines that people use.
import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { onlyOn, POSIX } from '../support/platform.js';
import { CLI, fault, objects, until, withProject, type Project } from '../support/project.js';
import { streamingAgent } from '../support/streaming-agent.js';

const ROOT = join(dirname(CLI), '../..');

const execute = (p: Project, [program = '', ...args]: string[]) =>
  execa(program, args, { cwd: p.repo, env: p.env, extendEnv: false, reject: false, all: true });

/** A Claude Code that answers the question about its sign-in, and fails the test if it is called. */
function signedOutClaude(p: Project): string {
  const source = `#!/usr/bin/env node\nif (process.argv.includes('-p')) require('fs').writeFileSync(__dirname + '/called', '');\nconsole.log('{"loggedIn": false}');\n`;
  p.env.PATH = [dirname(p.write('../bin/claude', source, 0o755)), p.env.PATH].join(delimiter);
  return 'claude';
}

describe('a real machine', () => {
  withProject('a detached run outlasts the removal of the installation that started it', async (p) => {
    const installation = join(p.root, 'extension-1.0');
    for (const part of ['dist/node', 'personas', 'runner-hooks'])
      cpSync(join(ROOT, part), join(installation, part), { recursive: true });
    p.script({ builder: { write: { 'motto.txt': 'slow\n' }, until: 'go' }, 'critic@0': objects(fault('A')) });
    await execute(p, [process.execPath, join(installation, 'dist/node/cli.js'), ...p.runArgs(), '--detach']);
    await until(() => p.calls().length > 0, 'the builder works');
    rmSync(installation, { recursive: true });
    p.release('go');
    await until(() => p.state().life.stage !== 'working', 'the run has ended');
    assert.equal(p.read('motto.txt'), 'slow\nsteady\n');
  });

  onlyOn(
    'linux',
    withProject("inside another agent's sandbox, it points to MCP", async (p) => {
      const readOnlyGit = ['bwrap', '--dev-bind', '/', '/', '--ro-bind', join(p.repo, '.git'), join(p.repo, '.git')];
      const { exitCode, all } = await execute(p, [...readOnlyGit, process.execPath, CLI, ...p.runArgs()]);
      assert.equal(exitCode, 2, all);
      assert.match(all, /\.git, which is read-only here.*MCP server/s);
    }),
  );

  onlyOn(
    POSIX,
    withProject("a review that a content filter stops goes to the builder's agent", async (p) => {
      p.script({
        'critic:review': { activity: ['This content was flagged for possible cybersecurity risk.'], exit: 1 },
      });
      const [, claude = ''] = streamingAgent(p);
      const { output } = await p.cli(0, [
        'run',
        '--spec',
        p.spec,
        '--dev-cmd',
        claude,
        '--review-cmd',
        p.agent('review'),
        '--confinement',
        'none',
      ]);
      assert.match(output, /stopped by its content filter, so claude takes its place/);
      assert.deepEqual(
        p.calls('critic').map(({ name, args }) => [name, args.includes('--resume')]),
        [
          ['review', false],
          ['claude', false],
        ],
      );
    }),
  );

  onlyOn(
    POSIX,
    withProject('a reviewer that is signed out is named before the builder is paid', async (p) => {
      const seats = ['--dev-cmd', p.agent('dev'), '--review-cmd', signedOutClaude(p)];
      const { output } = await p.cli(2, ['run', '--spec', p.spec, ...seats]);
      assert.match(output, /The critic cannot start\. Claude Code is not signed in\./);
      assert.deepEqual([p.calls(), p.has('../bin/called')], [[], false]);
    }),
  );
});
