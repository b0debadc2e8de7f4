// A flag beats the environment, which beats the repository's configuration, the user's, and last detection.
import { isAbsolute } from 'node:path';
import { UsageError } from '../../model/errors.js';
import { defined, flagsSchema, splitGate } from '../../model/flags.js';
import type { Job } from '../../model/job.js';
import { safeName } from '../../model/names.js';
import { spell } from '../../model/options.js';
import { type Flags, type Settings } from '../../model/settings.js';
import { parseConfig, readUserConfig } from '../../store/configuration.js';
import { decodeText } from '../../store/text.js';
import type { Base } from './base.js';
import { withSeats } from './fill-seats.js';
import { awayFromCheckout, gatesFor } from './gates.js';
import { resolveLenses } from './lenses.js';

export interface Resolving {
  workflow: Job['workflow'];
  /** Used unless one is given. */
  feature: string;
  flags: Flags;
  preferences?: Flags;
  defaults?: Flags;
  /** The settings of the run that is being resumed, whose seats stay unless others are given. */
  earlier?: Settings;
  workdir: string;
}

export const REPOSITORY_CONFIG = '.adversarial/config.yaml';
/** Besides commands, these reach beyond the run's worktree, so a repository may set them only once they are confirmed. */
const FAR_REACHING = ['providerConfig', 'confinement', 'allow', 'copy', 'lens', 'push', 'pr', 'post', 'watch', 'forge'];
const MAX_LOOPS: Partial<Record<Job['workflow'], number>> = { spec: 2, plan: 2, review: 5 };

export function checkFlags(flags: Flags): Flags {
  const result = flagsSchema.safeParse(defined(flags));
  if (result.success) return result.data;
  throw new UsageError(
    result.error.issues.map(({ path, message }) => `--${spell(String(path[0] ?? ''))}: ${message}`).join('\n'),
  );
}

export function flagsFromEnvironment(workflow?: Job['workflow']): Flags {
  const variable = (name: string) => (process.env[name]?.trim() ? process.env[name] : undefined);
  const seat = (name: string) =>
    (workflow === 'plan' ? variable(`APLAN_${name}_CMD`) : undefined) ?? variable(`ACL_${name}_CMD`);
  const review = seat('REVIEW');
  return defined({
    devCmd: seat('DEV'),
    reviewCmd: review === undefined ? undefined : [review],
    arbiterCmd: variable('ACL_ARBITER_CMD'),
    providerConfig: variable('ADVERSARIAL_PROVIDER_CONFIG'),
  });
}

async function readRepositoryConfig(base: Base): Promise<Flags> {
  const bytes = await base.bytes(REPOSITORY_CONFIG);
  const config = bytes ? await parseConfig(decodeText(bytes, REPOSITORY_CONFIG), REPOSITORY_CONFIG) : {};
  if (config.yes)
    throw new UsageError(`${REPOSITORY_CONFIG}: "yes" answers questions in the user's name, so only they can set it.`);
  if (config.out && (isAbsolute(config.out) || /(^|[\\/])\.(\.|git)([\\/]|$)/i.test(config.out))) {
    throw new UsageError(`${REPOSITORY_CONFIG}: "out" must be a folder of the project.`);
  }
  return config;
}

interface Sources {
  /** The commit whose gates and lenses count. */
  base: Base;
  /** The work under review, or the uncommitted work, which may bring gates of its own. */
  work?: Base;
  /** The commit whose configuration counts, if that is not `base`. */
  configuredIn?: Base;
}

export async function resolveSettings(
  resolving: Resolving & Sources,
): Promise<{ settings: Settings; notices: string[] }> {
  const { workflow, flags, base, work, workdir } = resolving;
  const [user, repository] = await Promise.all([
    readUserConfig(),
    readRepositoryConfig(resolving.configuredIn ?? base),
  ]);
  const given = { ...flagsFromEnvironment(workflow), ...defined(resolving.preferences), ...flags };
  const configured = { ...defined(resolving.defaults), ...defined(user), ...defined(repository) };
  const { options, registry } = await withSeats(resolving, configured, given);

  const layers = [resolving.defaults ?? {}, user, repository, resolving.preferences ?? {}];
  const writesDocument = workflow === 'spec' || workflow === 'plan';
  const { notices, formatCmd, ...detection } = writesDocument
    ? noGates()
    : await gatesFor({ configured: layers, flags, base, work, workdir });
  if (detection.gates.length === 0 && options.testCmd === undefined && !writesDocument && workflow !== 'review')
    notices.push('No build, test or check was detected, so no gate will run.');
  const inWorktree = async (line: string | undefined) => line && awayFromCheckout(line, work ?? base);

  const settings: Settings = {
    ...defaultsFor(workflow),
    ...defined(options),
    feature: safeName(options.feature ?? resolving.feature),
    ...detection,
    formatCmd: (await inWorktree(options.formatCmd)) ?? formatCmd,
    stepTestCmd: await inWorktree(options.stepTestCmd),
    registry,
    lenses: await resolveLenses(options.lens ?? [], base, workdir),
    repositoryCommands: commandsToConfirm(repository, options, given),
  };
  return { settings, notices };
}

const noGates = () => ({ gates: [], notices: new Array<string>(), formatCmd: undefined });

const defaultsFor = (workflow: Job['workflow']) => ({
  out: workflow === 'plan' ? '.adversarial-plan' : '.adversarial-loop',
  maxLoops: MAX_LOOPS[workflow] ?? 3,
  timeout: 3600,
  retries: 3,
  concurrency: 4,
  wait: workflow === 'steps' || workflow === 'brief',
});

/** What the run takes from the repository's configuration that runs code, or reaches beyond its worktree. */
function commandsToConfirm(repository: Flags, options: Flags, given: Flags): string[] {
  const isReplaced = (gate: string) => given.gate?.some((it) => splitGate(it).name === splitGate(gate).name);
  const gates = (repository.gate ?? []).filter((gate) => !isReplaced(gate)).map((gate) => `gate: ${gate}`);
  return Object.entries(repository)
    .filter(([key, value]) => value && Reflect.get(options, key) === value && !(key in given))
    .filter(([key]) => key.endsWith('Cmd') || FAR_REACHING.includes(key))
    .flatMap(([key, value]) => [value].flat().map((item) => `${spell(key)}: ${String(item)}`))
    .concat(gates);
}

/** Needed before a run's base is known, where that comes from the forge. */
export async function configuredForge(base: Base): Promise<Flags['forge']> {
  return (await readRepositoryConfig(base)).forge ?? (await readUserConfig()).forge;
}
