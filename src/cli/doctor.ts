import { splitCommand } from '../agents/command.js';
import { diagnoseAgents, type AgentDiagnosis } from '../agents/diagnose.js';
import { HOW_TO_GET_AN_AGENT, isRunnable, NO_AGENT } from '../agents/installed.js';
import { checkFlags } from '../client/prepare/settings.js';
import { uncommittedConfiguration } from '../client/repository-configuration.js';
import { currentSeating, currentSettings, saveSeating } from '../client/seating.js';
import { existingFolder } from '../client/start.js';
import { Git } from '../git/git.js';
import { UsageError } from '../model/errors.js';
import { seatSchema } from '../model/roles.js';
import type { Gate, SkippedCheck } from '../model/settings.js';
import { describeSkipped } from '../model/skipped-checks.js';
import { oneLine } from '../model/words.js';
import { sandboxFor } from '../moves/sandbox/system.js';
import { readUserConfig } from '../store/configuration.js';
import { doctorGates } from './doctor-gates.js';
import { optionsOf, type Invocation } from './invocation.js';
import { indented, print, printJson, table } from './style.js';

const OLDEST_GIT = '2.38';

export async function doctor(invocation: Invocation): Promise<number> {
  const options = optionsOf(invocation);
  if (options.gates) return doctorGates(invocation);
  if (invocation.flags.gate) throw new UsageError('--gate goes with --gates.');
  const workdir = existingFolder(options.workdir);
  const chosen = checkFlags({ ...invocation.flags, yes: undefined });
  for (const command of Object.values(chosen).flat()) {
    if (command && !isRunnable(splitCommand(String(command)), workdir))
      throw new UsageError(`"${String(command)}" was not found, so nothing was saved.`);
  }
  const saving = options.save ? { ...(await currentSeating(workdir)), ...chosen } : chosen;
  const saved = Object.keys(saving).length > 0 ? await saveSeating(saving) : undefined;

  const [version, agents, seating, { gates, skippedChecks = [] }, system, ignored] = await Promise.all([
    new Git(workdir).text(['version']),
    diagnoseAgents(),
    currentSeating(workdir),
    currentSettings(workdir),
    readUserConfig().then(sandboxFor),
    uncommittedConfiguration(workdir),
  ]);
  const git = /\d+\.\d+[.\d]*/.exec(version)?.[0] ?? version;
  const sandbox = system.works
    ? { works: true, detail: 'It confines gates, set-up and agents.' }
    : { works: false, detail: `There is none (${system.reason}), so gates run with your rights. ${system.remedy}` };
  const seats = seatSchema.options.map((seat) => ({ seat, commands: [seating[`${seat}Cmd`] ?? []].flat() }));
  const problems =
    git.localeCompare(OLDEST_GIT, 'en', { numeric: true }) < 0
      ? [`git ${git} is too old. Install ${OLDEST_GIT} or later.`]
      : [];
  if (!seating.devCmd || !seating.reviewCmd) problems.push(`${NO_AGENT} ${HOW_TO_GET_AN_AGENT}`);
  for (const command of new Set(seats.flatMap(({ commands }) => commands))) {
    const words = splitCommand(command);
    const agent = agents.find((it) => splitCommand(it.command)[0] === words[0]);
    if (!isRunnable(words, workdir)) problems.push(`"${command}" is seated, but was not found.`);
    else if (agent?.obstacle) problems.push(agent.obstacle);
  }

  if (options.json)
    printJson({
      git,
      sandbox,
      agents,
      seating,
      gates,
      skipped_checks: skippedChecks,
      notices: ignored ? [ignored] : [],
      problems,
      saved,
    });
  else {
    const absent = agents.filter(({ installed }) => !installed);
    const parts = [
      `git ${git}, Node ${process.versions.node}`,
      `Sandbox\n${indented(sandbox.detail)}`,
      ...agents.filter(({ installed }) => installed).map(describeAgent),
      absent.length > 0 && `Not installed\n${indented(table(absent.map(({ title, install }) => [title, install])))}`,
      `Seats\n${indented(table(seats.map(({ seat, commands }) => [seat, commands.join('; ') || '(empty)'])))}`,
      describeGates(gates, skippedChecks),
      ignored,
      saved
        ? `Your choice of agents is saved in ${saved}, for the command line and the editor.`
        : 'To choose agents: adversarial doctor --dev-cmd AGENT --review-cmd AGENT',
      problems.length > 0 ? problems.join('\n') : 'Ready to run.',
    ];
    print(parts.filter(Boolean).join('\n\n'));
  }
  return problems.length > 0 ? 1 : 0;
}

function describeAgent({ title, version = '', signedIn, sandbox, obstacle, billing }: AgentDiagnosis): string {
  const rows = [
    ['signed in', signedIn],
    ['sandbox', `${sandbox.works ? 'yes' : 'no'}: ${sandbox.detail}`],
    ...(obstacle ? [['cannot work', obstacle]] : []),
    ['billing', billing],
  ];
  return `${title} ${version}\n${indented(table(rows))}`;
}

function describeGates(gates: readonly Gate[], skipped: readonly SkippedCheck[]): string {
  const rows = gates.map(({ name, command, foundIn }) => [
    name,
    oneLine(command, 100),
    foundIn ? `(from ${foundIn})` : '',
  ]);
  const lines = [table(rows) || '(none detected)', ...skipped.map((check) => `Not run: ${describeSkipped(check)}`)];
  return `Gates (to run them: adversarial doctor --gates)\n${indented(lines.join('\n'))}`;
}
