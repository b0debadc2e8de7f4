import assert from 'node:assert/strict';
import { disputes, fault, gateThat, objects, until, withProject, type Project, type Turn } from '../support/project.js';
import { killAll, notifyCommand, told } from '../support/queue.js';
import { streamingAgent } from '../support/streaming-agent.js';

/** Adds a file that is named after its task, and lists the files that it found. */
const addsFruit: Turn = {
  js: "fs.writeFileSync(/Add a (\\w+)/.exec(prompt)[1] + '.txt', fs.readdirSync('.').filter((it) => it.endsWith('.txt')).join(' '))",
};
const add = (p: Project, fruit: string, ...more: string[]) =>
  p.cli(0, ['run', `Add a ${fruit}`, '--feature', fruit, '--queue', ...p.seats, ...more]);

describe('the queue', () => {
  withProject('goes in the order that the user arranged, each task on top of the last', async (p) => {
    p.script({ builder: { ...addsFruit, say: { assumptions: ['It is ripe'] } } });
    await p.cli(0, ['queue', 'pause']);
    for (const fruit of ['quince', 'medlar', 'sloe']) await add(p, fruit);
    await p.cli(0, ['queue', 'remove', 'medlar']);
    assert.match((await p.cli(0, ['queue', 'move', 'sloe', '1'])).stdout, /1 +sloe\/1[^]*2 +quince\/1[^]*paused/);
    await p.cli(0, ['comment', 'Peel it', 'quince']);
    assert.match((await p.cli(5, ['wait'])).stdout, /Waiting in the queue \(2\)/);
    assert.equal(p.calls().length, 0);

    await p.cli(0, ['queue', 'resume']);
    assert.match((await p.cli(0, ['wait'])).stdout, /Landed \(2\)[^]*Assumed: It is ripe/);
    assert.deepEqual([p.read('sloe.txt'), p.read('quince.txt')], ['notes.txt', 'notes.txt sloe.txt']);
    assert.match(p.calls('builder')[1]?.prompt ?? '', /Peel it/);
    assert.match((await p.cli(0, ['wait'])).stdout, /Nothing has run since/);
  });

  withProject('goes past a question and a rejection, tells of each, and resolves the late conflict', async (p) => {
    p.script({
      builder: { write: { 'motto.txt': 'from {pid}\n' } },
      'critic:picky': objects(fault('A')),
      validator: { say: {}, each: { verdict: 'unclear' } },
      fixer: { write: { 'motto.txt': 'all of them\n' } },
      'verifier:harsh': disputes,
      'critic:harsh': objects(fault('B')),
    });
    const queueWith = (feature: string, reviewer: string, ...more: string[]) =>
      p.cli(0, [
        ...['run', `Add ${feature}`, '--feature', feature, '--queue', '--notify-cmd', notifyCommand(p)],
        ...['--dev-cmd', p.agent('dev'), '--review-cmd', p.agent(reviewer), ...more],
      ]);
    await queueWith('asks', 'picky', '--validator-cmd', p.agent('validator'));
    await queueWith('fails', 'harsh', '--max-loops', '0');
    await queueWith('lands', 'review');
    const { stdout } = await p.cli(5, ['wait']);
    assert.match(stdout, /Needs you \(2\)[^]*Next: adversarial answer asks\/1[^]*Not approved[^]*Landed \(1\)/);
    assert.deepEqual(told(p).toSorted(), ['APPROVED', 'PAUSED', 'REJECT']);

    await p.cli(0, ['answer', 'asks/1', 'fix']);
    assert.deepEqual([p.read('motto.txt'), p.subjects().length], ['all of them\n', 3]);
  });

  withProject('runs tasks that wait for Accept side by side, from the same base', async (p) => {
    p.script({ builder: { ...addsFruit, until: 'both work' } });
    for (const fruit of ['quince', 'sloe']) await add(p, fruit, '--no-merge');
    await until(() => p.calls('builder').length === 2, 'both builders work');
    p.release('both work');
    assert.match((await p.cli(0, ['wait'])).stdout, /Ready to accept \(2\)[^]*Next: adversarial accept quince\/1/);
    assert.deepEqual(p.subjects(), ['Start']);
  });

  withProject('gates a task by the configuration that the one before it landed', async (p) => {
    const config = `test-cmd: ${JSON.stringify(gateThat(p, 'false'))}\n`;
    p.script({ builder: [{ write: { '.adversarial/config.yaml': config }, until: 'queued' }, addsFruit] });
    for (const fruit of ['quince', 'sloe']) await add(p, fruit, '--yes', '--max-loops', '0');
    p.release('queued');
    await p.cli(3, ['wait']);
    assert.match(p.final('sloe').reason, /^GATE_FAILED/);
  });

  for (const signal of ['SIGKILL', 'SIGTERM'] as const) {
    withProject(`goes on after its processes were ended by ${signal}, and repeats no finished call`, async (p) => {
      p.script({ builder: addsFruit, critic: { say: { verdict: 'APPROVE', findings: [] }, until: 'restarted' } });
      for (const fruit of ['quince', 'sloe']) await add(p, fruit);
      await until(() => p.calls('critic').length === 1, 'the critic works');
      await killAll(p, ['queue', 'quince/1'], signal);
      p.release('restarted');
      await p.cli(0, ['wait']);
      assert.deepEqual([p.calls('builder').length, p.read('sloe.txt')], [2, 'notes.txt quince.txt']);
    });
  }

  withProject('shares one budget, and goes on when it is raised', async (p) => {
    p.script({ builder: addsFruit });
    const paid = ['--queue', ...streamingAgent(p), '--max-cost', '0.7'];
    await p.cli(0, ['queue', 'pause']);
    for (const fruit of ['quince', 'medlar', 'sloe'])
      await p.cli(0, ['run', `Add a ${fruit}`, '--feature', fruit, ...paid]);
    await p.cli(0, ['queue', 'resume']);
    const { stdout } = await p.cli(5, ['wait']);
    assert.match(stdout, /medlar\/1[^]*The queue has cost \$0\.75[^]*Landed \(1\)[^]*in the queue \(1\)/);

    await p.cli(0, ['queue', 'budget', '10']);
    assert.match((await p.cli(0, ['wait'])).stdout, /Landed \(2\)[^]*spent \$1\.50 of its \$10\.00/);
  });
});

describe('the notify command', () => {
  withProject('changes no verdict by failing, and says so', async (p) => {
    const { output } = await p.run(0, '--notify-cmd', 'git nonsense');
    assert.match(output, /notify command of motto\/1 failed/);
    assert.match(p.read('.adversarial-loop/ISSUES.md'), /nonsense/);
  });

  withProject("of a repository's configuration runs only once it is confirmed", async (p) => {
    p.commit({ '.adversarial/config.yaml': `notify-cmd: ${JSON.stringify(notifyCommand(p))}\n` });
    await p.run(5);
    assert.deepEqual(told(p), []);
    await p.cli(0, ['answer', 'yes']);
    assert.deepEqual(told(p), ['APPROVED']);
  });
});
