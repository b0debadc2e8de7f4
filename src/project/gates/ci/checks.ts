// From a job's steps to its checks.
import { programName } from '../../shell.js';
import type { Check, Obstacle, Source } from '../check.js';
import { examine, type Examined, purposeOfName } from '../examine.js';
import { missingProgram } from '../installed.js';
import { visiting } from '../lines.js';
import type { Purpose } from '../tools.js';
import {
  DEPLOYING,
  type Job,
  type Limit,
  limitsByName,
  needingSecrets,
  needingService,
  onlyInCi,
  SERVICE_NAME,
  type Step,
} from './job.js';
import { commandsOfStep, lineOf } from './statements.js';
import { unfold, type Unfolded } from './unfold.js';

/** Names of steps that only look, so that nothing after them needs what they leave. */
const ONLY_LOOKS = /verif|check|validat|audit|assert|ensure|size|docs?\b/i;
/** Titles of steps that check nothing: the first kind is left out, and the second prepares for the next check. */
const SHOWS_OR_INSTALLS = /^(install|list|print|show|display|dump|debug)\b/i;
const PREPARES = /^(set ?up|configure|prepare|switch|copy|move|sanitize)\b/i;
const READS_COVERAGE = /^(coverage report|(nyc|c8) check-coverage|diff-cover|\S*\/coverage(\.sh)?$)/;
const STARTS_A_SERVICE = /docker.* (up|start|-d\w*|--detach)\b|\b(systemctl|service) .*start|&'$/;
const WRITES_A_FILE = /(?<![\d&])> *(?!\/dev\/|&)[\w."]/;

/** Variables that a command takes from CI, since neither it nor this machine sets them. */
function limitsByVariables({ text, variables }: Unfolded): Limit[] {
  const used = [...text.matchAll(/\$\{?([A-Z_][A-Z\d_]*)/g)].map(([, name = '']) => name);
  const unset = used.filter((name) => !(name in variables) && !text.includes(`${name}=`));
  const secrets = unset.filter((name) => /TOKEN|SECRET|PASSWORD|CREDENTIAL|KEY/.test(name));
  const fromCi = unset.some((name) => /^(GITHUB|RUNNER|CI)_/.test(name));
  return [...needingSecrets(secrets, 'step'), ...(fromCi ? [onlyInCi('uses values that only CI has')] : [])];
}

const startsService = (title = ''): boolean =>
  /^(run|start|set ?up|launch)\b/i.test(title) && SERVICE_NAME.test(title) && !/test/i.test(title);

function purposeInStep({ text }: Unfolded, { purpose, task }: Examined, title = ''): Purpose | undefined {
  if (purpose === 'idle') return WRITES_A_FILE.test(text) ? 'prepare' : 'idle';
  if (purpose === undefined && startsService(title)) return 'service';
  if (purpose !== undefined || ONLY_LOOKS.test(task ?? '') || /\band\b|&/.test(title)) return purpose;
  return SHOWS_OR_INSTALLS.test(title) && task === undefined ? 'install' : PREPARES.test(title) ? 'prepare' : undefined;
}

function nameOf(command: Unfolded, { task, commands, purpose }: Examined, title = ''): string {
  const tool = commands.find((it) => it.tool?.purpose === purpose)?.tool?.name;
  const isOneOfSeveral = command.task !== undefined && purpose === 'check' && task === undefined && !command.obstacle;
  const known =
    tool !== undefined && (purpose === 'test' || purpose === 'build')
      ? purpose
      : purpose === 'check'
        ? tool
        : undefined;
  const words = title
    .replace(/^run(ning)? +(the )?/i, '')
    .split(' ')
    .slice(0, 4)
    .join(' ');
  return (
    (isOneOfSeveral ? tool : undefined) ??
    task ??
    command.task ??
    known ??
    (words ||
      programName(
        commands
          .at(-1)
          ?.words.slice(0, 2)
          .join(' ')
          .replace(/ [^a-z].*/, '') ?? 'check',
      ))
  );
}

/** Reads a job's commands in order, since each may need what an earlier one has made. */
class JobReader {
  readonly checks: Check[] = [];
  /** Commands such as `mkdir`, which go into the next check's line. */
  private preparations: { folder: string; line: string }[] = [];
  private readonly limits: Limit[] = [];
  private lastMaker?: Check;
  private lastTest?: Check;

  constructor(
    private readonly source: Source,
    private readonly job: Job,
  ) {}

  async add(step: Step, command: Unfolded): Promise<void> {
    const examined = await examine(this.source, command.folder, command.text);
    const name = nameOf(command, examined, step.title);
    const purpose = purposeInStep(command, examined, step.title);
    const limit = this.limitOf(step, command, purpose, name);
    const isOutward = limit?.type === 'secret' || limit?.type === 'publishes';
    if (purpose === 'install' || (purpose === 'idle' && !(isOutward && step.script.trim() === command.text))) return;
    if (purpose === 'alter') this.limits.push(onlyInCi('tries the project with other settings'));
    if (STARTS_A_SERVICE.test(command.text) || startsService(step.title))
      this.limits.push(needingService(['that its job starts']));
    if (purpose === 'prepare' && !limit) this.preparations.push({ folder: command.folder, line: lineOf(command) });
    if (purpose === 'alter' || (purpose === 'prepare' && !isOutward)) return;

    const guessed = purpose ?? purposeOfName(command.task ?? step.title);
    const readsCoverage = READS_COVERAGE.test(command.text);
    const needed = readsCoverage ? (this.lastTest ?? this.lastMaker) : this.lastMaker;
    const obstacle =
      command.obstacle ??
      limit ??
      (readsCoverage ? needed?.obstacle : undefined) ??
      (await this.missing(command, { ...examined, purpose: guessed }));
    const check: Check = {
      name: readsCoverage ? 'coverage' : name,
      kind: !readsCoverage && (guessed === 'test' || guessed === 'build') ? guessed : 'check',
      ...(obstacle ? { folder: command.folder, line: command.text } : this.prepared(command)),
      foundIn: this.job.foundIn,
      basis: 'ci',
      title: step.title,
      // The builds of different jobs often write the same files, so they take turns.
      needs: needed ? [needed] : guessed === 'build' ? undefined : [],
      obstacle,
    };
    this.checks.push(check);
    if (check.kind === 'test') this.lastTest = check;
    const mayMakeFiles =
      guessed === 'build' ||
      (guessed === undefined && !readsCoverage && !ONLY_LOOKS.test(`${name} ${step.title ?? ''}`));
    if (obstacle || !mayMakeFiles) return;
    // Until now, each check has repeated the preparations, as none waited for another.
    this.lastMaker = check;
    this.preparations = [];
  }

  private limitOf(step: Step, command: Unfolded, purpose: Purpose | undefined, name: string): Obstacle | undefined {
    if (purpose === 'publish') return DEPLOYING.obstacle;
    if (purpose === 'service' || command.text.endsWith("&'"))
      return { type: 'service', why: 'needs Docker, a server or the rights of root' };
    const byTitle =
      purposeOfName(step.title) === 'publish' ? [DEPLOYING] : /bench/.test(name) ? limitsByName(name) : [];
    const limits = [...byTitle, ...step.limits, ...limitsByVariables(command), ...this.limits];
    const obstacles = limits.flatMap(({ obstacle, spares }) => (purpose && spares.includes(purpose) ? [] : obstacle));
    return obstacles.find(({ type }) => type !== 'ci-only') ?? obstacles[0];
  }

  private async missing(command: Unfolded, { commands, purpose }: Examined): Promise<Obstacle | undefined> {
    const program = await missingProgram(this.source, commands);
    if (program === undefined) return undefined;
    const isExtra = purpose !== 'check' && (this.job.installsTools === true || command.bringsTools === true);
    return {
      type: 'not-installed',
      why: `needs ${program}, which is not installed`,
      holds: purpose !== 'test' && !isExtra,
    };
  }

  private prepared(command: Unfolded): Pick<Check, 'folder' | 'line'> {
    const parts = [...this.preparations, { folder: command.folder, line: lineOf(command) }];
    if (parts.every(({ folder }) => folder === command.folder))
      return { folder: command.folder, line: parts.map(({ line }) => line).join(' && ') };
    return { folder: '.', line: parts.map(({ folder, line }) => visiting(folder, line)).join(' && ') };
  }
}

const INSTALLS_TOOLS =
  /\b(apt(-get)?|brew|pipx?3?|go|cargo|gem|conda|uv tool|dotnet tool) (-\S+ )*install|\bnpm (i|install) (-g|--global)/;

export async function checksOfJob(source: Source, job: Job): Promise<Check[]> {
  const installsTools = job.installsTools === true || job.steps.some(({ script }) => INSTALLS_TOOLS.test(script));
  const reader = new JobReader(source, { ...job, installsTools });
  for (const step of job.steps) {
    for (const command of await commandsOfStep(source, step))
      for (const unfolded of await unfold(source, command)) await reader.add(step, unfolded);
  }
  return reader.checks;
}
