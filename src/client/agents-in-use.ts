// The agents that a run would use, each with its jobs.
import { seatSchema, type Role, type Seat } from '../model/roles.js';
import { commandsOf, hasArbiter, providersOf } from '../model/seating.js';
import type { Settings } from '../model/settings.js';
import { seatCommand } from '../moves/call/choose-agent.js';

export interface AgentInSeat {
  seat: Seat;
  role: Role;
  name: string;
  command: string;
  /** Set for an entry of the provider registry. */
  alias?: string;
  /** It is used only when those before it have no quota. */
  isFallback: boolean;
}

const MAIN_ROLES: Record<Seat, Role> = { dev: 'builder', review: 'critic', validator: 'validator', arbiter: 'judge' };

export function agentsInUse(settings: Settings): AgentInSeat[] {
  const seats = seatSchema.options.filter((seat) => seat !== 'arbiter' || hasArbiter(settings));
  return seats.flatMap((seat) => {
    const role = MAIN_ROLES[seat];
    const own = commandsOf(settings, seat).map((command) => ({ name: seatCommand(command).name, command }));
    return [
      ...own.map((agent) => ({ ...agent, seat, role, isFallback: false })),
      ...providersOf(settings, role).map(({ alias, cmd }, index) => {
        return { name: alias, alias, command: cmd, seat, role, isFallback: index > 0 };
      }),
    ];
  });
}
