// Which of the user's remotes are on a forge, and which of them pull requests come from and go to.
import { addressOf, hostOf, isWeb, urlOfRemote, type Address } from '../../forge/address.js';
import { ForgeError } from '../../forge/errors.js';
import { pushRemoteOf, remoteUrls, upstreamOf } from '../../git/remotes.js';
import type { Repository } from '../../git/repository.js';
import type { ForgeKind } from '../../model/forge.js';
import { outputOf } from '../../process/spawn.js';

export interface ForgeRemote {
  name: string;
  url: string;
  address: Address;
}

export interface ForgeRemotes {
  /** Where the user's branches go. */
  own: ForgeRemote;
  /** The repository that `own` is a fork of, if the user has a remote for it. */
  upstream?: ForgeRemote;
}

/** Needs no network. */
export async function forgeRemotesOf(repository: Repository, branch = '', kind?: ForgeKind): Promise<ForgeRemotes> {
  const urls = await remoteUrls(repository);
  const remotes = [...urls].flatMap(([name, url]) => {
    const address = addressBehind(url, kind);
    return address ? [{ name, url, address }] : [];
  });
  const firstOf = (...names: (string | undefined)[]) =>
    names.flatMap((name) => remotes.filter((it) => it.name === name));
  const tracked = (await upstreamOf(repository, branch)).remote;
  const [own] = [...firstOf(await pushRemoteOf(repository, branch), 'origin', tracked), ...remotes];
  if (!own) throw new ForgeError('NOT_FOUND', urls.size === 0 ? NO_REMOTE : UNKNOWN_FORGE);
  const isElsewhere = ({ address }: ForgeRemote) =>
    hostOf(address) === hostOf(own.address) && address.path !== own.address.path;
  return { own, upstream: firstOf(tracked, 'upstream').find(isElsewhere) };
}

const NO_REMOTE = 'This repository has no remote, so it is on no forge.';
const UNKNOWN_FORGE =
  'No remote of this repository is known to be on GitHub, GitLab or Gitea. For a server of your own, set the option "forge" to github, gitlab or gitea.';

/** People with several accounts give a host a name of their own in SSH's configuration. */
function addressBehind(remote: string, kind: ForgeKind | undefined): Address | undefined {
  const url = urlOfRemote(remote);
  if (!url) return undefined;
  const mayBeAlias = !isWeb(url) && !/^[a-z\d.-]+\.[a-z]+$/i.test(url.hostname);
  const settings = mayBeAlias ? outputOf('ssh', ['-G', '--', url.hostname]) : undefined;
  url.hostname = /^hostname (\S+)/m.exec(settings ?? '')?.[1] ?? url.hostname;
  return addressOf(url, kind, process.env);
}
