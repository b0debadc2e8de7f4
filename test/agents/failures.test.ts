// How Codex and Claude Code report what goes wrong at their providers.
import assert from 'node:assert/strict';
import type { AgentFailure } from '../../src/agents/adapter.js';
import { claude, type Cli, codex } from './support/clis.js';
import { CUT_OFF, type Move } from './support/mock-model.js';
import { Workbench } from './support/workbench.js';

const refusal = (status: number, type: string, message: string, headers?: Record<string, string>): Move => ({
  status,
  headers,
  body: { type: 'error', error: { type, code: type, message } },
});
const SPEND_CAP = { 'x-codex-rate-limit-reached-type': 'workspace_member_usage_limit_reached' };

const CASES: [string, Move, AgentFailure['kind'], Cli[]][] = [
  ['an overload', refusal(503, 'overloaded_error', 'Overloaded'), 'transient', [codex, claude]],
  ['a connection that breaks', CUT_OFF, 'transient', [codex, claude]],
  ['a short rate limit', refusal(429, 'rate_limit_error', 'Slow down.'), 'throttled', [codex, claude]],
  ['a spend cap', refusal(429, 'usage_limit_reached', 'No.', SPEND_CAP), 'limit', [codex]],
  ['no credit', refusal(400, 'invalid_request_error', 'Your credit balance is too low.'), 'limit', [claude]],
  ['a sign-in that was taken back', refusal(403, 'permission_error', 'No.'), 'key', [claude]],
  ['a content filter', refusal(400, 'cyber_policy', ''), 'declined', [codex]],
];

describe('a failure at the provider', () => {
  let bench: Workbench;
  before(async () => {
    bench = await new Workbench().open(codex, claude);
    bench.newWorktree();
  });
  after(() => bench.close());

  for (const [what, move, kind, clis] of CASES) {
    for (const { name } of clis) {
      it(`${name} reports ${what} as "${kind}"`, async () => {
        bench.model.script(...new Array<Move>(20).fill(move));
        const { failure } = await bench.call(name, { env: { ...bench.isolated, CLAUDE_CODE_MAX_RETRIES: '0' } });
        assert.equal(failure?.kind, kind, bench.log.slice(-2000));
      });
    }
  }
});
