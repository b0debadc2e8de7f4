import * as z from 'zod';
import { unless } from '../errors.js';
import type { Standing } from '../forge.js';
import { askedOnce, inTurn, login, parsed } from '../replies.js';
import { allPages, type Client } from './client.js';

export type StandingOf = (login: string) => Promise<Standing>;

const WRITING = ['write', 'admin', 'owner'];
const CI_ACCOUNTS = ['gitea-actions', 'forgejo-actions'];

export function standingsIn(client: Client, user: () => Promise<string>): StandingOf {
  const { api, repository } = client;
  const knownWriters = askedOnce<void, string[]>(() => writersOf(client));

  async function canWrite(name: string): Promise<boolean> {
    // Only an administrator of the repository may ask this about someone else.
    const request = api.repos.repoGetRepoPermissions(...repository, encodeURIComponent(name));
    const reply = await unless(['FORBIDDEN', 'NOT_FOUND'], request);
    if (!reply) return (await knownWriters()).includes(name);
    return WRITING.includes(parsed(z.object({ permission: z.string() }), reply.data).permission);
  }

  return askedOnce(async (name) => {
    if (CI_ACCOUNTS.includes(name)) return 'automation';
    return name === (await user()) || (name !== '' && (await canWrite(name))) ? 'writer' : 'stranger';
  });
}

const teamSchema = z.object({
  id: z.int(),
  permission: z.string(),
  units_map: z.record(z.string(), z.string()).nullish(),
});

const writesCode = ({ permission, units_map }: z.infer<typeof teamSchema>): boolean =>
  WRITING.includes(units_map?.['repo.code'] ?? permission);

/**
 * Those who can be assigned are the writers, and the members of an organization's other teams. So if there is a team
 * that cannot write, only the members of those that can are known to be writers, as far as the token may list them.
 */
async function writersOf({ api, repository }: Client): Promise<string[]> {
  // A user's repository has no teams, and refuses the request.
  const reply = await unless(['REFUSED'], api.repos.repoListTeams(...repository));
  const teams = parsed(z.array(teamSchema), reply?.data ?? []);
  if (teams.every(writesCode)) return parsed(z.array(login), (await api.repos.repoGetAssignees(...repository)).data);
  const members = await inTurn(teams.filter(writesCode), ({ id }) =>
    unless(
      ['FORBIDDEN', 'NOT_FOUND'],
      allPages(z.array(login), (paging) => api.teams.orgListTeamMembers(id, paging)),
    ),
  );
  return members.flatMap((names) => names ?? []);
}
