// What front ends ask of a forge before there is a run. Whatever goes wrong here is the user's to mend.
import { referenceIn } from '../forge/address.js';
import { ForgeError } from '../forge/errors.js';
import { Blocked } from '../git/checkout.js';
import { GitError } from '../git/git.js';
import { findRepository, type Found } from '../git/repository.js';
import { UsageError } from '../model/errors.js';
import { openSite, type ForgeChoice, type Site } from '../moves/forge/site.js';
import { baseOf } from './prepare/base.js';
import { configuredForge } from './prepare/settings.js';
import type { StartRequest } from './request.js';

export type ForgeRequest = Pick<StartRequest, 'workdir' | 'flags' | 'preferences'>;

export async function forgeChoiceOf(
  { repository, head }: Found,
  { workdir, flags, preferences }: ForgeRequest,
): Promise<ForgeChoice> {
  const forge = flags.forge ?? preferences?.forge ?? (await configuredForge(await baseOf(repository, head, workdir)));
  return { flags, frontEnd: { preferences }, settings: { forge } };
}

export async function withSite<Result>(
  request: ForgeRequest,
  work: (site: Site, found: Found) => Promise<Result>,
): Promise<Result> {
  const found = await findRepository(request.workdir);
  if (!found) throw new UsageError(`${request.workdir} is in no git repository, so it is on no forge.`);
  try {
    return await work(await openSite(found.repository, found.branch, await forgeChoiceOf(found, request)), found);
  } catch (error) {
    const isExplained = error instanceof ForgeError || error instanceof GitError || error instanceof Blocked;
    throw isExplained ? new UsageError(error.message) : error;
  }
}

export function numberIn(typed: string, what: 'issue' | 'pull request'): number {
  const reference = referenceIn(typed);
  if (!reference)
    throw new UsageError(
      `"${typed}" is neither the number of ${what === 'issue' ? 'an' : 'a'} ${what} nor its address.`,
    );
  return reference.number;
}

/** Reads an issue or a pull request that the user has named. An address must be in this repository. */
export async function named<Item extends { url: string }>(
  { address }: Site,
  typed: string,
  what: 'issue' | 'pull request',
  read: (number: number) => Promise<Item>,
): Promise<Item> {
  const number = numberIn(typed, what);
  const ours = `${address.server}/${address.path}`;
  const { repository = ours } = referenceIn(typed) ?? {};
  if (repository.toLowerCase() !== ours.toLowerCase())
    throw new UsageError(`${typed} is not in this repository, which is ${ours}.`);
  return read(number).catch((error: unknown) => {
    const isMissing = error instanceof ForgeError && error.failure === 'NOT_FOUND';
    throw isMissing ? new UsageError(`${address.path} has no ${what} ${number}.`) : error;
  });
}
