import assert from 'node:assert/strict';
import { fault, objects, withProject, type Project } from '../support/project.js';

const keptRefs = (p: Project) =>
  p.git('for-each-ref', '--format=%(refname)', 'refs/adversarial').split('\n').filter(Boolean);

describe('what a run keeps under its refs', () => {
  withProject('is source that was left out, of which the critic hears, but no secret and no dependency', async (p) => {
    p.commit({ '.gitignore': 'lib/\n*.log\n' });
    const paths = ['motto.txt', 'web/lib/util.js', 'dist/schema.json', '.env', 'debug.log', 'node_modules/a/index.js'];
    p.script({ builder: { write: Object.fromEntries(paths.map((path) => [path, 'x\n'])) } });
    const { output } = await p.run(0);
    const ref = /refs\/adversarial\/motto\/1\/left-out-\w+/.exec(output)?.[0] ?? assert.fail(output);
    assert.equal(p.git('diff', '--name-only', 'main', ref), 'dist/schema.json\nweb/lib/util.js');
    assert.match(p.calls('critic')[0]?.prompt ?? '', /web\/lib\//);
  });

  for (const what of [[], ['notes.txt']])
    withProject(
      `outlasts git gc until the run has landed and is cleaned: review ${what.join('')}`.trim(),
      async (p) => {
        p.write('notes.txt', 'private words\n');
        p.script({ critic: objects(fault('A', { file: 'notes.txt' })) });
        await p.cli(3, ['review', ...what, ...p.seats]);
        await p.cli(0, ['clean']);
        p.git('gc', '--quiet', '--prune=now');
        await p.cli(0, ['resume', '--fix']);
        assert.notDeepEqual(keptRefs(p), []);
        await p.cli(0, ['clean']);
        assert.deepEqual(keptRefs(p), []);
      },
    );

  withProject('is in no tag, unless one is asked for, which then goes on the landed commit', async (p) => {
    await p.run(0);
    assert.deepEqual([p.git('tag'), keptRefs(p)], ['', ['refs/adversarial/motto/1/landed']]);
    p.git('tag', 'motto-approved');
    p.script({ builder: { write: { 'more.txt': 'x' } } });
    await p.run(0, '--tag');
    assert.equal(p.git('rev-parse', 'motto-approved-2^{commit}'), p.git('rev-parse', 'main'));
    assert.match(p.git('cat-file', 'tag', 'motto-approved-2'), /# motto\/2: APPROVED/);
  });
});

describe('what an agent is told', () => {
  withProject("has no secret but those in the user's task, and no path of the checkout", async (p) => {
    const [inTask, inDiff] = ['a1B2', 'c3D4'].map((four) => `ghp_${four.repeat(9)}`) as [string, string];
    const gate = p.write('../gate.cjs', 'console.log(process.argv[3], process.env.BILLING_TOKEN); process.exit(1);');
    p.script({
      builder: { write: { 'motto.txt': `${inDiff}\n${'long\n'.repeat(20_000)}` } },
      critic: {
        ...objects(fault('A')),
        js: "fs.cpSync(path.dirname(process.env.ADVERSARIAL_CONTEXT), path.join(folder, 'sent'), { recursive: true })",
      },
    });
    const task = `Remove ${inTask} from ${p.repo}/notes.txt`;
    const flags = ['--feature', 'motto', '--max-loops', '1', '--test-cmd', `node "${gate}" --api-key plum-and-quince`];
    await p.cli(3, ['run', task, ...p.seats, ...flags], { BILLING_TOKEN: 'pear-and-medlar' });

    const [builder] = p.calls('builder');
    assert.ok(builder?.prompt.includes(`Remove ${inTask} from ${builder.cwd}/notes.txt`));
    const sent = [
      JSON.stringify(p.calls()),
      p.read('../sent/change-1.diff'),
      p.read('.adversarial-loop/motto/final.json'),
    ];
    for (const secret of [inDiff, 'plum-and-quince', 'pear-and-medlar'])
      assert.ok(!sent.join('').includes(secret), secret);
    assert.match(p.calls('fixer')[0]?.prompt ?? '', /\[masked\] \[masked\]/);
  });
});
