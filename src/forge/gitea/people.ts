import * as z from 'zod';
import { unless } from '../errors.js';
import type { Standing } from '../forge.js';
import { askedOnce, inTurn, login, parsed } from '../replies.js';
import type { Client } from './client.js';

export type StandingOf = (login: string) => Promise<Standing>;

const WRITING = ['write', 'admin', 'owner'];
const CI_ACCOUNTS = ['gitea-actions', 'forgejo-actions'];

export function standingsIn(client: Client, user: () => Promise<string>): StandingOf {
  const { api, repository } = client;

  async function canWrite(name: string): Promise<boolean> {
    // Only an administrator of the repository may ask this about someone else.
    const request = api.repos.repoGetRepoPermissions(...repository, encodeURIComponent(name));
    const reply = await unless(['FORBIDDEN', 'NOT_FOUND'], request);
    if (!reply) return isKnownWriter(client, name);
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
 * What any user may find out. Those who can be assigned are the writers, and the members of an organization's other
 * teams. So where there is such a team, a member counts only as an owner, or in a writing team that the token may list.
 */
async function isKnownWriter({ api, repository }: Client, name: string): Promise<boolean> {
  const assignable = parsed(z.array(login), (await api.repos.repoGetAssignees(...repository)).data);
  if (!assignable.includes(name)) return false;
  // A user's repository has no teams, and refuses the request.
  const listed = await unless(['REFUSED'], api.repos.repoListTeams(...repository));
  const teams = parsed(z.array(teamSchema), listed?.data ?? []);
  if (teams.every(writesCode)) return true;

  const user = encodeURIComponent(name);
  const rights = await unless(['FORBIDDEN', 'NOT_FOUND'], api.users.orgGetUserPermissions(user, repository[0]));
  if (rights && parsed(z.object({ is_owner: z.boolean() }), rights.data).is_owner) return true;
  const memberships = await inTurn(teams.filter(writesCode), ({ id }) =>
    unless(['FORBIDDEN', 'NOT_FOUND'], api.teams.orgListTeamMember(id, user)),
  );
  return memberships.some(Boolean);
}
