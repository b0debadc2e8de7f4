// What a call does when none of its providers can work: sleep until one may, or end the run with the reason.
import { setTimeout as sleep } from 'node:timers/promises';
import { Halt } from '../../model/outcome.js';
import { describeQuota } from '../../model/quota.js';
import type { Role } from '../../model/roles.js';
import type { Run } from '../run.js';
import type { Candidate } from './choose-agent.js';

const FIRST_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 30 * 60_000;

/** `waits` counts how often this call has waited already. */
export async function waitForQuota(run: Run, role: Role, spent: readonly Candidate[], waits: number): Promise<void> {
  if (!run.state.settings.wait || !spent.some(({ state }) => state === 'RATE-LIMITED'))
    throw new Halt('ERROR', 'NO_PROVIDER', whyNobodyCan(role, spent));

  const now = Date.now();
  const resets = spent.flatMap(({ snapshot: { resets_at = 0 } }) => (resets_at > now ? resets_at : []));
  const pause = Math.min(FIRST_PAUSE_MS * 2 ** waits, LONGEST_PAUSE_MS);
  await sleepUntil(run, resets.length > 0 ? Math.min(...resets) : now + pause);

  const { quota } = run.shared;
  quota.notBefore = Date.now() - 1;
  for (const { provider, snapshot } of spent) {
    if (snapshot.status === 'RATE-LIMITED' && snapshot.resets_at === undefined) quota.refusals.delete(provider.cmd);
  }
}

async function sleepUntil(run: Run, until: number): Promise<void> {
  const { wakeUps } = run.shared.quota;
  const recordEarliest = () => run.record({ type: 'waiting', until: wakeUps.toSorted((a, b) => a - b)[0] });
  wakeUps.push(until);
  recordEarliest();
  // By the clock, since on Linux a timer stands still while the machine sleeps.
  while (Date.now() <= until)
    await sleep(Math.min(until - Date.now() + 1, FIRST_PAUSE_MS), undefined, { signal: run.signal });
  wakeUps.splice(wakeUps.indexOf(until), 1);
  recordEarliest();
}

function whyNobodyCan(role: Role, spent: readonly Candidate[]): string {
  const [only] = spent;
  if (only && spent.length === 1) {
    const advice = only.state === 'KEY_INVALID' ? 'Sign in, then resume.' : 'Resume later, or choose another agent.';
    return `The ${role} ${lackOf(only)}. ${advice} (The ${role} is ${only.provider.alias}.)`;
  }
  const each = spent.map((candidate) => `${candidate.provider.alias} ${lackOf(candidate)}`).join('; ');
  return `No agent is left for the ${role}: ${each}. Resume when one can work, or choose another agent.`;
}

function lackOf({ state, snapshot }: Candidate): string {
  if (state === 'KEY_INVALID') return 'is not signed in';
  const details = describeQuota(snapshot);
  return `has no quota left${details && ` (${details})`}`;
}
