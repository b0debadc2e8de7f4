import type { AgentInSeat } from '../../client/agents-in-use.js';
import type { Seat } from '../../model/roles.js';

const JOBS: Record<Seat, string> = { dev: 'builds', review: 'reviews', validator: 'validates', arbiter: 'arbitrates' };

/** Such as "reviews, arbitrates". */
export const jobsOf = (seats: readonly AgentInSeat[]): string =>
  [...new Set(seats.map(({ seat, isFallback }) => JOBS[seat] + (isFallback ? ' as a fallback' : '')))].join(', ');

/** Each agent once, with all its seats. */
export function byName(agents: readonly AgentInSeat[]): [AgentInSeat, ...AgentInSeat[]][] {
  const groups = new Map<string, [AgentInSeat, ...AgentInSeat[]]>();
  for (const agent of agents) {
    const group = groups.get(agent.name);
    if (group) group.push(agent);
    else groups.set(agent.name, [agent]);
  }
  return [...groups.values()];
}
