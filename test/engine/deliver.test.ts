import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { withProject, type Project, type Turn } from '../support/project.js';

const LIST = '.adveloop/deliverables.md';
const passes: Turn = { say: { passed: true, evidence: 'It printed the motto.' } };
const fails: Turn = { say: { passed: false, evidence: 'It crashed.', notes: 'Mend the crash' } };
const builder: Turn = { append: { '{step}.txt': 'x' }, say: 'It works now.' };
const deliver = (p: Project, code: number, ...more: string[]) => p.cli(code, ['deliver', ...p.seats, ...more]);

describe('deliver', () => {
  withProject('asks about the old list, an unclear mode and the draft, each across a restart', async (p) => {
    p.write(LIST, '## 1. Old\n\nOld one.\n');
    const deliverables = ['build', 'unclear', 'build'].map((mode, index) => ({
      name: `Part ${index + 1}`,
      mode,
      description: 'Works.',
    }));
    p.script({ planner: { say: { deliverables } }, builder, evaluator: passes });
    await deliver(p, 5, 'A tortoise');
    for (const words of [['rewrite'], ['build'], ['revise', 'Smaller parts'], ['review']])
      await p.cli(5, ['answer', ...words]);
    await p.cli(0, ['answer', 'approve']);
    assert.match(p.calls('planner')[1]?.prompt ?? '', /Smaller parts/);
    assert.equal(p.calls('planner').length, 2);
    assert.deepEqual([p.files(), p.git('status', '--porcelain')], [['1.txt', '3.txt', 'notes.txt'], '']);
    assert.equal(readdirSync(join(p.repo, '.adveloop')).filter((name) => name.startsWith('deliverables')).length, 2);
  });

  withProject('keeps the list for the same brief, drafts one for another, and names only what passed', async (p) => {
    const plans = (...names: string[]): Turn => ({
      say: { deliverables: names.map((name) => ({ name, mode: 'build', description: 'Works.' })) },
    });
    const planner = [plans('Shell', 'Legs', 'Head'), plans('Ears', 'Tail', 'Fur')];
    p.script({ planner, builder, evaluator: passes });
    await deliver(p, 0, 'A tortoise', '--yes', '--no-merge', '--step', '1');
    await deliver(p, 0, 'A tortoise', '--yes', '--no-merge', '--step', '1');
    assert.equal(p.calls('planner').length, 1);

    p.script({ planner, builder, evaluator: passes, 'evaluator:2': fails });
    await deliver(p, 5, 'A hare with a tail', '--max-loops', '1');
    await p.cli(5, ['answer', '--yes']);
    await p.cli(5, ['answer', '--yes']);
    await p.cli(0, ['answer', 'skip']);
    assert.equal(p.subjects()[0], 'Ears, Fur');
  });

  withProject('lands nothing that the evaluator writes, and shows it the claim', async (p) => {
    p.write(LIST, '## 1. Motto\nMode: review\n\nIt prints.\n');
    p.script({ builder, evaluator: [{ ...fails, write: { 'notes.txt': 'scribble', 'tmp.txt': 'x' } }, passes] });
    await deliver(p, 0);
    assert.deepEqual(
      p.calls().map(({ role }) => role),
      ['evaluator', 'builder', 'evaluator'],
    );
    assert.match(p.calls().at(-1)?.prompt ?? '', /It crashed[^]*claims to test[^]*It works now/);
    assert.deepEqual([p.files(), p.read('notes.txt')], [['1.txt', 'notes.txt'], 'one\ntwo\nthree\n']);
    assert.match(p.read('.adversarial-loop/deliverables/steps/1/04_verdict_1.json'), /It printed the motto/);
  });

  withProject('after three failed rounds, takes an edit, then a skip that drops its edits', async (p) => {
    p.write(LIST, '# Mine\n\n## 1. First\n\nOne.\n\n## 2. Second\n\nTwo.\n\n## 3. Third\n\nThree.\n');
    p.script({ builder, evaluator: passes, 'evaluator:2': fails });
    await deliver(p, 5);
    await p.cli(5, ['answer', 'edit', 'Just a half']);
    assert.match(p.read(LIST), /^# Mine[^]*## 2\. Second[^]*Just a half\s+## 3\. Third/);
    assert.match(p.calls('builder').at(-1)?.prompt ?? '', /Just a half/);
    await p.cli(0, ['answer', 'skip']);
    assert.equal(p.calls('builder').length, 8);
    assert.deepEqual(p.files(), ['1.txt', '3.txt', 'notes.txt']);
    assert.deepEqual(
      p.final('deliverables').steps.map(({ verdict }) => verdict),
      ['APPROVED', 'SKIPPED', 'APPROVED'],
    );
  });

  withProject('on Abort, leaves what passed for the user to accept', async (p) => {
    p.write(LIST, '## 1. First\n\nOne.\n\n## 2. Second\n\nTwo.\n');
    p.script({ builder, evaluator: passes, 'evaluator:2': fails });
    await deliver(p, 3, '--yes');
    assert.deepEqual(p.subjects(), ['Start']);
    await p.cli(0, ['accept', '--steps']);
    assert.deepEqual(p.files(), ['1.txt', 'notes.txt']);
  });

  withProject("does not let an evaluator's pass overrule a gate", async (p) => {
    p.write(LIST, '## 1. First\n\nOne.\n');
    p.script({ builder, evaluator: passes });
    await deliver(p, 3, '--yes', '--test-cmd', 'git nonsense');
    assert.deepEqual(p.subjects(), ['Start']);
  });

  withProject('does not count a pass on work that the evaluator has mended itself', async (p) => {
    p.write(LIST, '## 1. First\n\nOne.\n');
    p.script({ builder, evaluator: { ...passes, write: { '1.txt': 'mended' } } });
    await deliver(p, 1);
    assert.deepEqual([p.final('deliverables').verdict, p.subjects()], ['NOT_VERIFIED', ['Start']]);
  });
});
