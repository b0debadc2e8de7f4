import { randomUUID } from 'node:crypto';
import { approves, fault, objects, resolves, SPEC, type Project, type Script } from '../../test/support/project.js';
import { median, type Figure } from './figure.js';
import { FRESH, inProject, planOf, thrice, timed } from './timed.js';

const CALL_SECONDS = 2;
const ONE_FIX = {
  ...FRESH,
  critic: objects(fault('A')),
  fixer: { append: { 'motto.txt': '{pid}\n' } },
  verifier: resolves,
};
const PLAN = planOf(8, (step) => (step > 4 ? step - 4 : undefined));

/** The time to a landed change, against the time of the calls that must follow one another. */
export async function benchLatency(): Promise<Figure[]> {
  const workloads = [
    { name: 'approved at once', chain: 2, turns: FRESH, plan: false, suite: CALL_SECONDS },
    { name: 'one fix round', chain: 4, turns: ONE_FIX, plan: false, suite: CALL_SECONDS },
    { name: 'a plan of eight steps in two waves', chain: 5, turns: FRESH, plan: true, suite: CALL_SECONDS },
    { name: 'one fix round, slow suite', chain: 4, turns: ONE_FIX, plan: false, suite: 5 * CALL_SECONDS },
  ];
  const figures: Figure[] = [];
  for (const { name, chain, turns, plan, suite } of workloads) {
    const gate = process.platform === 'win32' ? `ping -n ${suite + 1} 127.0.0.1` : `sleep ${suite}`;
    // The last call runs beside the suite.
    const limit = (chain - 1) * CALL_SECONDS + suite;
    const { seconds, megabytes } = await thrice(10, (p) => {
      p.script(
        Object.fromEntries(Object.entries(turns).map(([role, turn]) => [role, { ...turn, seconds: CALL_SECONDS }])),
      );
      const input = plan ? ['--plan', p.write('../plan.md', PLAN)] : ['--spec', p.spec];
      return ['run', ...input, ...p.seats, '--test-cmd', gate];
    });
    figures.push(
      { measure: name, value: seconds / limit, unit: 'times the limit' },
      { measure: `${name}, peak memory`, value: megabytes, unit: 'MB' },
    );
  }
  return figures;
}

const DOCUMENTS = {
  'spec-writer': { write: { 'spec.md': `${SPEC}{pid}\n` } },
  'plan-writer': { write: { 'plan.md': `${PLAN}{pid}\n` } },
  challenger: approves,
};
const DELIVERABLES = ['a', 'b', 'c'].map((name) => ({ name, mode: 'build', description: 'It works.' }));

const WORKFLOWS: Record<string, { turns: Script; args: (project: Project) => string[] }> = {
  'run, one fix round': { turns: ONE_FIX, args: (p) => ['run', '--spec', p.spec] },
  review: { turns: FRESH, args: () => ['review', '--base', 'HEAD^'] },
  'review --fix': { turns: ONE_FIX, args: () => ['review', '--base', 'HEAD^', '--fix'] },
  spec: { turns: DOCUMENTS, args: () => ['spec', '--brief', 'A motto'] },
  plan: { turns: DOCUMENTS, args: (p) => ['plan', '--spec', p.spec] },
  'run --plan, eight steps': {
    turns: FRESH,
    // Steps that have landed are not built again, so each run gets its own.
    args: (p) => ['run', '--plan', p.write('../plan.md', PLAN.replaceAll('its file', `its file ${randomUUID()}`))],
  },
  'run --brief, eight steps': { turns: { ...FRESH, ...DOCUMENTS }, args: () => ['run', '--brief', 'A motto', '--yes'] },
  'deliver, three deliverables': {
    turns: {
      ...FRESH,
      planner: { say: { deliverables: DELIVERABLES } },
      evaluator: { say: { passed: true, evidence: 'Ran it.' } },
    },
    args: () => ['deliver', 'A motto', '--yes'],
  },
};

/** With agents that answer at once and no gate, what is left is the engine's own time and the agents' start-up. */
export async function benchWorkflows(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const files of [100, 5000, 50_000]) {
    await inProject(files, async (p) => {
      const peaks = [];
      for (const [name, { turns, args }] of Object.entries(WORKFLOWS)) {
        p.script(turns);
        const times = [];
        for (let repeat = 0; repeat < 4; repeat++) {
          p.write('../calls.jsonl', '');
          const { seconds, megabytes } = await timed(p, [...args(p), ...p.seats]);
          times.push(seconds);
          peaks.push(megabytes);
        }
        const [first = NaN, ...later] = times;
        if (name === Object.keys(WORKFLOWS)[0])
          figures.push({ measure: `${files} files, the very first run`, value: first, unit: 's' });
        figures.push({ measure: `${files} files, ${name}`, value: median(later), unit: 's' });
      }
      figures.push({ measure: `${files} files, peak memory`, value: Math.max(...peaks), unit: 'MB' });
    });
  }
  return figures;
}
