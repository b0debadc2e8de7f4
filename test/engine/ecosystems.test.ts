// Whole runs on real projects, with no gate or set-up command given.
import assert from 'node:assert/strict';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { approves, fault, gateThat, objects, type Project, withProject } from '../support/project.js';
import { PROJECTS } from '../support/projects.js';
import { INSTALL_MS, npmPackages, toolEnvironment } from '../support/toolchains.js';

async function installAsUser(project: Project, line: string): Promise<void> {
  await execa(line, { shell: true, cwd: project.repo, env: project.env, extendEnv: false });
  project.commit({}, 'Lock the dependencies');
}

describe('a run on a real project', () => {
  for (const { name, tool, files, install, source, proof } of PROJECTS) {
    withProject(
      `rejects a build that breaks a test, and lands a good one${proof ? ' with its proof' : ''}, with ${name}`,
      async (project) => {
        Object.assign(project.env, await toolEnvironment(tool));
        if (install !== undefined) await installAsUser(project, install);
        const base = project.git('rev-parse', 'main');
        const code = project.read(source);

        // The checkout's code passes, so only the worktree's own can fail.
        project.script({
          builder: { write: { [source]: code.replace('n * 2', 'n * 2 + 1') } },
          fixer: { say: 'No idea.' },
        });
        await project.run(3, '--max-loops', '1');
        assert.match(project.final().reason, /^GATE_FAILED/);
        assert.equal(project.git('rev-parse', 'main'), base);

        const fixed = code.replace('n < 0', 'n < -100');
        project.script({
          builder: { write: { [source]: code.replace('n * 2', 'n + n') } },
          critic: proof
            ? objects(fault('A1', { file: source, proof: { path: proof.path, content: proof.content } }))
            : approves,
          fixer: { write: { [source]: fixed } },
        });
        await project.run(0);
        const { findings } = project.final();
        assert.deepEqual(
          findings.map(({ proof_status }) => proof_status),
          proof ? ['fixed'] : [],
        );
        const ranAlone = project.state('motto/2').gateRuns.some(({ only }) => proof && only?.includes(proof.path));
        assert.equal(ranAlone, proof !== undefined);
        assert.deepEqual(
          project.git('diff', '--name-only', base, 'main').split('\n'),
          [source, ...(proof ? [proof.path] : [])].sort(),
        );
        assert.equal(project.git('status', '--porcelain'), '');
      },
      { files },
    ).timeout(INSTALL_MS);
  }

  withProject("installs without changing the user's git hooks", async (project) => {
    const husky = `${await npmPackages('husky@9.1.7')}/node_modules/husky`;
    const scripts = { prepare: 'husky', test: 'node -e "require.resolve(\'husky\')"' };
    project.commit({ 'package.json': JSON.stringify({ scripts, devDependencies: { husky: `file:${husky}` } }) });
    const settings = project.read('.git/config');
    await project.run(0);
    assert.equal(project.read('.git/config'), settings);
    assert.deepEqual(project.files(), ['motto.txt', 'notes.txt', 'package.json']);
  }).timeout(INSTALL_MS);

  for (const hooksPath of [undefined, '../hooks'])
    withProject(
      `lets set-up read the repository but not change it, with hooks in ${hooksPath ?? '.git'}`,
      async (p) => {
        p.git('tag', '-a', 'v1.2', '-m', 'Release');
        p.git('config', 'project.colour', 'green');
        const hooks = join(p.repo, hooksPath ?? '.git/hooks');
        if (hooksPath) p.git('config', 'core.hooksPath', hooks);
        mkdirSync(hooks, { recursive: true });
        const setUp = p.write(
          '../set-up.cjs',
          `const fs = require('fs');
        const git = (...words) => require('child_process').execFileSync('git', words, { encoding: 'utf8' }).trim();
        fs.writeFileSync('seen.txt', git('describe', '--dirty', '--abbrev=0') + ' ' + git('config', 'project.colour'));
        fs.writeFileSync(git('rev-parse', '--git-path', 'hooks') + '/pre-push', 'exit 1');
        git('config', '--local', 'core.hooksPath', '.githooks');
        git('tag', '-d', 'v1.2');`,
        );
        const settings = p.read('.git/config');
        await p.run(
          0,
          '--setup-cmd',
          `node "${setUp}"`,
          '--test-cmd',
          gateThat(p, "read('seen.txt') === 'v1.2 green'"),
        );
        assert.equal(p.read('.git/config'), settings);
        assert.ok(!p.has(join(hooks, 'pre-push')));
        assert.equal(p.git('tag', '--list', 'v1.2'), 'v1.2');
      },
    );
});
