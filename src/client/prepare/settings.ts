// A flag beats the environment, which beats the repository's configuration, the user's, and last detection.
import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { UsageError } from '../../model/errors.js';
import type { Job } from '../../model/job.js';
import { safeName } from '../../model/names.js';
import { spell } from '../../model/options.js';
import { seatSchema } from '../../model/roles.js';
import { isSeated } from '../../model/seating.js';
import { flagsSchema, type Flags, type Settings } from '../../model/settings.js';
import { parseConfig, readUserConfig } from '../../store/configuration.js';
import { readRegistry } from '../../store/registry.js';
import { decodeText } from '../../store/text.js';
import type { Base } from './base.js';
import { awayFromCheckout, gatesFor } from './gates.js';
import { readReviewConfig } from '../../store/review-config.js';
import { detectSeats } from '../../agents/installed.js';
import { resolveLenses } from './lenses.js';

export interface Resolving {
  workflow: Job['workflow'];
  /** Used unless one is given. */
  feature: string;
  flags: Flags;
  defaults?: Flags;
  /** The settings of the run that is being resumed, whose seats stay unless others are given. */
  earlier?: Settings;
  workdir: string;
}

const REPOSITORY_CONFIG = '.adversarial/config.yaml';
/** Besides commands, these reach beyond the run's worktree, so a repository may set them only once they are confirmed. */
const FAR_REACHING = ['providerConfig', 'confinement', 'copy', 'lens', 'push'];
const SEAT_KEYS = seatSchema.options.map((seat) => `${seat}Cmd` as const);
const MAX_LOOPS: Partial<Record<Job['workflow'], number>> = { spec: 2, plan: 2, review: 5 };

const defined = (flags: Flags = {}): Flags =>
  Object.fromEntries(Object.entries<unknown>(flags).filter(([, value]) => value !== undefined));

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

export async function resolveSettings(
  resolving: Resolving & { base: Base; work?: Base },
): Promise<{ settings: Settings; notices: string[] }> {
  const { workflow, flags, base, workdir, earlier } = resolving;
  const [user, repository] = await Promise.all([readUserConfig(), readRepositoryConfig(base)]);
  const given = { ...flagsFromEnvironment(workflow), ...flags };
  const configured = { ...defined(resolving.defaults), ...defined(user), ...defined(repository) };
  const named = given.providerConfig ?? configured.providerConfig;
  const registry = await readRegistry(named && resolve(workdir, named.replace(/^~(?=[\\/])/, homedir())));
  for (const seat of seatSchema.options) {
    const fromAbove = given.providerConfig ?? process.env[`ADVERSARIAL_${seat.toUpperCase()}_PROVIDERS`];
    if (fromAbove && registry[seat]?.length) configured[`${seat}Cmd`] = undefined;
  }
  let options = { ...configured, ...given };
  for (const seat of seatSchema.options) {
    if (earlier && options[`${seat}Cmd`] === undefined && !registry[seat]?.length)
      Object.assign(options, { [`${seat}Cmd`]: earlier[`${seat}Cmd`] });
  }

  const seated = (role: Parameters<typeof isSeated>[1]) => isSeated({ ...options, registry }, role);
  const nobody = () => !SEAT_KEYS.some((key) => options[key]?.length) && !Object.values(registry).some(Array.isArray);
  if (workflow === 'review' && nobody())
    options = {
      ...defined(await readReviewConfig()),
      ...defined(options),
    };
  if (!seated('builder') || !seated('critic')) {
    const detected = await detectSeats();
    if (nobody()) options = { ...detected, ...defined(options) };
    else
      options = {
        ...options,
        ...(!seated('builder') && { devCmd: detected?.devCmd }),
        ...(!seated('critic') && { reviewCmd: detected?.reviewCmd }),
      };
  }

  const usedFromRepository = Object.entries(repository).filter(
    ([key, value]) => Reflect.get(options, key) === value && !(key in given),
  );
  const notices: string[] = [];
  for (const key of ['buildCmd', 'testCmd', 'stepTestCmd'] as const) {
    const line = options[key] && (await awayFromCheckout(options[key], resolving.work ?? base));
    if (line !== options[key]) notices.push(`--${spell(key)} names your checkout, so the gate runs as: ${line ?? ''}`);
    options[key] = line;
  }
  const settings: Settings = {
    out: workflow === 'plan' ? '.adversarial-plan' : '.adversarial-loop',
    maxLoops: MAX_LOOPS[workflow] ?? 3,
    timeout: 3600,
    retries: 3,
    concurrency: 4,
    wait: workflow === 'steps' || workflow === 'brief',
    ...defined(options),
    feature: safeName(options.feature ?? resolving.feature),
    gates:
      workflow === 'spec' || workflow === 'plan'
        ? []
        : await gatesFor(options, [resolving.work ?? [], base].flat(), workdir),
    registry,
    lenses: options.lens?.length ? await resolveLenses(options.lens, base, workdir) : [],
    repositoryCommands: usedFromRepository
      .filter(([key, value]) => value && (key.endsWith('Cmd') || FAR_REACHING.includes(key)))
      .flatMap(([key, value]) => [value].flat().map((item) => `${spell(key)}: ${String(item)}`)),
  };
  const ungated =
    settings.gates.length === 0 && options.testCmd === undefined && !['spec', 'plan', 'review'].includes(workflow);
  if (ungated) notices.push('No build or test command was detected, so no gate will run. --test-cmd names one.');
  return { settings, notices };
}
