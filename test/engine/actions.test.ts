// What the user asks for is what happens, whatever came before.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { tryOutFolder } from '../../src/client/changes.js';
import { Runs } from '../../src/client/runs.js';
import { headOf, trackOf } from '../../src/model/state.js';
import { publishUnsaved } from '../../src/store/unsaved.js';
import { CLI, disputes, fault, gateThat, objects, withProject, type Project } from '../support/project.js';

const ID = 'motto/1';
const twoFiles = { write: { 'motto.txt': 'slow\n', 'debug.txt': 'debug\n' } };

const runsOf = (p: Project) =>
  new Runs({ checkout: p.repo, commonDir: join(p.repo, '.git') }, (commonDir, id) => {
    spawn(process.execPath, [join(CLI, '../worker.js'), commonDir, id], { env: p.env, stdio: 'ignore' });
  });

async function tryOut(p: Project): Promise<string> {
  const folder = await tryOutFolder(runsOf(p), ID);
  await runsOf(p).settled(ID);
  return folder;
}

const statusOf = (p: Project, id = ID) => runsOf(p).summary(id).status;

describe('a try-out', () => {
  withProject('that holds edits is named by any Accept, and lands only once they are checked', async (p) => {
    await p.run(0, '--no-merge', '--test-cmd', gateThat(p, "!read('motto.txt').includes('broken')"));
    appendFileSync(join(await tryOut(p), 'motto.txt'), 'broken\n');
    for (const more of [[], ['--override'], ['--only', 'motto.txt:1']])
      assert.match((await p.cli(2, ['accept', ...more])).output, /You have edited motto.txt/);
    assert.equal(p.calls().length, 2);
    await p.cli(3, ['resume', '--max-loops', '1']);
    assert.match(p.final().reason, /^GATE_FAILED/);
    assert.deepEqual(p.files(), ['notes.txt']);
  });

  withProject('has what the gates had, none of which counts as an edit', async (p) => {
    p.commit({ '.gitignore': 'installed.txt\n' });
    await p.run(0, '--no-merge', '--setup-cmd', 'echo ready> installed.txt');
    const folder = await tryOut(p);
    assert.match(p.read(join(folder, 'installed.txt')), /ready/);
    assert.equal(p.git('-C', folder, 'status', '--short', '--branch'), '## loop/motto/1');
    rmSync(folder, { recursive: true });
    assert.match(p.read(join(await tryOut(p), 'installed.txt')), /ready/);
    for (const command of ['accept', 'clean']) await p.cli(0, [command]);
    assert.ok(!p.has(folder));
  });

  withProject('is the same after Accept and Undo, with what was done there meanwhile', async (p) => {
    await p.run(0, '--no-merge');
    const folder = await tryOut(p);
    await p.cli(0, ['accept']);
    appendFileSync(join(folder, 'motto.txt'), 'mine\n');
    await p.cli(0, ['undo']);
    assert.equal(await tryOut(p), folder);
    await p.cli(2, ['accept']);
    await p.cli(0, ['resume']);
    await p.cli(0, ['accept']);
    assert.equal(p.read('motto.txt'), 'slow\nmine\n');
  });
});

describe('a partial landing', () => {
  withProject('leaves the rest to show and to land, and the last part ends the run', async (p) => {
    p.script({ builder: twoFiles });
    await p.run(0, '--no-merge');
    await p.cli(0, ['accept', '--only', 'motto.txt']);
    assert.deepEqual((await p.cli(0, ['show', '--diff'])).stdout.match(/^\+\+\+ .*/gm), ['+++ b/debug.txt']);
    await p.cli(2, ['accept', '--only', 'motto.txt']);
    await p.cli(0, ['accept', '--only', 'debug.txt']);
    assert.deepEqual([statusOf(p), p.final().merged, p.git('branch', '--list', 'loop/*')], ['landed', true, '']);
  });

  withProject('is refused if it was chosen from a diff that has changed since', async (p) => {
    p.script({ builder: twoFiles });
    await p.run(0, '--no-merge');
    const state = p.state();
    const shown = { head: headOf(trackOf(state) ?? assert.fail()).commit, from: state.landingBase };
    await p.cli(0, ['accept', '--only', 'motto.txt']);
    const stale = runsOf(p).send(ID, { type: 'accept', ...shown, only: [{ path: 'debug.txt' }] });
    await assert.rejects(stale, /has changed since you looked/);
  });

  withProject('is left to land again when it is undone after an update', async (p) => {
    p.script({ builder: twoFiles });
    await p.run(0, '--no-merge');
    await p.cli(0, ['accept', '--only', 'debug.txt']);
    p.commit({ 'mine.txt': 'mine\n' });
    for (const command of [['resume', '--update'], ['undo']]) await p.cli(0, command);
    p.git('gc', '--quiet', '--prune=now');
    await p.cli(0, ['accept']);
    assert.deepEqual(p.files(), ['debug.txt', 'mine.txt', 'motto.txt', 'notes.txt']);
  });

  withProject('by an override is told apart from the approved rest', async (p) => {
    p.script({ builder: twoFiles, critic: objects(fault('A')) });
    await p.run(3, '--max-loops', '0');
    await p.cli(0, ['accept', '--override', '--only', 'debug.txt']);
    await p.cli(0, ['resume']);
    assert.match((await p.cli(0, ['accept'])).output, /1 part with an approval, and 1 by your override/);
  });
});

describe('an override', () => {
  withProject('does not waive a gate that has not run, but waives it once the user has seen it fail', async (p) => {
    p.script({ builder: { write: { 'motto.txt': 'slow\n' }, say: { blocked: 'Out of ideas' } } });
    await p.run(3, '--test-cmd', gateThat(p, "read('motto.txt') === ''"));
    assert.match((await p.cli(1, ['accept', '--override'])).output, /gate fails on what would land/);
    await p.cli(0, ['accept', '--override']);
    assert.deepEqual([p.read('motto.txt'), p.final().override], ['slow\n', true]);
  });

  withProject('does not waive what came after its dialog', async (p) => {
    await p.run(0, '--no-merge');
    await p.cli(0, ['reject']);
    await p.cli(0, ['comment', 'It must rhyme']);
    const late = runsOf(p).send(ID, { type: 'accept', override: true, waives: ['You rejected this run.'] });
    await assert.rejects(late, /It must rhyme/);
  });

  withProject('is still needed after one that could not land a rejected run', async (p) => {
    await p.run(0, '--no-merge');
    await p.cli(0, ['reject']);
    p.write('motto.txt', 'mine\n');
    await p.cli(1, ['accept', '--override']);
    p.git('clean', '--force', '--quiet');
    assert.match((await p.cli(2, ['accept'])).output, /You rejected this run/);
  });
});

describe('resume', () => {
  const configure = (p: Project, yaml: string) => p.write('../home/.config/adversarial/config.yaml', yaml);

  withProject("takes the user's settings as they are now, unless the run was given its own", async (p) => {
    const seat = (name: string) => `dev-cmd: ${JSON.stringify(p.agent(name))}\n`;
    configure(p, `${seat('broken')}timeout: 500\nmax-cost: 9\n`);
    p.script({ 'builder:broken': { exit: 1 } });
    await p.cli(1, ['run', '--spec', p.spec, '--review-cmd', p.agent('review'), '--max-loops', '7']);
    configure(p, `${seat('mended')}timeout: 900\nmax-loops: 1\n`);
    await p.cli(0, ['resume']);
    const { timeout, maxLoops, maxCost } = p.state().settings;
    assert.deepEqual([p.calls('builder').at(-1)?.name, timeout, maxLoops, maxCost], ['mended', 900, 7, undefined]);
  });

  withProject("takes the repository's configuration from the tip of the parent branch", async (p) => {
    p.commit({ '.adversarial/config.yaml': 'max-loops: 0\n' });
    p.script({ critic: objects(fault('A')), verifier: disputes });
    await p.run(3);
    p.commit({ '.adversarial/config.yaml': 'max-loops: 2\n' });
    await p.cli(3, ['resume']);
    assert.equal(p.calls('fixer').length, 2);
  });

  withProject('runs a gate that an approved change has not seen', async (p) => {
    await p.run(0, '--no-merge');
    await p.cli(0, ['resume', '--test-cmd', gateThat(p, "read('motto.txt').includes('steady')")]);
    assert.equal(p.calls('fixer').length, 1);
  });

  withProject('pushes a landing whose push had failed', async (p) => {
    p.git('remote', 'add', 'origin', '../remote');
    p.git('switch', '--quiet', '--create', 'topic');
    p.commit({ 'motto.txt': 'slow\n' });
    p.script({ critic: objects(fault('A')) });
    const { output } = await p.cli(1, ['review', '--base', 'main', '--fix', '--push', ...p.seats]);
    assert.match(output, /Next: +adversarial resume review\/1/);
    p.git('init', '--quiet', '--bare', '../remote');
    await p.cli(0, ['resume']);
    assert.equal(p.git('-C', '../remote', 'rev-parse', 'topic'), p.git('rev-parse', 'topic'));
  });
});

describe("the user's word on a run", () => {
  withProject('a comment on an approved change requests changes', async (p) => {
    await p.run(0, '--no-merge');
    assert.match((await p.cli(0, ['comment', 'It must rhyme'])).output, /Changes requested/);
    assert.deepEqual([statusOf(p), runsOf(p).summary(ID).recommended], ['commented', 'resume']);
  });

  withProject('a dismissal that is withdrawn opens its finding again', async (p) => {
    p.write('motto.txt', 'slow\n');
    p.script({ critic: objects(fault('A')) });
    await p.cli(3, ['review', ...p.seats]);
    await p.cli(0, ['dismiss', 'A', '--reason', 'It is meant so']);
    assert.equal(p.final('review').verdict, 'APPROVED');
    const [dismissal] = JSON.parse((await p.cli(0, ['dismissals', '--json'])).stdout) as { id: string }[];
    await p.cli(0, ['dismissals', '--withdraw', dismissal?.id ?? '']);
    assert.deepEqual([p.final('review').verdict, p.final('review').findings[0]?.status], ['REJECT', 'open']);
  });

  withProject('a budget of nothing is raised by one answer', async (p) => {
    assert.match((await p.run(5, '--max-cost', '0')).output, /Allow \$1\.00 more/);
    await p.cli(0, ['answer', 'more']);
  });

  withProject('a file with unsaved changes stops a run that lands by itself', async (p) => {
    p.script({ builder: { append: { 'notes.txt': 'four\n' } } });
    publishUnsaved(join(p.repo, '.git'), [join(p.repo, 'notes.txt')]);
    assert.match((await p.run(1)).output, /unsaved changes in notes.txt/);
    publishUnsaved(join(p.repo, '.git'), []);
    await p.cli(0, ['accept']);
  });
});

describe('conflict markers', () => {
  withProject('are not passed by an evaluator, in whatever file they come to be', async (p) => {
    p.write('.adveloop/deliverables.md', '## 1. First\n\nIt greets.\n');
    const moves = { js: "if (fs.existsSync('notes.txt')) fs.renameSync('notes.txt', 'moved.txt')" };
    const evaluator = { say: { passed: true, evidence: 'Ran it.' } };
    p.script({ builder: [{ write: { 'notes.txt': 'theirs\n' } }, moves], evaluator });
    await p.cli(0, ['deliver', ...p.seats, '--no-merge']);
    p.commit({ 'notes.txt': 'mine\n' });
    await p.cli(3, ['resume', '--update']);
    await p.cli(2, ['accept']);
  });
});
