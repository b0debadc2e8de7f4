// A queue in which much goes wrong. QUEUE_TASKS sets its length.
import assert from 'node:assert/strict';
import fc from 'fast-check';
import * as z from 'zod';
import { fault, until, withProject, type Turn } from '../support/project.js';
import { killAll, notifyCommand, told } from '../support/queue.js';

const ENDINGS = {
  smooth: 'landed',
  rejected: 'rejected',
  asking: 'paused',
  limited: 'landed',
  killed: 'landed',
  restarted: 'landed',
} as const;
type Fate = keyof typeof ENDINGS;

const FATES = Object.keys(ENDINGS) as Fate[];
const more = Math.max(0, Number(process.env.QUEUE_TASKS ?? 0) - FATES.length);
const fates = [...FATES, ...fc.sample(fc.constantFrom(...FATES), { seed: 1, numRuns: more })];
const tasks = fates.map((fate, index) => ({ fate, name: `${fate}-${index}` }));

const NAME = "const name = /Add (\\w+-\\d+)/.exec(prompt)[1], once = path.join(folder, name + '.once');";
const builder: Turn = {
  js: `${NAME}
    fs.writeFileSync(name + '.txt', name);
    if (fs.existsSync(once)) return;
    fs.writeFileSync(once, '');
    if (name.startsWith('limited')) { console.error('Usage limit reached. Try again in 1s.'); process.exit(1); }
    if (/^(killed|restarted)/.test(name)) await new Promise((resolve) => setTimeout(resolve, 120000));`,
};
const objection = JSON.stringify({ verdict: 'REQUEST_CHANGES', findings: [fault('A')] });
const critic: Turn = {
  js: `${NAME} if (/^(rejected|asking)/.test(name)) { console.log(${JSON.stringify(objection)}); process.exit(); }`,
  say: { verdict: 'APPROVE', findings: [] },
};

describe('a night with rejections, questions, limits and kills', () => {
  withProject(`ends with each of ${tasks.length} tasks landed or explained`, async (p) => {
    p.script({ builder, critic, validator: { say: {}, each: { verdict: 'unclear' } } });
    for (const { fate, name } of tasks) {
      const flags = fate === 'asking' ? ['--validator-cmd', p.agent('validator')] : ['--max-loops', '0'];
      const task = ['run', `Add ${name}`, '--feature', name, '--queue', '--notify-cmd', notifyCommand(p)];
      await p.cli(0, [...task, ...p.seats, ...flags]);
    }
    const waiting = p.start(['wait', '--json']).done;
    for (const { fate, name } of tasks.filter((it) => it.fate === 'killed' || it.fate === 'restarted')) {
      await until(() => p.has(`../${name}.once`), `${name} is being built`, 300);
      await killAll(p, fate === 'killed' ? [`${name}/1`] : ['queue', `${name}/1`], 'SIGKILL');
    }

    const { code, stdout } = await waiting;
    const rowSchema = z.object({ status: z.string(), why: z.string().min(10), recommended: z.string().optional() });
    const rows = z.array(rowSchema).parse(JSON.parse(stdout));
    const endings = fates.map((fate) => ENDINGS[fate]);
    assert.deepEqual([code, rows.map(({ status }) => status)], [3, endings]);
    assert.ok(rows.every(({ status, recommended }) => status === 'landed' || recommended));
    const landed = tasks.filter(({ fate }) => ENDINGS[fate] === 'landed').map(({ name }) => `${name}.txt`);
    assert.deepEqual(p.files(), [...landed, 'notes.txt'].sort());
    assert.deepEqual([p.subjects().length, told(p).length], [landed.length + 1, tasks.length]);
  }).timeout(tasks.length * 30_000);
});
