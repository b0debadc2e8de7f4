import type { Provider } from './providers.js';
import { ROLES, type Role, type Seat } from './roles.js';
import type { Settings } from './settings.js';
import type { Track } from './state.js';
import { traitsOf } from './track-kinds.js';

type Seating = Pick<Settings, 'devCmd' | 'reviewCmd' | 'arbiterCmd' | 'validatorCmd' | 'registry'>;

/** A seat's explicit commands; the review seat may have a panel. */
export function commandsOf(seating: Seating, seat: Seat): string[] {
  return [seating[`${seat}Cmd`] ?? []].flat().filter(Boolean);
}

/** The registry's providers for a role, best first. A seat's explicit command skips the registry. */
export function providersOf(seating: Seating, role: Role): Provider[] {
  const { seat, list } = ROLES[role];
  if (seating[`${seat}Cmd`] !== undefined) return [];
  return [seating.registry[list], seating.registry[seat]].find((providers) => providers?.length) ?? [];
}

/** Every command that may come to serve a role. */
export const candidatesFor = (seating: Seating, role: Role): string[] => [
  ...commandsOf(seating, ROLES[role].seat),
  ...providersOf(seating, role).map(({ cmd }) => cmd),
];

export const isSeated = (seating: Seating, role: Role): boolean => candidatesFor(seating, role).length > 0;

export const hasArbiter = (settings: Settings): boolean => !settings.noArbiter && isSeated(settings, 'judge');

/** By a validator, or by the members of a panel checking each other. */
export const hasValidation = (settings: Settings, track: Track): boolean =>
  traitsOf(track).validatesFindings &&
  (isSeated(settings, 'validator') || new Set(commandsOf(settings, 'review')).size > 1);
