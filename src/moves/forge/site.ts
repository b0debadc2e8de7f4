// A repository's forge, signed in to: its API, and git's ways to the repositories on it.
import { isWeb, ownerAndName, siblingRemote, urlOfRemote, type Address } from '../../forge/address.js';
import { connect } from '../../forge/connect.js';
import { ForgeError } from '../../forge/errors.js';
import type { Forge } from '../../forge/forge.js';
import { tokenFor } from '../../forge/token.js';
import { Remote } from '../../git/remotes.js';
import type { Repository } from '../../git/repository.js';
import type { Configuration } from '../../model/commands.js';
import type { Flags } from '../../model/settings.js';
import { forgeRemotesOf } from './remotes.js';

export interface Site {
  /** The repository that holds the issues and takes the pull requests. */
  address: Address;
  forge: Forge;
  user: string;
  /** The user's fork of it, if they work from one. */
  fork?: string;
  /** Git's way to that repository, or to one of its forks. */
  remote: (fork?: string) => Remote;
}

export type ForgeChoice = Pick<Configuration, 'flags' | 'frontEnd'> & { settings: Flags };

/** Throws a ForgeError unless the forge takes the token. */
export async function openSite(
  repository: Repository,
  branch: string | undefined,
  { flags, frontEnd, settings }: ForgeChoice,
  signal?: AbortSignal,
): Promise<Site> {
  const { own, upstream } = await forgeRemotesOf(repository, branch, settings.forge);
  // A repository's configuration may name its kind of forge, but only the user can send a token there.
  const isNamedByUser = (flags.forge ?? frontEnd.preferences?.forge) !== undefined;
  const token = await tokenFor(own.address, isNamedByUser);
  const ownForge = await connect(own.address, token, signal);
  const user = await ownForge.user();
  const parent = await ownForge.parent().catch((error: unknown) => {
    if (!(error instanceof ForgeError) || error.failure !== 'NOT_FOUND') throw error;
    throw new ForgeError(
      'NOT_FOUND',
      `${own.address.server}/${own.address.path} does not exist, or the token from ${token.source} may not see it.`,
    );
  });
  // An organization's fork is often a project of its own, so only a remote or a personal fork points upstream.
  const isPersonal = ownerAndName(own.address.path)[0].toLowerCase() === user.toLowerCase();
  const path = (parent && (upstream?.address.path ?? (isPersonal ? parent : undefined))) ?? own.address.path;
  const address = { ...own.address, path };

  function remote(wanted = path): Remote {
    const known = [own, upstream].find((it) => it?.address.path.toLowerCase() === wanted.toLowerCase());
    const url = known?.url ?? siblingRemote(own.url, own.address.path, wanted);
    const parsed = urlOfRemote(url);
    const login =
      parsed && isWeb(parsed)
        ? { server: address.server, user: GIT_USERS[address.kind], token: token.value }
        : undefined;
    return new Remote(repository, known?.name ?? url, login, { signal });
  }

  const isFork = path !== own.address.path;
  const forge = isFork ? await connect(address, token, signal) : ownForge;
  return { address, forge, user, fork: isFork ? own.address.path : undefined, remote };
}

/** The user names under which git presents a token. */
const GIT_USERS: Record<Address['kind'], string> = { github: 'x-access-token', gitlab: 'oauth2', gitea: 'oauth2' };
