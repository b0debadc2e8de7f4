import type { FileChange } from '../../../src/model/change.js';
import { eventSchema, JOURNAL_VERSION, type NewEvent } from '../../../src/model/events.js';
import type { RaisedFinding } from '../../../src/model/finding.js';
import { outcome } from '../../../src/model/outcome.js';
import { reduce } from '../../../src/model/reducer.js';
import { settingsSchema } from '../../../src/model/settings.js';
import { MAIN, type RunState } from '../../../src/model/state.js';

const base = { commit: 'a'.repeat(40), tree: 'b'.repeat(40) };
const head = { commit: 'c'.repeat(40), tree: 'd'.repeat(40) };

/** A rejected run with these findings, and `text` wherever else an agent or a repository has a say. */
export function sampleRun(given: Partial<RaisedFinding>[], text = 'The last item is skipped.'): RunState {
  const findings = given.map((more, index): RaisedFinding => ({
    id: `A${index + 1}`,
    severity: 'major',
    file: 'src/sum.ts',
    line: 2,
    summary: text,
    origin: 'reviewer',
    raisedBy: ['codex'],
    status: 'open',
    commit: head.commit,
    ...more,
  }));
  const numbers = { maxLoops: 0, timeout: 1, retries: 0, concurrency: 1 };
  const settings = settingsSchema.parse({
    feature: 'sum',
    out: 'out',
    ...numbers,
    gates: [],
    registry: {},
    lenses: [],
    repositoryCommands: [],
  });
  const origin = { checkout: '/repo', workdir: '/repo', base, target: 'branch' as const };
  const criteria = [{ id: 'AC1', status: 'unmet' as const, evidence: text }];
  const events: NewEvent[] = [
    {
      type: 'created',
      version: JOURNAL_VERSION,
      frontEnd: {},
      id: 'sum/1',
      origin,
      flags: {},
      settings,
      job: { workflow: 'loop', spec: text },
    },
    { type: 'noticed', text },
    {
      type: 'opened',
      opening: { id: MAIN, title: text, kind: 'code', task: text, base, branch: 'loop/sum/1', builtOn: [] },
    },
    {
      type: 'revised',
      track: MAIN,
      revision: { ...head, kind: 'build', round: 0, summary: text, leftOut: [] },
      findings: [],
      remarks: [],
    },
    {
      type: 'gate-started',
      gate: { ...head, id: 0, track: MAIN, name: 'test', kind: 'test', command: 'npm test', purpose: 'change' },
    },
    { type: 'gate-ended', id: 0, passed: false, output: text },
    {
      type: 'reviewed',
      track: MAIN,
      findings,
      review: { ...head, role: 'critic', by: ['codex'], approved: false, summary: text, criteria },
      remarks: findings.map(({ id }) => ({ finding: id, by: 'validator', action: 'confirm', text })),
    },
    { type: 'ended', outcome: outcome('REJECT', 'FINDINGS_OPEN', text) },
  ];
  let state: RunState | undefined;
  for (const event of events) state = reduce(state, eventSchema.parse({ ...event, at: 0 }));
  if (!state) throw new Error('No event was read.');
  return state;
}

export const sampleChange = (path: string, added: string): FileChange => ({
  path,
  status: 'modified',
  kind: 'text',
  patch: `diff --git a/f b/f\n--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n let sum = 0;\n-for (const item of items) sum += item;\n+${added}\n`,
});
