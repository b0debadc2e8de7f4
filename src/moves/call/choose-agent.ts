// Which agent takes a call: the seat's command, or the first of its providers that has quota.
import { basename } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { adapterFor } from '../../agents/adapter-for.js';
import type { Adapter } from '../../agents/adapter.js';
import { splitCommand } from '../../agents/command.js';
import { isRunnable } from '../../agents/installed.js';
import { lookUpQuota } from '../../agents/quota.js';
import { Halt } from '../../model/outcome.js';
import type { ProviderChoice, Provider, QuotaSnapshot } from '../../model/providers.js';
import { describeQuota, isUsable, stateOf } from '../../model/quota.js';
import { ROLES } from '../../model/roles.js';
import { commandsOf, providersOf } from '../../model/seating.js';
import { PHASES } from '../../model/summary.js';
import type { Run } from '../run.js';
import { isScript } from './anchor.js';
import type { CallSpec } from './spec.js';

export interface Seated {
  command: string;
  words: string[];
  adapter: Adapter;
  name: string;
  providerChoice?: ProviderChoice;
}

const FIRST_PAUSE_MS = 30_000;
const LONGEST_PAUSE_MS = 30 * 60_000;

export function markRefused(run: Run, { command }: Seated, kind: 'limit' | 'key', quota?: QuotaSnapshot): void {
  run.shared.quota.refusals.set(command, refusalOf(kind, quota));
}

export function refusalOf(kind: 'limit' | 'key', quota?: QuotaSnapshot): QuotaSnapshot {
  const resets_at = quota?.resets_at && quota.resets_at > Date.now() ? quota.resets_at : undefined;
  return { ...quota, resets_at, status: kind === 'key' ? 'KEY_INVALID' : 'RATE-LIMITED' };
}

export async function seatCommand(command: string, providerChoice?: ProviderChoice): Promise<Seated> {
  const words = splitCommand(command);
  const adapter = await adapterFor(words);
  const script = words.find(isScript);
  const name = providerChoice?.alias ?? (adapter.name === 'plain' ? basename(script ?? words[0] ?? '') : adapter.name);
  return { command, words, adapter, name, providerChoice };
}

export async function chooseAgent(run: Run, spec: CallSpec): Promise<Seated> {
  const { settings } = run.state;
  const { seat, list } = ROLES[spec.role];
  const command = spec.command ?? commandsOf(settings, seat)[0];
  const listed = command === undefined ? providersOf(settings, spec.role) : [];
  const runnable = await Promise.all(listed.map(({ cmd }) => isRunnable(splitCommand(cmd), run.state.origin.workdir)));
  const forced = settings.forceProvider?.flatMap((it) => {
    const [where, alias] = it.split(/:(.*)/s);
    return where === list || where === seat ? listed.filter((provider) => provider.alias === alias) : [];
  })[0];
  const providers: Provider[] =
    command === undefined
      ? forced
        ? [forced]
        : listed.filter((_it, index) => runnable[index])
      : [{ alias: (await seatCommand(command)).name, cmd: command }];
  if (providers.length === 0)
    throw new Halt('ERROR', 'NO_AGENT', `No agent sits in the ${seat} seat. Resume with --${seat}-cmd.`);
  const unchecked = command !== undefined || forced !== undefined || settings.force;

  for (;;) {
    const quota = unchecked ? undefined : await lookUpQuota(settings.registry, run.shared.quota.notBefore, run.signal);
    if (quota?.fault) run.notice(`Quota is unknown: the checker ${quota.fault}`);
    const known = providers.map((provider) => {
      const refusal = run.shared.quota.refusals.get(provider.cmd);
      const snapshot =
        refusal && (refusal.resets_at ?? Infinity) > Date.now() ? refusal : (quota?.snapshotOf(provider) ?? {});
      const state = stateOf(snapshot, provider.stop_threshold);
      return {
        provider,
        snapshot,
        state,
        text: `${provider.alias}: ${[state, describeQuota(snapshot)].filter(Boolean).join(', ')}`,
      };
    });
    const index = known.findIndex(({ state }) => isUsable(state));
    const chosen = known[index];
    if (chosen) {
      const { provider, snapshot, state } = chosen;
      const skipped = known.slice(0, index).map(({ text }) => text);
      const reason = skipped.length > 0 ? `skipped ${skipped.join('; ')}` : unchecked ? 'forced' : 'first in the list';
      const providerChoice = {
        phase: PHASES[spec.role],
        alias: provider.alias,
        quota_state: state,
        fallback: provider !== listed[0],
        reason,
        snapshot,
      };
      return seatCommand(provider.cmd, command === undefined ? providerChoice : undefined);
    }

    // A user who resumes has probably mended something, so they get a fresh look.
    if (run.state.starts > 1 && run.shared.quota.notBefore === 0) run.shared.quota.notBefore = run.state.startedAt;
    else if (settings.wait && known.some(({ state }) => state === 'RATE-LIMITED')) await waitForQuota(run, known);
    else
      throw new Halt(
        'ERROR',
        'NO_PROVIDER',
        `No provider is left for the ${spec.role}. ${known.map(({ text }) => text).join('; ')}.`,
      );
  }
}

async function waitForQuota(
  run: Run,
  known: readonly { provider: Provider; snapshot: QuotaSnapshot }[],
): Promise<void> {
  const waits = run.shared.quota;
  const resets = known.flatMap(({ snapshot: { resets_at } }) => (resets_at && resets_at > Date.now() ? resets_at : []));
  const until =
    resets.length > 0
      ? Math.min(...resets)
      : Date.now() + Math.min(FIRST_PAUSE_MS * 2 ** waits.pauses++, LONGEST_PAUSE_MS);
  run.record({ type: 'waiting', until });
  // By the clock, since a timer stands still while a laptop sleeps.
  while (Date.now() <= until)
    await sleep(Math.min(until - Date.now() + 1, FIRST_PAUSE_MS), undefined, { signal: run.signal });
  run.record({ type: 'waiting' });
  waits.notBefore = Date.now() - 1;
  for (const { provider, snapshot } of known) {
    if (snapshot.status === 'RATE-LIMITED' && snapshot.resets_at === undefined)
      run.shared.quota.refusals.delete(provider.cmd);
  }
}
