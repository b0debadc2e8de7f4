import { adapterFor } from '../../agents/adapter-for.js';
import { adaptCommand, splitCommand } from '../../agents/command.js';
import { NO_AGENT_HELP } from '../../agents/installed.js';
import { UsageError } from '../../model/errors.js';
import { whyUnfixable } from '../../model/gates.js';
import type { Job } from '../../model/job.js';
import { isReviewing, ROLES, type Role } from '../../model/roles.js';
import { candidatesFor, isSeated } from '../../model/seating.js';
import type { Settings } from '../../model/settings.js';
import { allFinished } from '../../moves/run.js';
import { checkReadiness } from './readiness.js';

function rolesOf(job: Job, { fix }: Settings): Role[] {
  const code: Role[] = ['builder', 'critic', 'verifier'];
  const documents: Role[] = ['plan-writer', 'challenger', 'verifier'];
  const roles: Record<Job['workflow'], Role[]> = {
    loop: code,
    steps: code,
    spec: documents,
    plan: documents,
    brief: [...code, ...documents],
    review: fix ? ['critic', 'fixer', 'verifier'] : ['critic'],
    deliver: ['builder', 'evaluator'],
  };
  return roles[job.workflow];
}

/** Refuses a seating that could not do the job. Returns what the user should know about one that can. */
export async function checkSeats(settings: Settings, job: Job, workdir: string): Promise<string[]> {
  const unfixable = settings.fix && whyUnfixable(job);
  if (unfixable) throw new UsageError(unfixable);
  const needed = rolesOf(job, settings);
  const empty = needed.find((role) => !isSeated(settings, role));
  if (empty) {
    const { seat } = ROLES[empty];
    throw new UsageError(
      needed.some((role) => isSeated(settings, role))
        ? `No agent sits in the ${seat} seat. Name one with --${seat}-cmd.`
        : NO_AGENT_HELP,
    );
  }
  refuseUnknownProviders(settings);
  const sameWords = (a: string, b: string) => splitCommand(a).join('\0') === splitCommand(b).join('\0');
  const critics = settings.reviewModel ? candidatesFor(settings, 'critic').slice(1) : candidatesFor(settings, 'critic');
  const [validator] = candidatesFor(settings, 'validator');
  if (
    validator &&
    (settings.reviewCmd ? critics : critics.slice(0, 1)).some((critic) => sameWords(critic, validator))
  ) {
    throw new UsageError(
      'The validator must differ from the critic: choose another agent or model with --validator-cmd.',
    );
  }

  const roles: Role[] = [...needed, 'validator', ...(settings.noArbiter ? [] : ['judge' as const])];
  const skipped = await allFinished(roles.map((role) => checkReadiness(settings, role, workdir)));
  const notices = roles.flatMap((role) =>
    candidatesFor(settings, role).flatMap((command) => checkAgent(settings, role, command, workdir)),
  );
  return [...new Set([...skipped.flat(), ...notices])];
}

function checkAgent(settings: Settings, role: Role, command: string, workdir: string): string[] {
  const { seat, rights } = ROLES[role];
  const { words } = adaptCommand(splitCommand(command), {
    cwd: workdir,
    checkout: workdir,
    reviewing: isReviewing(role),
  });
  const adapter = adapterFor(words);
  const { rights: has, unsandboxed, tunable } = adapter.abilities(words);
  if (!has.includes(rights))
    throw new UsageError(
      `${adapter.name} cannot be the ${role}, which needs the right to ${rights}. Seat another agent with --${seat}-cmd.`,
    );
  if (rights === 'run' && unsandboxed && settings.confinement !== 'none') {
    throw new UsageError(
      `The ${role} runs commands, and ${adapter.name} has no sandbox for them. Seat another agent with --${seat}-cmd, or pass --confinement none.`,
    );
  }
  if (seat !== 'dev' && seat !== 'review') return [];
  const ignored = [
    settings[`${seat}Model`] && !tunable.model && 'model',
    settings[`${seat}Effort`] && !tunable.effort && 'effort',
  ];
  return ignored.flatMap((what) =>
    what ? `--${seat}-${what} has no effect on "${words[0] ?? ''}"; put it in the command itself.` : [],
  );
}

function refuseUnknownProviders({ forceProvider = [], registry }: Settings): void {
  const fallbacks: Record<string, string> = { verify: 'review', challenger: 'review', writer: 'dev' };
  const lists = new Map(
    Object.entries(registry).flatMap(([name, list]) => (Array.isArray(list) ? [[name, list]] : [])),
  );
  for (const forced of forceProvider) {
    const [seat = '', alias] = forced.split(/:(.*)/s);
    const aliases = (lists.get(seat) ?? lists.get(fallbacks[seat] ?? '') ?? []).map((provider) => provider.alias);
    if (!aliases.includes(alias ?? ''))
      throw new UsageError(
        `--force-provider ${forced}: the registry's ${seat} list has ${aliases.join(', ') || 'no providers'}.`,
      );
  }
}
