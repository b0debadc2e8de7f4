import assert from 'node:assert/strict';
import { failureOf } from '../../../src/forge/failure.js';

function refusal(status: number, message: string, headers: Record<string, string> = {}) {
  const response = new Response(null, { status, headers: { 'content-type': 'application/json', ...headers } });
  return failureOf(response, JSON.stringify({ message }), {
    host: 'git.test',
    token: { value: 'hush', source: 'A_TOKEN' },
  });
}

describe("a forge's refusal", () => {
  it('is a rate limit, with its end, in the way that each forge says so', () => {
    const ofGitHub = refusal(403, 'Slow down', { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '2000000000' });
    const ofGitLab = refusal(429, 'Retry later', { 'ratelimit-reset': '2000000000' });
    for (const { failure, retryAt } of [ofGitHub, ofGitLab])
      assert.deepEqual([failure, retryAt], ['RATE_LIMITED', 2e12]);
    assert.ok(refusal(403, 'You have exceeded a secondary rate limit.').isPassing);
  });

  it('otherwise gives its reason, without the token', () => {
    const { isPassing, message } = refusal(403, 'hush lacks the scope write:issue', { 'x-ratelimit-remaining': '9' });
    assert.equal(isPassing, false);
    assert.match(message, /A_TOKEN is not allowed .* \[masked\] lacks the scope write:issue/);
  });
});
