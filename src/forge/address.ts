// Which forge, and which repository on it, a git remote stands for.
import { forgeKindSchema, type ForgeKind } from '../model/forge.js';

export interface Address {
  kind: ForgeKind;
  /** Where its web pages start, such as `https://github.com`. */
  server: string;
  /** Such as `owner/name`. */
  path: string;
}

export type Variables = Readonly<Record<string, string | undefined>>;

/** The variables that name a server of one's own: those of `gh` and `glab`, then those that its CI sets. */
export const HOST_VARIABLES: Record<ForgeKind, readonly [string, ...string[]]> = {
  github: ['GH_HOST', 'GITHUB_SERVER_URL'],
  gitlab: ['GITLAB_HOST', 'CI_SERVER_URL'],
  gitea: ['GITEA_HOST'],
};

const NAMED_AFTER: Record<ForgeKind, RegExp> = {
  github: /(^|[.-])github[.-]|\.ghe\.com$/,
  gitlab: /(^|[.-])gitlab[.-]/,
  gitea: /(^|[.-])(gitea|forgejo)[.-]|^codeberg\.org$/,
};

/** Hosts that serve SSH on the port of HTTPS, for networks that block the usual one. */
const WEB_HOSTS: Record<string, string> = { 'ssh.github.com': 'github.com', 'altssh.gitlab.com': 'gitlab.com' };

/** A remote's address as a URL. Undefined for a folder on this machine. */
export function urlOfRemote(remote: string): URL | undefined {
  const spelledOut = remote.includes('://') ? remote : remote.replace(/^([^/:]{2,}):\/?/, 'ssh://$1/');
  const url = URL.canParse(spelledOut) ? new URL(spelledOut) : undefined;
  return url?.hostname ? url : undefined;
}

export const isWeb = ({ protocol }: URL): boolean => protocol === 'https:' || protocol === 'http:';

/** The server that the user's variables name for this kind of forge. */
export function configuredServer(kind: ForgeKind, variables: Variables): URL | undefined {
  const value = HOST_VARIABLES[kind].map((name) => variables[name]?.trim()).find(Boolean);
  const spelledOut = value?.includes('://') ? value : `https://${value ?? ''}`;
  return URL.canParse(spelledOut) ? new URL(spelledOut) : undefined;
}

/** Undefined if nothing tells which kind of forge it is, or it names no repository. */
export function addressOf(remote: URL, given: ForgeKind | undefined, variables: Variables): Address | undefined {
  const hostname = WEB_HOSTS[remote.hostname.toLowerCase()] ?? remote.hostname.toLowerCase();
  const isConfigured = (kind: ForgeKind) => configuredServer(kind, variables)?.hostname === hostname;
  const kinds = forgeKindSchema.options;
  const kind = given ?? kinds.find(isConfigured) ?? kinds.find((it) => NAMED_AFTER[it].test(hostname));
  if (!kind) return undefined;

  const configured = isConfigured(kind) ? configuredServer(kind, variables) : undefined;
  const segments = segmentsOf(remote.pathname.replace(/\.git\/?$/, ''));
  // A server may live in a folder of its host. GitLab's groups nest, so there only the variable can tell where it ends.
  const configuredFolder = segmentsOf(configured?.pathname ?? '');
  const folderLength = kind === 'gitlab' ? (isWeb(remote) ? configuredFolder.length : 0) : segments.length - 2;
  const path = segments.slice(folderLength);
  if (path.length < 2 || !path.every((segment) => /^[\w.+-]+$/.test(segment))) return undefined;

  // An SSH address does not say where the web pages are.
  const server = isWeb(remote)
    ? [remote.origin, ...segments.slice(0, folderLength)]
    : [configured?.origin ?? `https://${hostname}`, ...configuredFolder];
  return { kind, server: server.join('/'), path: path.join('/') };
}

const segmentsOf = (path: string): string[] => path.split('/').filter(Boolean);

export const hostOf = ({ server }: Pick<Address, 'server'>): string => new URL(server).host;

export function ownerAndName(path: string): [owner: string, name: string] {
  const slash = path.lastIndexOf('/');
  return [path.slice(0, slash), path.slice(slash + 1)];
}

/** The address of another repository on the same server, reached in the same way. */
export const siblingRemote = (remote: string, from: string, to: string): string =>
  remote.slice(0, remote.lastIndexOf(from)) + to + '.git';

/** An issue or a pull request as users name one: `7`, `#7`, `!7` or its web address. */
export function referenceIn(text: string): { number: number; repository?: string } | undefined {
  const [, bare] = /^[#!]?([1-9]\d{0,8})$/.exec(text.trim()) ?? [];
  if (bare) return { number: Number(bare) };
  const page =
    /^(https?:\/\/[^?#]+?)(?:\/-)?\/(?:issues|work_items|pulls?|merge_requests)\/([1-9]\d{0,8})(?:[/?#].*)?$/;
  const [, repository, number] = page.exec(text.trim()) ?? [];
  return number ? { number: Number(number), repository } : undefined;
}
