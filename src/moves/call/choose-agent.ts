// Which agent takes a call: the seat's command, or the first of its providers that has quota.
import { basename } from 'node:path';
import { adapterFor } from '../../agents/adapter-for.js';
import type { Adapter } from '../../agents/adapter.js';
import { splitCommand } from '../../agents/command.js';
import { isRunnable } from '../../agents/installed.js';
import { lookUpQuota } from '../../agents/quota.js';
import { Halt } from '../../model/outcome.js';
import type { Provider, ProviderChoice, QuotaSnapshot, QuotaState } from '../../model/providers.js';
import { describeQuota, isUsable, stateOf } from '../../model/quota.js';
import { ROLES, type Role } from '../../model/roles.js';
import { commandsOf, providersOf } from '../../model/seating.js';
import type { Settings } from '../../model/settings.js';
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

/** A provider, with what is known of its quota. */
export interface Candidate {
  provider: Provider;
  snapshot: QuotaSnapshot;
  state: QuotaState;
}

/** What a call that failed on its quota or its sign-in shows of its provider. */
export function refusalOf(kind: 'limit' | 'key', quota?: QuotaSnapshot): QuotaSnapshot {
  const resets_at = quota?.resets_at && quota.resets_at > Date.now() ? quota.resets_at : undefined;
  return { ...quota, resets_at, status: kind === 'key' ? 'KEY_INVALID' : 'RATE-LIMITED' };
}

export function seatCommand(command: string, providerChoice?: ProviderChoice): Seated {
  const words = splitCommand(command);
  const adapter = adapterFor(words);
  const script = words.find(isScript);
  const name = providerChoice?.alias ?? (adapter.name === 'plain' ? basename(script ?? words[0] ?? '') : adapter.name);
  return { command, words, adapter, name, providerChoice };
}

function forcedProvider(settings: Settings, role: Role): Provider | undefined {
  const { seat, list } = ROLES[role];
  const isForced = ({ alias }: Provider) =>
    [seat, list].some((where) => settings.forceProvider?.includes(`${where}:${alias}`));
  return providersOf(settings, role).find(isForced);
}

const explicitCommand = ({ state }: Run, { command, role }: CallSpec): string | undefined =>
  command ?? commandsOf(state.settings, ROLES[role].seat)[0];

/** All that may take the call, best first. */
export function providersFor(run: Run, spec: CallSpec): Provider[] {
  const { settings, origin } = run.state;
  const command = explicitCommand(run, spec);
  if (command !== undefined) return [{ alias: seatCommand(command).name, cmd: command }];
  const forced = forcedProvider(settings, spec.role);
  if (forced) return [forced];
  return providersOf(settings, spec.role).filter(({ cmd }) => isRunnable(splitCommand(cmd), origin.workdir));
}

/** `passedOver` holds the commands that have failed this call for another reason than their quota. */
export async function chooseAgent(
  run: Run,
  spec: CallSpec,
  passedOver: ReadonlySet<string>,
): Promise<Seated | { spent: Candidate[] }> {
  const { settings, starts, startedAt } = run.state;
  const providers = providersFor(run, spec).filter(({ cmd }) => !passedOver.has(cmd));
  if (providers.length === 0)
    throw new Halt('ERROR', 'NO_AGENT', `No agent sits in the ${ROLES[spec.role].seat} seat. Choose one, then resume.`);
  const isExplicit = explicitCommand(run, spec) !== undefined;
  const checked = !isExplicit && !settings.force && !forcedProvider(settings, spec.role);

  let candidates = await withQuota(run, providers, checked);
  // A user who resumes has probably mended something, so they get a fresh look.
  if (!candidates.some(({ state }) => isUsable(state)) && starts > 1 && run.shared.quota.notBefore === 0) {
    run.shared.quota.notBefore = startedAt;
    candidates = await withQuota(run, providers, checked);
  }
  const chosen = candidates.find(({ state }) => isUsable(state));
  if (!chosen) return { spent: candidates };
  if (isExplicit) return seatCommand(chosen.provider.cmd);

  const skipped = [
    ...providersFor(run, spec).flatMap(({ alias, cmd }) => (passedOver.has(cmd) ? `${alias}: failed` : [])),
    ...candidates.slice(0, candidates.indexOf(chosen)).map(describeCandidate),
  ];
  return seatCommand(chosen.provider.cmd, {
    phase: PHASES[spec.role],
    alias: chosen.provider.alias,
    quota_state: chosen.state,
    fallback: chosen.provider !== providersOf(settings, spec.role)[0],
    reason: skipped.length > 0 ? `skipped ${skipped.join('; ')}` : checked ? 'first in the list' : 'forced',
    snapshot: chosen.snapshot,
  });
}

const describeCandidate = ({ provider, state, snapshot }: Candidate): string =>
  `${provider.alias}: ${[state, describeQuota(snapshot)].filter(Boolean).join(', ')}`;

/** What this run's own calls have shown counts always, and what the checker says only if `checked`. */
async function withQuota(run: Run, providers: readonly Provider[], checked: boolean): Promise<Candidate[]> {
  const { refusals, notBefore } = run.shared.quota;
  const report = checked ? await lookUpQuota(run.state.settings.registry, notBefore, run.signal) : undefined;
  if (report?.fault) run.notice(`Quota is unknown: the checker ${report.fault}`);
  return providers.map((provider) => {
    const refusal = refusals.get(provider.cmd);
    const stillHolds = refusal && (refusal.resets_at ?? Infinity) > Date.now();
    const snapshot = stillHolds ? refusal : (report?.snapshotOf(provider) ?? {});
    return { provider, snapshot, state: stateOf(snapshot, provider.stop_threshold) };
  });
}
