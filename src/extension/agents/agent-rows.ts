// The rows of the Agents view.
import { homedir } from 'node:os';
import { join } from 'node:path';
import type * as vscode from 'vscode';
import { VENDORS } from '../../agents/checkers/vendors.js';
import { splitCommand } from '../../agents/command.js';
import { providersIn, quotaCacheFile } from '../../agents/quota.js';
import { agentsInUse, type AgentInSeat } from '../../client/agents-in-use.js';
import { whyNotReady } from '../../client/prepare/readiness.js';
import { providerTable, vendorTable, type ProviderRow } from '../../client/providers.js';
import { readSetUp } from '../../client/set-up.js';
import type { QuotaState } from '../../model/providers.js';
import { describeQuota } from '../../model/quota.js';
import { configFolder } from '../../store/paths.js';
import { iconOf, timeOf, type Look } from '../appearance.js';
import { editorOptions } from '../flags.js';
import type { Services } from '../services.js';
import { likelyProject, projectsOf } from '../start/where.js';
import { row } from '../tree/node.js';
import { writtenAt, type AgentRows } from './agents-view.js';
import { byName, jobsOf } from './jobs.js';

const QUOTA_STATES: Record<QuotaState, [Look, string]> = {
  OK: ['done', ''],
  UNKNOWN: ['done', ''],
  DRAINING: ['done', ''],
  'RATE-LIMITED': ['waiting', 'out of quota'],
  KEY_INVALID: ['rejected', 'not signed in'],
};

export async function agentRows(services: Services): Promise<AgentRows> {
  const configuration = ['config.yaml', 'providers.yaml'].map((name) => join(configFolder(), name));
  const files = new Map(configuration.map((file) => [file, writtenAt(file)]));
  const projects = projectsOf(services);
  const workdir = likelyProject(projects) ?? projects[0] ?? homedir();
  const { settings } = await readSetUp(workdir, 'loop', editorOptions(services, workdir));
  const agents = agentsInUse(settings);
  const providers = providersIn(settings.registry).length > 0 ? await providerTable(settings) : [];
  const vendors = await vendorTable(VENDORS.filter((vendor) => agents.some((it) => !it.alias && it.name === vendor)));

  const inUse = byName(agents).map((seats) => {
    const [{ name, alias }] = seats;
    const quota = (alias ? providers : vendors).find((it) => it.alias === name);
    return rowInUse(seats, quota, workdir);
  });
  const others = providers.filter(({ alias }) => !agents.some((agent) => agent.alias === alias)).map(otherRow);
  files.set(quotaCacheFile(), writtenAt(quotaCacheFile()));
  return { rows: [...(await Promise.all(inUse)), ...others], files };
}

async function rowInUse(
  seats: [AgentInSeat, ...AgentInSeat[]],
  quota: ProviderRow | undefined,
  workdir: string,
): Promise<vscode.TreeItem> {
  const [{ name, command, role }] = seats;
  const obstacle = await whyNotReady(splitCommand(command), role, workdir);
  const facts = [jobsOf(seats), ...(obstacle ? ['cannot start'] : quotaFacts(quota))];
  const look = obstacle ? 'rejected' : QUOTA_STATES[quota?.state ?? 'UNKNOWN'][0];
  const tooltip = [facts.join(', '), obstacle, command].filter(Boolean).join('\n');
  return row({ id: `used ${name}`, label: name, description: facts.join(' · '), tooltip, icon: iconOf(look) });
}

/** A provider that serves only a special role, such as the verifier, or none at all. */
function otherRow(provider: ProviderRow): vscode.TreeItem {
  const { alias, seats } = provider;
  const isUnused = seats.length === 0;
  return row({
    id: `other ${alias}`,
    label: alias,
    description: (isUnused ? ['not used'] : ['has a special role', ...quotaFacts(provider)]).join(' · '),
    tooltip: isUnused ? 'Its job has an agent that you chose by name, so the list of providers is skipped.' : undefined,
    icon: iconOf(isUnused ? 'declined' : QUOTA_STATES[provider.state][0]),
  });
}

function quotaFacts(quota: ProviderRow | undefined): string[] {
  if (!quota) return [];
  const { resets_at, ...use } = quota.snapshot;
  const reset = resets_at ? `resets ${timeOf(resets_at)}` : '';
  return [QUOTA_STATES[quota.state][1], describeQuota(use), reset].filter(Boolean);
}
