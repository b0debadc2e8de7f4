// Why a command of CI is not run here.
import type { Obstacle, Source } from '../check.js';
import { type Examined, purposeOfName } from '../examine.js';
import { missingProgram } from '../installed.js';
import { DEPLOYING, type Job, type Limit, limitsByName, needingSecrets, onlyInCi, type Step } from './job.js';
import type { Meaning } from './meaning.js';
import type { Unfolded } from './unfold.js';

/** On CI's machine that harms nobody. Here it could replace a file such as the user's `~/.npmrc`. */
const WRITES_OUTSIDE =
  /(> *|\b(cp|mv|ln|mkdir|rm|touch|chmod|tee)\b[^;&|\n]* )["']?(~|\$\{?HOME\b|\/(?!tmp\b|dev\/))|\bconfig (set |--global )/;

const INSTALLS_TOOLS =
  /\b(apt(-get)?|brew|pipx?3?|go|cargo|gem|conda|uv tool|dotnet tool) (-\S+ )*install|\bnpm (i|install) (-g|--global)/;

/** For the variables that a command takes from CI, since neither it nor its step sets them. */
function limitsByVariables({ text, variables }: Unfolded): Limit[] {
  const used = [...text.matchAll(/\$\{?([A-Z_][A-Z\d_]*)/g)].map(([, name = '']) => name);
  const unset = used.filter((name) => !(name in variables) && !text.includes(`${name}=`));
  const secrets = unset.filter((name) => /TOKEN|SECRET|PASSWORD|CREDENTIAL|KEY/.test(name));
  const fromCi = unset.some((name) => /^(GITHUB|RUNNER|CI)_/.test(name));
  return [...needingSecrets(secrets, 'step'), ...(fromCi ? [onlyInCi('uses values that only CI has')] : [])];
}

/** `earlier` are the limits that the job's commands so far have brought. */
export function obstacleTo(
  command: Unfolded,
  { name, purpose }: Meaning,
  step: Step,
  earlier: readonly Limit[],
): Obstacle | undefined {
  if (command.obstacle) return command.obstacle;
  if (purpose === 'publish') return DEPLOYING.obstacle;
  if (purpose === 'service') return { type: 'service', why: 'needs Docker, a server or the rights of root' };
  const limits = [
    ...(purposeOfName(step.title) === 'publish' ? [DEPLOYING] : []),
    ...(name.includes('bench') ? limitsByName(name) : []),
    ...(WRITES_OUTSIDE.test(command.text) ? [onlyInCi('changes files outside the project')] : []),
    ...step.limits,
    ...limitsByVariables(command),
    ...earlier,
  ];
  const obstacles = limits.flatMap(({ obstacle, spares }) => (purpose && spares.includes(purpose) ? [] : obstacle));
  return obstacles.find(({ type }) => type !== 'ci-only') ?? obstacles[0];
}

/** A missing linter holds a run back. So does any program that CI does not install, since that may be a mistake. */
export async function missingToolOf(
  source: Source,
  job: Job,
  command: Unfolded & Examined,
  { likelyPurpose }: Meaning,
): Promise<Obstacle | undefined> {
  const program = await missingProgram(source, command.commands);
  if (program === undefined) return undefined;
  const ciInstallsIt =
    job.installsTools === true ||
    command.bringsTools === true ||
    job.steps.some(({ script }) => INSTALLS_TOOLS.test(script));
  const holds = likelyPurpose === 'check' || (likelyPurpose !== 'test' && !ciInstallsIt);
  return { type: 'not-installed', why: `needs ${program}, which is not installed`, holds };
}
