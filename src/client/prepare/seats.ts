import { adapterFor } from '../../agents/adapter-for.js';
import { adaptCommand, splitCommand } from '../../agents/command.js';
import { HOW_TO_GET_AN_AGENT, NO_AGENT } from '../../agents/installed.js';
import { UsageError } from '../../model/errors.js';
import { whyUnfixable } from '../../model/gates.js';
import type { Job } from '../../model/job.js';
import { isReviewing, ROLES, type Role } from '../../model/roles.js';
import { candidatesFor, isSeated } from '../../model/seating.js';
import type { Settings } from '../../model/settings.js';
import { allFinished } from '../../moves/run.js';
import { sandboxFor } from '../../moves/sandbox/system.js';
import { checkReadiness } from './readiness.js';

function rolesOf(workflow: Job['workflow'], { fix }: Settings): Role[] {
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
  return roles[workflow];
}

/** Refuses a seating that could not do the job. Returns what the user should know about one that can. */
export async function checkSeats(settings: Settings, job: Job, workdir: string): Promise<string[]> {
  const unfixable = settings.fix && whyUnfixable(job);
  if (unfixable) throw new UsageError(unfixable);
  return checkAgents(settings, job.workflow, workdir);
}

/** The same, before the task is known. */
export async function checkAgents(settings: Settings, workflow: Job['workflow'], workdir: string): Promise<string[]> {
  const needed = rolesOf(workflow, settings);
  const [empty, ...more] = needed.filter((role) => !isSeated(settings, role));
  if (empty) {
    const option = `${ROLES[empty].seat}Cmd` as const;
    if (more.length + 1 < needed.length) throw new UsageError(`No agent is chosen to be the ${empty}.`, { option });
    throw new UsageError(NO_AGENT, { option, inTerminal: HOW_TO_GET_AN_AGENT });
  }
  refuseUnknownProviders(settings);
  const sameWords = (a: string, b: string) => splitCommand(a).join('\0') === splitCommand(b).join('\0');
  const critics = settings.reviewModel ? candidatesFor(settings, 'critic').slice(1) : candidatesFor(settings, 'critic');
  const [validator] = candidatesFor(settings, 'validator');
  if (
    validator &&
    (settings.reviewCmd ? critics : critics.slice(0, 1)).some((critic) => sameWords(critic, validator))
  ) {
    throw new UsageError('The validator must differ from the critic. Choose another agent or model.', {
      option: 'validatorCmd',
    });
  }

  const roles: Role[] = [...needed, 'validator', ...(settings.noArbiter ? [] : ['judge' as const])];
  const skipped = await allFinished(roles.map((role) => checkReadiness(settings, role, workdir)));
  const checks = roles.flatMap((role) =>
    candidatesFor(settings, role).map((command) => checkAgent(settings, role, command, workdir)),
  );
  return [...new Set([...skipped, ...(await allFinished(checks))].flat())];
}

const allowsShell = async (settings: Settings): Promise<boolean> =>
  settings.confinement === undefined ? (await sandboxFor(settings)).works : settings.confinement === 'none';

async function checkAgent(settings: Settings, role: Role, command: string, workdir: string): Promise<string[]> {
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
      `${adapter.name} cannot be the ${role}, which needs the right to ${rights}. Choose another agent.`,
      { option: `${seat}Cmd` },
    );
  if (rights === 'run' && unsandboxed && !(await allowsShell(settings))) {
    throw new UsageError(
      `The ${role} runs commands, and ${adapter.name} may have no shell here. Choose another agent.`,
      { option: `${seat}Cmd`, inTerminal: `Name one with --${seat}-cmd, or pass --confinement none.` },
    );
  }
  if (seat !== 'dev' && seat !== 'review') return [];
  const ignored = [
    settings[`${seat}Model`] && !tunable.model && 'model',
    settings[`${seat}Effort`] && !tunable.effort && 'effort',
  ];
  return ignored.flatMap((what) =>
    what ? `The ${what} that you chose has no effect on "${words[0] ?? ''}". Put it in the agent's command.` : [],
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
        `There is no provider ${forced}. The ${seat} list has ${aliases.join(', ') || 'no providers'}.`,
        { option: 'forceProvider' },
      );
  }
}
