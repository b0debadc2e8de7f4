// Whether the seated agents can work at all, which is cheaper to learn now than after a build.
import { splitCommand } from '../../agents/command.js';
import { isRunnable } from '../../agents/installed.js';
import { obstacleTo } from '../../agents/obstacles.js';
import { UsageError } from '../../model/errors.js';
import { ROLES, type Role } from '../../model/roles.js';
import { candidatesFor, providersOf } from '../../model/seating.js';
import type { Settings } from '../../model/settings.js';

export class AgentNotReady extends UsageError {}

/** Refuses a role that nobody can fill. Returns notices about providers that will be skipped. */
export async function checkReadiness(settings: Settings, role: Role, workdir: string): Promise<string[]> {
  const commands = candidatesFor(settings, role);
  const answers = await Promise.all(commands.map((command) => whyNotReady(splitCommand(command), role, workdir)));
  const reasons = answers.filter((reason) => reason !== undefined);
  if (reasons.length === 0) return [];
  const anotherCanServe = providersOf(settings, role).length > reasons.length;
  if (!anotherCanServe) throw new AgentNotReady(reasons.join('\n'), { option: `${ROLES[role].seat}Cmd` });
  return reasons.map((reason) => `A provider will be skipped. ${reason}`);
}

export async function whyNotReady(words: string[], role: Role, workdir: string): Promise<string | undefined> {
  if (!isRunnable(words, workdir)) return `The ${role}'s program "${words[0] ?? ''}" was not found.`;
  const obstacle = await obstacleTo(words, workdir);
  return obstacle && `The ${role} cannot start. ${obstacle}`;
}
