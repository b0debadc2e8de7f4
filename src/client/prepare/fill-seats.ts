// Who sits where: what was given or configured, else what the run had before, else the agents that are installed.
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { detectSeats } from '../../agents/installed.js';
import { defined } from '../../model/flags.js';
import type { Registry } from '../../model/providers.js';
import { seatSchema } from '../../model/roles.js';
import { isSeated } from '../../model/seating.js';
import type { Flags } from '../../model/settings.js';
import { readRegistry } from '../../store/registry.js';
import { readReviewConfig } from '../../store/review-config.js';
import type { Resolving } from './settings.js';

interface Seating {
  options: Flags;
  registry: Registry;
}

const SEATS = seatSchema.options;

export async function withSeats(
  { workflow, workdir, earlier }: Resolving,
  configured: Flags,
  given: Flags,
): Promise<Seating> {
  const providerConfig = given.providerConfig ?? configured.providerConfig ?? earlier?.providerConfig;
  const registry = await readRegistry(
    providerConfig && resolve(workdir, providerConfig.replace(/^~(?=[\\/])/, homedir())),
  );
  let options: Flags = { ...withoutOutranked(configured, given, registry), ...given, providerConfig };
  if (workflow === 'review') options = await withReviewConfig({ options, registry }, earlier);
  if (earlier) options = withEarlierSeats({ options, registry }, earlier);
  return { options: await withDetectedSeats({ options, registry }), registry };
}

/** Providers that come by a flag or a variable beat a seat's command in a configuration file. */
function withoutOutranked(configured: Flags, given: Flags, registry: Registry): Flags {
  const options = { ...configured };
  for (const seat of SEATS) {
    const isGiven = given.providerConfig ?? process.env[`ADVERSARIAL_${seat.toUpperCase()}_PROVIDERS`];
    if (isGiven && registry[seat]?.length) options[`${seat}Cmd`] = undefined;
  }
  return options;
}

const isNobodySeated = ({ options, registry }: Seating): boolean =>
  !SEATS.some((seat) => options[`${seat}Cmd`]?.length) && !Object.values(registry).some(Array.isArray);

/** adversarial-review's configuration serves when nobody is seated, and goes on serving a review that it began. */
async function withReviewConfig(seating: Seating, earlier?: Flags): Promise<Flags> {
  const { options, registry } = seating;
  const mayServe = earlier ? !isSeated({ ...options, registry }, 'critic') : isNobodySeated(seating);
  const config = mayServe ? await readReviewConfig() : {};
  const serves = !earlier || config.reviewCmd?.[0] === earlier.reviewCmd?.[0];
  return serves ? { ...defined(config), ...defined(options) } : options;
}

function withEarlierSeats({ options, registry }: Seating, earlier: Flags): Flags {
  const empty = SEATS.filter((seat) => options[`${seat}Cmd`] === undefined && !registry[seat]?.length);
  return { ...options, ...Object.fromEntries(empty.map((seat) => [`${seat}Cmd`, earlier[`${seat}Cmd`]])) };
}

async function withDetectedSeats(seating: Seating): Promise<Flags> {
  const { options, registry } = seating;
  const hasDev = isSeated({ ...options, registry }, 'builder');
  const hasReview = isSeated({ ...options, registry }, 'critic');
  if (hasDev && hasReview) return options;
  const detected = await detectSeats();
  if (isNobodySeated(seating)) return { ...detected, ...defined(options) };
  return {
    ...options,
    ...(!hasDev && { devCmd: detected?.devCmd }),
    ...(!hasReview && { reviewCmd: detected?.reviewCmd }),
  };
}
