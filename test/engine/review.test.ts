import assert from 'node:assert/strict';
import { statSync } from 'node:fs';
import { join } from 'node:path';
import {
  approves,
  disputes,
  fault,
  gateThat,
  objects,
  withProject,
  type Project,
  type Turn,
} from '../support/project.js';

const review = (p: Project, code: number, ...more: string[]) => p.cli(code, ['review', ...p.seats, ...more]);
const statuses = (p: Project) => Object.fromEntries(p.final('review').findings.map(({ id, status }) => [id, status]));
const fixEach: Turn = { write: { 'fix-{ids}.txt': 'x' } };
const validates = (verdict: string, regression_risk = 'low'): Turn => ({ say: {}, each: { verdict, regression_risk } });

function onBranch(p: Project, files: Record<string, string> = { 'motto.txt': 'slow\n' }): void {
  p.git('switch', '--quiet', '--create', 'topic');
  p.commit(files, 'Mine');
}

describe('review', () => {
  withProject('names its target and the one left out, runs no detected gate, and changes nothing', async (p) => {
    const ran = JSON.stringify(join(p.root, 'ran'));
    p.commit({ 'package.json': JSON.stringify({ scripts: { test: gateThat(p, `fs.writeFileSync(${ran}, '')`) } }) });
    onBranch(p);
    p.write('draft.txt', 'draft\n');
    p.write('.env', 'KEY=hush\n');
    const usersRefs = () => p.git('for-each-ref').replace(/^.*\trefs\/adversarial\/.*\n/gm, '');
    const refs = usersRefs();
    assert.match(
      (await review(p, 0)).stdout,
      /uncommitted changes[^]*Left out: the branch topic[^]*Reviewed: draft\.txt\n/,
    );
    assert.match(
      (await review(p, 0, '--base', 'main')).stdout,
      /The branch topic \(1 commit\)[^]*Left out: your uncommitted/,
    );
    assert.deepEqual([p.has('../ran'), usersRefs()], [false, refs]);
    assert.ok(p.calls().every(({ prompt }) => !prompt.includes('hush')));
    await review(p, 3, '--test-cmd', gateThat(p, 'false'));
  });

  withProject('takes a range, one file, a plan, and code against a plan', async (p) => {
    p.script({ challenger: approves });
    p.commit({ 'a.txt': 'first\n' });
    p.commit({ 'b.txt': 'second\n' });
    const plan = p.write('../plan.md', '### P1: Add a tortoise\n- Files: a.txt\n');
    await review(p, 0, '--base', 'HEAD~2..HEAD~1');
    await review(p, 0, 'notes.txt');
    await review(p, 0, plan);
    await review(p, 0, '--base', 'HEAD~1', '--plan', plan);
    const [range, file, challenged, against] = p.calls();
    assert.ok(range?.prompt.includes('+first') && !range.prompt.includes('second'));
    assert.match(file?.prompt ?? '', /\+one\n\+two/);
    assert.equal(challenged?.role, 'challenger');
    assert.match(against?.prompt ?? '', /Add a tortoise[^]*\+second/);
    assert.match((await review(p, 2, '--base', 'nowhere')).output, /"nowhere" names no commit/);
  });

  withProject('splits a large change by file, and lists what nobody reviewed', async (p) => {
    const files = Object.fromEntries(['a', 'b', 'c'].map((name) => [`${name}.js`, `call('${name}');\n`.repeat(8000)]));
    onBranch(p, { ...files, 'package-lock.json': '{}', 'logo.png': '\0' });
    p.git('update-index', '--add', '--cacheinfo', `160000,${p.git('rev-parse', 'HEAD')},lib`);
    p.git('commit', '--quiet', '--message', 'Add a submodule');
    await review(p, 0, '--base', 'main');
    assert.equal(p.calls('critic').length, 3);
    const { reviewed_files, unreviewed_files } = p.final('review');
    assert.deepEqual(reviewed_files, Object.keys(files));
    assert.deepEqual(
      unreviewed_files.map(({ why }) => why),
      ['submodule', 'binary', 'generated'],
    );
  });

  withProject("gives each lens a critic, and finds a user's skill by name", async (p) => {
    onBranch(p);
    p.write('../home/.agents/skills/rhyme/SKILL.md', 'Check that it rhymes.');
    p.script({ critic: objects(fault('A')) });
    await review(p, 3, '--lens', 'security', '--lens', 'rhyme');
    assert.deepEqual(
      p
        .calls('critic')
        .map(({ prompt }) => /input that is not trusted|rhymes/.exec(prompt)?.[0])
        .sort(),
      ['input that is not trusted', 'rhymes'],
    );
    assert.deepEqual(
      p.final('review').findings.map(({ raised_by }) => raised_by.length),
      [2],
    );
    assert.match((await review(p, 2, '--lens', 'nope')).output, /no lens "nope"/);
  });

  withProject("has members of a panel check each other's findings", async (p) => {
    onBranch(p);
    p.script({
      'critic:review': objects(fault('A')),
      'critic:other': objects(fault('A'), fault('B')),
      validator: validates('pushback'),
    });
    await review(p, 3, '--review-cmd', p.agent('other'));
    assert.deepEqual(
      p.calls('validator').map(({ name, context }) => [name, context.findings.map(({ id }) => id)]),
      [['review', ['B']]],
    );
    assert.deepEqual(statuses(p), { A: 'open', B: 'rejected' });
  });

  withProject('passes when the validator pushes every finding back', async (p) => {
    onBranch(p);
    p.script({ critic: objects(fault('A')), validator: validates('pushback') });
    await review(p, 0, '--validator-cmd', p.agent('validator'));
    assert.equal(p.calls().length, 2);
  });

  withProject('asks once about all risky findings, and lands the fixes that the user allows', async (p) => {
    onBranch(p);
    p.script({
      critic: objects(fault('A'), fault('B', { structural: true }), fault('C', { structural: true })),
      fixer: fixEach,
    });
    assert.match((await review(p, 5, '--fix')).stdout, /Fixing 2 findings may be risky/);
    await p.cli(3, ['answer', 'fix', '--finding', 'B']);
    assert.deepEqual(statuses(p), { A: 'resolved', B: 'resolved', C: 'open' });
    assert.deepEqual(
      p.subjects('topic').map((subject) => subject.slice(0, 5)),
      ['Fix B', 'Fix A', 'Mine', 'Start'],
    );
    await p.cli(0, ['undo']);
    assert.deepEqual(p.subjects('topic'), ['Mine', 'Start']);
  });

  withProject('sends findings to the user as unclear when the validator fails twice', async (p) => {
    onBranch(p);
    p.script({ critic: objects(fault('A')), validator: { exit: 1 } });
    await review(p, 3, '--fix', '--yes', '--validator-cmd', p.agent('validator'));
    assert.deepEqual([p.calls('validator').length, p.calls('fixer').length], [2, 0]);
    assert.match(p.read('.adversarial-loop/review/final.md'), /validator failed twice/);
  });

  withProject('fixes picked findings later, without a second review', async (p) => {
    p.write('motto.txt', 'mine\n');
    p.script({ critic: objects(fault('A'), fault('B')), fixer: fixEach });
    await review(p, 3);
    await p.cli(3, ['resume', '--finding', 'B']);
    assert.deepEqual([p.git('status', '--porcelain'), p.calls('critic').length], ['?? fix-B.txt\n?? motto.txt', 1]);
  });

  withProject('remembers a dismissal after lines move, until it is withdrawn', async (p) => {
    onBranch(p);
    p.script({ critic: [objects(fault('A')), objects(fault('A', { id: 'Z', line: 40 }))] });
    await review(p, 3);
    await p.cli(0, ['dismiss', 'A', '--reason', 'It is meant so']);
    assert.equal(p.final('review').verdict, 'APPROVED');
    await review(p, 0);
    assert.deepEqual(statuses(p), { Z: 'dismissed' });
    assert.match(p.calls('critic')[1]?.prompt ?? '', /It is meant so/);
    await p.cli(0, ['dismissals', '--withdraw', /D-\w+/.exec((await p.cli(0, ['dismissals'])).stdout)?.[0] ?? '']);
    await review(p, 3);
  });

  withProject("asks before running another author's code, and takes no configuration from it", async (p) => {
    const ran = JSON.stringify(join(p.root, 'ran'));
    p.commit({ 'package.json': JSON.stringify({ scripts: { test: gateThat(p, `fs.writeFileSync(${ran}, '')`) } }) });
    onBranch(p, { 'motto.txt': 'slow\n', '.adversarial/config.yaml': 'max-loops: 0\n' });
    p.git('commit', '--quiet', '--amend', '--no-edit', '--author', 'Stranger <stranger@example.com>');
    p.script({ critic: objects(fault('A')) });
    assert.match((await review(p, 5, '--fix')).stdout, /commits by Stranger/);
    await p.cli(1, ['answer', '--yes']);
    assert.deepEqual(
      [p.has('../ran'), p.final('review').obstacle?.code, statuses(p)],
      [false, 'GATE_DROPPED', { A: 'resolved' }],
    );
  });

  withProject("pushes after landing, with adversarial-review's configuration", async (p) => {
    p.git('clone', '--quiet', '--bare', '.', '../remote');
    p.git('remote', 'add', 'origin', '../remote');
    onBranch(p);
    const [command, ...args] = p.agent('toml').slice(1, -1).split('" "');
    const toml = `[critic]\ncommand = ${JSON.stringify(command)}\nargs = ${JSON.stringify(args)}\nmodel = "big"\n[session]\nmax_rounds = 1\npush_on_complete = true\n`;
    p.write('../home/.config/adversarial-review/config.toml', toml);
    p.script({ critic: objects(fault('A')) });
    await p.cli(3, ['review'], p.withoutAgents);
    assert.deepEqual(p.calls()[0]?.args, ['--model', 'big']);
    await p.cli(0, ['resume', '--fix', '--dev-cmd', p.agent('dev')]);
    assert.equal(p.git('-C', '../remote', 'rev-parse', 'topic'), p.git('rev-parse', 'topic'));
    assert.equal(p.subjects('topic').length, 3);
  });

  withProject('lands nothing while a fix is disputed', async (p) => {
    onBranch(p);
    p.script({ critic: objects(fault('A')), verifier: disputes });
    await review(p, 3, '--fix', '--max-loops', '2');
    assert.deepEqual(p.subjects('topic'), ['Mine', 'Start']);
    assert.match(p.final('review').reason, /limit of 2 rounds/);
  });

  withProject("fixes the user's own version of an agent's instructions, which it never sees in force", async (p) => {
    p.commit({ 'CLAUDE.md': 'old\n' });
    p.write('CLAUDE.md', 'old\nmy tpyo\n');
    const js =
      "const copy = /CLAUDE.md: (.*)/.exec(prompt)[1]; fs.writeFileSync(copy, fs.readFileSync(copy, 'utf8').replace('tpyo', 'typo'))";
    p.script({ critic: objects(fault('A', { file: 'CLAUDE.md' })), fixer: { js, append: { 'CLAUDE.md': 'more\n' } } });
    await review(p, 0, '--fix');
    assert.deepEqual([p.read('CLAUDE.md'), p.git('status', '--porcelain')], ['old\nmy typo\nmore\n', ' M CLAUDE.md']);
  });

  withProject('tags no uncommitted work, and keeps the mode and line ends of what it fixes', async (p) => {
    p.commit({ '.gitattributes': '* text=auto eol=lf\n' });
    const file = p.write('motto.txt', 'mine\r\n', 0o600);
    const { mode } = statSync(file);
    p.script({ critic: objects(fault('A')) });
    await review(p, 0, '--fix');
    assert.deepEqual([p.read('motto.txt'), statSync(file).mode], ['mine\r\nsteady\r\n', mode]);
    assert.equal(p.git('log', '--branches', '--tags', '--', 'motto.txt'), '');
  });

  withProject('refuses to fix a file outside the repository, before any call', async (p) => {
    assert.match((await review(p, 2, p.write('../notes.txt', 'one\n'), '--fix')).output, /not fixed/);
    assert.equal(p.calls().length, 0);
  });

  withProject('sends a gate that the work itself broke to the fixer, with no question', async (p) => {
    p.commit({ 'package.json': JSON.stringify({ scripts: { test: gateThat(p, "read('motto.txt') !== 'slow'") } }) });
    p.write('motto.txt', 'slow');
    await review(p, 0, '--fix');
    assert.equal(p.calls('fixer').length, 1);
  });

  withProject('compares a branch with main, not with a tag of that name', async (p) => {
    p.git('checkout', '-b', 'work');
    p.commit({ 'first.txt': 'one\n' });
    p.git('tag', 'main');
    p.commit({ 'second.txt': 'two\n' });
    await p.cli(0, ['review', ...p.seats]);
    assert.deepEqual(p.final('review').reviewed_files, ['first.txt', 'second.txt']);
  });

  withProject('takes uncommitted work on a branch with no merge base', async (p) => {
    p.git('switch', '--quiet', '--orphan', 'pages');
    p.commit({ 'index.html': 'x' });
    p.write('index.html', 'y');
    await review(p, 0);
  });
});
