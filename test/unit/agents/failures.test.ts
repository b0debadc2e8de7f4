import assert from 'node:assert/strict';
import fc from 'fast-check';
import { readFailure } from '../../../src/agents/failures.js';
import { resetTime } from '../../../src/agents/reset-time.js';

const SAID = {
  limit: [
    'Error: 429 Too Many Requests: usage limit reached',
    'You’ve hit your usage limit. Try again at 6:58 AM.',
    "You've hit your limit · resets 3pm (Europe/Berlin)",
    'HTTP/1.1 429',
    '{"error":{"code":429}}',
    '\u001b[31mrate limit exceeded\u001b[0m\r\n',
    'Error: rate limit',
    'You exceeded your current quota, please check your plan',
    'Credit balance is too low',
    'You hit your spend cap set by the owner of your workspace. Ask an owner to increase your spend cap to continue.',
    'HTTP 503, trying again\nquota exhausted',
    'RateLimitError: slow down\n    at call (/app/client.js:10:3)',
  ],
  key: [
    'Error: 401 Unauthorized',
    'Invalid API key · Please run /login',
    'API key not valid.',
    'Not logged in',
    'Your access token could not be refreshed because your refresh token was already used.',
  ],
  throttled: [
    '429 Too Many Requests. Please try again in 20s.',
    'Rate limit reached: 50,000 input tokens per minute',
    'exceeded retry limit, last status: 429 Too Many Requests',
  ],
  declined: [
    'This content was flagged for possible cybersecurity risk. If this seems wrong, try rephrasing your request.',
  ],
  transient: [
    'API Error: 529 Overloaded',
    'read ECONNRESET',
    '[API Error: terminated]',
    '503 Service Unavailable',
    'stream disconnected',
    'API Error: Connection lost mid-response.',
    'Stream idle timeout - partial response received',
  ],
  other: [
    '',
    'SyntaxError at line 429',
    'error: 429.ts does not exist',
    'Processed 429 files, 401 changed, 503 skipped',
    'not ok 3 - answers 429 Too Many Requests when the rate limit is exceeded',
    'AssertionError: expected status 429 to equal 200',
    'FAILED tests/test_api.py::test_rate_limit_exceeded',
    'src/limit.ts:12: throw new Error("rate limit exceeded")',
    'write failed: Disk quota exceeded',
    'I was adding a rate limit to the endpoint and crashed',
    `usage limit reached\n${'working\n'.repeat(30)}Segmentation fault`,
  ],
};

describe('readFailure', () => {
  for (const [kind, texts] of Object.entries(SAID)) {
    it(`tells a failure of the kind "${kind}"`, () => {
      for (const text of texts) assert.equal(readFailure('failed', text).failure.kind, kind, text);
    });
  }

  it('quotes the output that names the cause, and marks the provider', () => {
    assert.deepEqual(readFailure('exited with code 1', 'a warning', 'usage limit reached|4000000000'), {
      failure: { kind: 'limit', message: 'exited with code 1: usage limit reached|4000000000' },
      quota: { status: 'RATE-LIMITED', resets_at: 4_000_000_000_000 },
    });
  });
});

describe('resetTime', () => {
  const now = Date.parse('2026-12-30T12:00:00Z');
  const CASES: [string, number | undefined][] = [
    ['Try again in 2 days, 3 hours and 5 minutes.', now + ((48 + 3) * 60 + 5) * 60_000],
    ['Your quota will reset after 1h2m3.5s.', now + 3_723_500],
    ['Please try again in 250ms', now + 250],
    ['Retry-After: 30', now + 30_000],
    ['limit will reset at 2026-12-31T01:00:00+01:00.', Date.parse('2026-12-31T00:00:00Z')],
    ['resets 3pm (Europe/Berlin)', Date.parse('2026-12-30T14:00:59Z')],
    ['resets 12am (America/New_York)', Date.parse('2026-12-31T05:00:59Z')],
    ['resets Jan 2 at 9:30am (UTC)', Date.parse('2027-01-02T09:30:59Z')],
    ['Try again at Jan 3rd, 2027 6:58 PM.', new Date(2027, 0, 3, 18, 58, 59).getTime()],
    ['resets Jan 3, 6pm (No/Where)', new Date(2027, 0, 3, 18, 0, 59).getTime()],
    ['Try again later, or retry 3 times', undefined],
  ];
  for (const [text, time] of CASES) it(`reads "${text}"`, () => assert.equal(resetTime(text, now), time));

  it('puts any time of day within the next day', () => {
    const hour = fc.integer({ min: 0, max: 23 });
    const zone = fc.constantFrom('UTC', 'Asia/Kathmandu', 'America/Los_Angeles', 'Pacific/Auckland');
    fc.assert(
      fc.property(hour, zone, (at, where) => {
        const wait = (resetTime(`resets ${at}:15 (${where})`, now) ?? 0) - now;
        return wait > 0 && wait <= 86_400_000;
      }),
      { seed: 1 },
    );
  });
});
