import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readReply } from '../../../../src/agents/replies/read.js';
import { severityOf } from '../../../../src/agents/replies/severity.js';
import type { Reply, ReplyKind } from '../../../../src/model/replies.js';

const APPROVAL = { verdict: 'APPROVE', findings: [] };
const FAULT = { severity: 'critical', summary: 'It leaks' };

function read<Kind extends ReplyKind>(kind: Kind, said: object | string, contextText?: string): Reply<Kind> {
  const result = readReply(kind, typeof said === 'string' ? said : JSON.stringify(said), { prompt: '', contextText });
  if ('unreadable' in result) throw new Error(result.unreadable);
  return result.reply;
}

describe('a severity', () => {
  const labels = {
    blocker: ['P0', '**Critical**', 'blocking (low effort)'],
    major: ['P1', 'medium-high', 'minor/major', 'not minor', 'odd (low confidence)', 'High: not a nit', ''],
    minor: ['[P2]', 'Minor (not blocking)', '🟡 medium', 'non-blocking', 'minor but worth a look', 'naming (minor)'],
    nit: ['P3', 'suggestion', 'Low - cosmetic', 'nit: would be major in a library', 'very low'],
  };
  for (const [severity, written] of Object.entries(labels)) {
    it(`is read as ${severity}`, () => {
      for (const label of written) assert.equal(severityOf(label), severity, label);
    });
  }
});

describe('an objection beside an approval', () => {
  it('counts under any keys, at any depth', () => {
    const key = fc.stringMatching(/^x[a-z_]{0,12}$/);
    const path = fc.array(fc.tuple(key, fc.boolean()), { minLength: 1, maxLength: 4 });
    const bury = (keys: [string, boolean][], value: object) =>
      keys.reduce((inner, [name, listed]) => ({ [name]: listed ? [inner] : inner }), value);
    fc.assert(
      fc.property(path, fc.constantFrom('critique', 'verification'), (keys, kind) => {
        const { findings } = read(kind, { ...APPROVAL, ...bury(keys, FAULT) });
        assert.deepEqual(findings, [{ severity: 'blocker', summary: 'It leaks' }]);
        const { criteria } = read(kind, { ...APPROVAL, ...bury(keys, { id: 'AC1', status: 'not met' }) });
        assert.deepEqual(criteria, [{ id: 'AC1', status: 'unmet' }]);
      }),
      { seed: 1, numRuns: 100 },
    );
  });

  it('takes its severity from its key', () => {
    const { findings } = read('critique', { ...APPROVAL, blockers: ['It leaks'], must_fix: [{ title: 'It hangs' }] });
    assert.deepEqual(findings, [
      { severity: 'blocker', summary: 'It leaks' },
      { severity: 'major', summary: 'It hangs' },
    ]);
  });

  it('may be a criterion in any usual form', () => {
    for (const more of [
      { unmet_criteria: ['AC1'] },
      { acceptance: { AC1: 'unmet' } },
      { checks: [{ id: 'AC1', met: false }] },
      { acceptance_criteria: [{ id: 'AC1', status: 'failed' }] },
    ])
      assert.deepEqual(read('critique', { ...APPROVAL, ...more }).criteria, [{ id: 'AC1', status: 'unmet' }]);
  });

  it("undoes a judge's approval and an evaluator's pass", () => {
    assert.equal(read('judgement', { verdict: 'APPROVE', remaining: [FAULT] }).verdict, 'REJECT');
    assert.deepEqual(read('evaluation', { passed: true, evidence: 'Ran it', bugs: [FAULT] }), {
      passed: false,
      evidence: 'Ran it',
      notes: 'It leaks',
    });
  });

  it('makes the reply unreadable if it stands outside the verdict', () => {
    for (const kind of ['critique', 'verification', 'judgement'] as const)
      for (const stray of [FAULT, { blocking_issues: ['It leaks'] }])
        assert.throws(() => read(kind, JSON.stringify(APPROVAL) + JSON.stringify(stray)), /objection/);
  });

  it('is not a count, an empty list, a settled finding or the context file', () => {
    const contextText = JSON.stringify({ role: 'verifier', findings: [FAULT] });
    const reply = {
      ...APPROVAL,
      counts: { critical: 0, major: '0', unmet: 0 },
      blockers: ['None'],
      earlier: [{ ...FAULT, status: 'resolved' }],
      results: [{ id: 'A1', status: 'resolved', severity: 'major' }],
    };
    const { findings, criteria } = read('verification', `${contextText}\n${JSON.stringify(reply)}`, contextText);
    assert.deepEqual([findings, criteria], [[], []]);
  });

  it('is not code that follows the verdict', () => {
    for (const code of ['`{ text: "hi " + name }` is fine.', '```js\nsend({ "to": \'a\' + b });\n```'])
      assert.equal(read('critique', `${JSON.stringify(APPROVAL)}\n${code}`).verdict, 'APPROVE');
  });
});

describe("an author's account", () => {
  it('is read amid prose, and leaves the prose as the summary', () => {
    const account = { commit: { subject: 'Add it', body: 'Why' }, assumptions: ['UTC'], behaviour: 'changed' };
    assert.deepEqual(read('edit', `Done.\n${JSON.stringify(account)}`), {
      ...account,
      summary: 'Done.',
      responses: [],
    });
  });

  it('is read in looser forms', () => {
    const { commit, assumptions, behaviour } = read('edit', {
      commit: 'Add it\n\nWhy',
      assumptions: 'None',
      behavior: 'Unchanged',
    });
    assert.deepEqual([commit, assumptions, behaviour], [{ subject: 'Add it', body: 'Why' }, [], 'unchanged']);
  });

  it("is not a log line that names a commit's hash", () => {
    assert.equal(read('edit', '{"commit":"3f2a9c1"}').commit, undefined);
  });
});
