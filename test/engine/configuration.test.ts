import assert from 'node:assert/strict';
import { onlyOn, POSIX } from '../support/platform.js';
import { disputes, fault, objects, SPEC, withProject } from '../support/project.js';

const USER = '../home/.config/adversarial/config.yaml';
const utf16 = (text: string) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`, 'utf16le');

describe('configuration and input', () => {
  withProject('puts a flag over the environment, over the repository, over the user', async (p) => {
    p.write(
      USER,
      utf16(
        `dev-cmd: '${p.agent('user')}'\nreview-cmd: '${p.agent('user')}'\nmax-loops: 2\nno-merge: true\ntimeout:\n`,
      ),
    );
    p.commit({ '.adversarial/config.yaml': 'max-loops: 1\n' });
    p.write('.adversarial/config.yaml', 'max-loops: 9 # not committed\n');
    p.script({ critic: objects(fault('A')), verifier: disputes });
    await p.cli(3, ['run', '--spec', p.spec], { ACL_REVIEW_CMD: p.agent('env') });
    assert.deepEqual(
      p.calls().map(({ name }) => name),
      ['user', 'env', 'user', 'env'],
    );
    p.script({});
    await p.cli(0, ['run', '--spec', p.spec, '--review-cmd', p.agent('flag'), '--merge'], {
      ACL_REVIEW_CMD: p.agent('env'),
    });
    assert.equal(p.calls().at(-1)?.name, 'flag');
    assert.ok(p.final().merged);
  });

  withProject("confirms a repository's commands once", async (p) => {
    p.commit({ '.adversarial/config.yaml': 'test-cmd: node -v\n' });
    assert.match((await p.run(5, '--no-merge')).stdout, /test-cmd: node -v/);
    assert.equal(p.calls().length, 0);
    await p.cli(0, ['answer', 'yes']);
    await p.run(0, '--no-merge');
    p.commit({ '.adversarial/config.yaml': 'test-cmd: node -V\nyes: true\n' });
    assert.match((await p.run(2)).output, /"yes"/);
  });

  withProject('reports each mistake with its line', async (p) => {
    p.write(USER, '# mine\nmax-loops: many\nmax_loop: 3\n');
    assert.match((await p.run(2)).output, /config\.yaml:2: max-loops[^]*config\.yaml:3: unknown key "max_loop"/);
    p.write(USER, '');
    const registry = p.write('../providers.yaml', 'dev:\n  - alias: a\n    cmd: x\n  - alias: b\n');
    assert.match((await p.run(2, '--provider-config', registry)).output, /providers\.yaml:4: dev\.1\.cmd/);
  });

  withProject('reads configuration as people paste and type it', async (p) => {
    p.write(
      USER,
      '```yaml\nmax-loops:\u00a0"2"\nno-merge: yes\ndev-model: 5.10\ncopy:\n\u00a0\u00a0-\u00a0a\u00a0b\n```\n',
    );
    await p.run(0);
    const { maxLoops, noMerge, devModel, copy } = p.state().settings;
    assert.deepEqual([maxLoops, noMerge, devModel, copy], [2, true, '5.10', ['a\u00a0b']]);
  });

  withProject('gives the builder the same prompt however the spec was saved', async (p) => {
    const spec = `${SPEC}черепаха 亀 🐢\n`;
    for (const bytes of [spec, `\ufeff${spec}`, spec.replaceAll('\n', '\r'), utf16(spec), utf16(spec).swap16()]) {
      p.write(p.spec, bytes);
      await p.run(0, '--no-merge');
    }
    assert.equal(new Set(p.calls('builder').map(({ prompt }) => prompt)).size, 1);
  });

  withProject('refuses a spec that is empty, too large or in an unknown encoding', async (p) => {
    for (const [bytes, why] of [
      [' \n', /is empty/],
      ['x'.repeat(2_000_001), /limit is 2000000/],
      [Buffer.from('café', 'latin1'), /not UTF-8/],
    ] as const) {
      p.write(p.spec, bytes);
      assert.match((await p.run(2)).output, why);
    }
    assert.ok(!p.has('.git/adversarial') && !p.has('.adversarial-loop'));
  });

  withProject('refuses a file for --out', async (p) => {
    assert.match((await p.run(2, '--out', 'notes.txt/reports')).output, /notes\.txt is not a folder/);
    assert.deepEqual(p.calls(), []);
  });

  onlyOn(
    POSIX,
    withProject('refuses an input that never ends', async (p) => {
      assert.match((await p.run(2, '--spec', '/dev/zero')).output, /too large/);
    }),
  );

  withProject("never makes a folder of the user's ignore itself", async (p) => {
    p.write('docs/draft.md', 'mine');
    assert.match((await p.run(2, '--out', '.', '--feature', 'docs')).output, /not reports/);
    await p.run(0, '--out', 'docs');
    assert.equal(p.git('status', '--porcelain', '-uall'), '?? docs/draft.md');
  });

  withProject('saves a seating for later runs, keeping the comments in the file', async (p) => {
    p.write(USER, '# my notes\ntimeout: 99\n');
    assert.match((await p.cli(1, ['doctor'], p.withoutAgents)).stdout, /Not installed[^]*No agent/);
    assert.match((await p.cli(0, ['doctor', ...p.seats], p.withoutAgents)).stdout, /saved[^]*Ready to run/);
    assert.match(p.read(USER), /^# my notes\ntimeout: 99\n/);
    await p.cli(0, ['run', '--spec', p.spec]);
  });

  withProject('refuses to make a repository of a home folder', async (p) => {
    assert.match((await p.run(2, '--workdir', p.home)).output, /home folder/);
    assert.ok(!p.has('../home/.git'));
  });

  withProject(
    'leaves secrets and dependencies out of a new repository',
    async (p) => {
      await p.run(0);
      assert.deepEqual(p.files(), ['a.txt', 'motto.txt']);
      assert.equal(p.read('.env'), 'KEY=1');
    },
    { git: false, files: { 'a.txt': 'a', '.env': 'KEY=1', 'node_modules/x/index.js': '' } },
  );
});
