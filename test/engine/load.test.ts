import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { LIMITS } from '../../src/model/limits.js';
import { PEAK_MEMORY, peakMegabytesIn } from '../support/preload.js';
import { approves, fault, objects, withProject } from '../support/project.js';

describe('load', function () {
  this.timeout(300_000);

  withProject('20 runs of one feature at once all land, and the pool shrinks back to its cap', async (p) => {
    p.script({ builder: { write: { 'by-{pid}.txt': 'x' }, seconds: 2 } });
    await Promise.all(Array.from({ length: 20 }, () => p.run(0, '--tag', '--test-cmd', 'git --version')));
    assert.deepEqual([p.files().length, p.subjects().length, p.git('tag').split('\n').length], [21, 21, 20]);
    assert.equal(p.git('status', '--porcelain') + p.git('branch', '--list', 'loop/*'), '');
    assert.ok(p.git('worktree', 'list').split('\n').length <= 1 + 2 * LIMITS.idleWorktrees);
  });

  withProject('a run starts while another is writing the first report of its feature', async (p) => {
    p.write('.adversarial-loop/motto/.gitignore', '*\n');
    p.write('.adversarial-loop/motto/state.json.2893417', '{');
    p.script({ builder: { write: { 'motto.txt': 'x' } } });
    await p.run(0);
    assert.equal(p.final().verdict, 'APPROVED');
  });

  withProject('an agent that prints 500 MB is read in under 200 MB', async (p) => {
    const js = `const lines = Buffer.from('some {log: "line\\n'.repeat(62500));
      for (let i = 0; i < 500; i++) await new Promise((done) => process.stdout.write(lines, done))`;
    p.script({ critic: { js, ...approves } });
    const { code, output } = await p.start(p.runArgs(), {}, PEAK_MEMORY).done;
    assert.equal(code, 0, output);
    assert.ok(peakMegabytesIn(output) < 200, output);
    assert.ok(statSync(p.journal()).size < 1_000_000);
  });

  withProject('a diff over the limit is refused by name, and its commit is kept', async (p) => {
    p.script({ builder: { js: `fs.writeFileSync('big.txt', 'a line of text\\n'.repeat(${LIMITS.diffBytes / 10}))` } });
    await p.run(1);
    assert.match(p.final().reason, /^DIFF_TOO_LARGE/);
    assert.equal(p.calls('critic').length, 0);
    assert.ok(p.files('loop/motto/1').includes('big.txt'));
  });

  withProject('a source file too large to review prevents approval', async (p) => {
    p.script({ builder: { js: `fs.writeFileSync('big.js', 'call();\\n'.repeat(${LIMITS.fileDiffBytes / 5}))` } });
    await p.run(3, '--arbiter-cmd', p.agent('arbiter'));
    assert.match(p.final().reason, /^UNREVIEWED.*big\.js/);
  });

  withProject('more findings than the limit are no verdict', async (p) => {
    p.script({ critic: objects(...Array.from({ length: LIMITS.findings + 1 }, (_, n) => fault(`F${n}`))) });
    await p.run(1);
    assert.equal(p.final().verdict, 'NOT_VERIFIED');
  });
});
