// What kind of failure an agent's last words describe. Only ever applied to a call that has failed.
import { stripVTControlCharacters } from 'node:util';
import type { QuotaSnapshot } from '../model/providers.js';
import type { AgentFailure } from './adapter.js';
import { resetTime } from './reset-time.js';

type Kind = AgentFailure['kind'];

/** A number counts only where it is given as an HTTP status. */
const status = (codes: string) =>
  String.raw`\b(http(/[\d.]+)?|status([ _]?code)?|error([ _]code)?|code(?="))["':= (\[]{1,4}(${codes})(?![\w.:/-]\w)\b|^(${codes})(:| [{s])`;
const anyOf = (...patterns: string[]) => new RegExp(patterns.join('|'), 'i');

const SIGNS: [Kind, RegExp][] = [
  [
    'declined',
    anyOf(
      String.raw`flagged for possible \w+ risk|safeguards flagged|\bcyber_policy\b`,
      'violat(es?|ing) our usage polic|blocked by content filter',
    ),
  ],
  [
    'limit',
    anyOf(
      status('429|402'),
      'too many requests|payment required|resource[_ ]exhausted|(rate|usage)_limit_(error|exceeded|reached)',
      String.raw`\b(rate|usage|spend(ing)?|session|weekly|daily|monthly|hour)[ -]limit (\w+ ){0,2}(reached|exceeded|hit)`,
      String.raw`\b(hit|reached|exceeded|exhausted) (your (\S+ ){0,3}(limit|quota|capacity|spend cap)|(\w+ ){0,2}(rate|usage)[ -]limit)`,
      String.raw`\brate[ -]limited\b|^(\w*error: )?(rate|usage)[ -]limit\W*$|\bRateLimitError\b`,
      String.raw`(?<!disk )\bquota[ _](\w+ ){0,2}(exceeded|exhausted|reached)`,
      'insufficient[_ ](quota|balance|credits?)|credit balance is too low|out of (credits|quota|(extra )?usage)',
    ),
  ],
  [
    'key',
    anyOf(
      status('401'),
      '401 unauthorized|authentication[_ ]?(error|failed|required)|not (logged|signed) in|^(error: )?unauthorized\\W*$',
      '(invalid|incorrect|missing|expired|no)[_ ](x-)?api[_ -]?key|api[_ ]key[_ ](is )?(not valid|invalid|expired)',
      'please (run /login|(log|sign) ?in|set an auth method)|(oauth|access|refresh) token (has |was )?(expired|revoked)',
      '(token|session) could not be refreshed|sign in again|to use codex with your chatgpt plan|IneligibleTierError',
    ),
  ],
  [
    'transient',
    anyOf(
      status('408|50[0234]|529'),
      String.raw`\boverloaded(_error)?\b|service unavailable|bad gateway|gateway time-?out|internal server error`,
      String.raw`\b(ECONNRESET|ECONNREFUSED|ETIMEDOUT|EAI_AGAIN|ENOTFOUND|ENETUNREACH)\b|socket hang up|fetch failed`,
      '(network|connection) (error|failure|failed|reset|refused|timed out)|stream disconnected|error sending request',
      'request timed out|(unable to|cannot) connect to|high demand|at capacity',
      'connection (lost|closed (before|mid))|stream (idle timeout|closed before|ended (before|without))|other side closed|premature close',
      String.raw`socket connection was closed|(^|error: )terminated\W*$`,
    ),
  ],
];

/** Test results, assertions, stack frames and quoted source, which may mention anything. */
const ABOUT_CODE =
  /^(not ok |ok \d|FAIL|PASS|--- FAIL|[✓✔✖✗×●] |\d+\) |at .*:\d+|E {2,}|[+>] |test \S+ \.\.\. |\S+\.\w+:\d+)|[Aa]ssert|\b[Ee]xpect(ed|\()/;

const LINES_READ = 12;

const lastLines = (text: string) =>
  stripVTControlCharacters(text.slice(-4000))
    .split(/[\r\n]+/)
    .map((line) => line.trim())
    .filter(Boolean)
    .slice(-LINES_READ);

/** The last line that names a cause decides, since earlier ones may be about tries that were repeated. */
function kindOf(lines: string[]): Kind | undefined {
  for (const line of lines.toReversed()) {
    const sign = ABOUT_CODE.test(line) ? undefined : SIGNS.find(([, pattern]) => pattern.test(line));
    if (sign) return sign[0];
  }
  return undefined;
}

/** Limits on requests or tokens in a minute. Codex names a spent plan, so its bare 429 is one of these. */
const PASSING_LIMIT = /per[ -]?min(ute)?\b|\b[RT]PM\b|not your usage limit|exceeded retry limit, last status: 429/i;
const LONGEST_PASSING_LIMIT_MS = 120_000;

interface Setback {
  failure: AgentFailure;
  quota?: QuotaSnapshot;
}

/** A failure of a known kind. `resetsAt` is the end of a limit, where the agent gave it apart from its message. */
export function setbackOf(kind: Kind, message: string, resetsAt?: number): Setback {
  if (kind === 'key') return { failure: { kind, message }, quota: { status: 'KEY_INVALID' } };
  if (kind !== 'limit' && kind !== 'throttled') return { failure: { kind, message } };
  const resets_at = resetsAt ?? resetTime(message);
  const passes =
    resets_at === undefined
      ? kind === 'throttled' || PASSING_LIMIT.test(message)
      : resets_at - Date.now() <= LONGEST_PASSING_LIMIT_MS;
  return { failure: { kind: passes ? 'throttled' : 'limit', message }, quota: { status: 'RATE-LIMITED', resets_at } };
}

/** For an agent that gives its failure no type. `outputs` are where the cause may stand, the likeliest first. */
export function readFailure(summary: string, ...outputs: string[]): Setback {
  const ends = outputs.map(lastLines).filter((lines) => lines.length > 0);
  const telling = ends.find(kindOf) ?? ends[0] ?? [];
  const said = telling.join('\n');
  return setbackOf(kindOf(telling) ?? 'other', said ? `${summary}: ${said.slice(-1500)}` : summary);
}
