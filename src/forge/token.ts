// Finding the token for a server. A token that belongs to one host is never handed to another.
import type { ForgeKind } from '../model/forge.js';
import { startChild } from '../process/child.js';
import { EDITOR_TOKEN, editorSignIn } from '../process/editor-sign-in.js';
import { Tail } from '../process/tail.js';
import { configuredServer, HOST_VARIABLES, hostOf, type Address, type Variables } from './address.js';
import { ForgeError } from './errors.js';

export interface Token {
  value: string;
  /** Where it came from, for messages. */
  source: string;
}

interface Sources {
  variables: readonly [string, ...string[]];
  /** These come first on any other host than the public one. */
  selfHostedVariables?: readonly string[];
  /** Whose tokens those are, unless the user names another host. Gitea has no such host. */
  publicHost?: string;
  /** The forge's own command line, which keeps a sign-in for each host. */
  command?: (host: string) => [program: string, ...args: string[]];
}

const SOURCES: Record<ForgeKind, Sources> = {
  github: {
    variables: ['GH_TOKEN', 'GITHUB_TOKEN'],
    selfHostedVariables: ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'],
    publicHost: 'github.com',
    command: (host) => ['gh', 'auth', 'token', '--hostname', host],
  },
  gitlab: {
    variables: ['GITLAB_TOKEN'],
    publicHost: 'gitlab.com',
    command: (host) => ['glab', 'config', 'get', 'token', '--host', host],
  },
  gitea: { variables: ['GITEA_TOKEN'] },
};

/** Given one of these, `gh` and `glab` print it whichever host they are asked about. */
const ANSWERED_FOR_ANY_HOST = [
  ...Object.values(SOURCES).flatMap(({ variables, selfHostedVariables = [] }) => [
    ...variables,
    ...selfHostedVariables,
  ]),
  'GITLAB_ACCESS_TOKEN',
  'OAUTH_TOKEN',
];
const COMMAND_MS = 30_000;

/** `named`: the user has said which kind of forge this server is, and so vouches for it. */
export async function tokenFor(
  address: Address,
  named: boolean,
  variables: Variables = { ...process.env, ...editorSignIn },
): Promise<Token> {
  const { variables: names, selfHostedVariables = [], publicHost, command } = SOURCES[address.kind];
  const host = hostOf(address);
  const [editorHost, editorToken] = variables[EDITOR_TOKEN]?.split(' ') ?? [];
  if (editorHost === host && editorToken) return { value: editorToken, source: "the editor's sign-in" };

  const name = [...(host === publicHost ? [] : selfHostedVariables), ...names].find((it) => variables[it]?.trim());
  const inVariable = name === undefined ? undefined : { value: variables[name]?.trim() ?? '', source: name };
  const configuredHost = configuredServer(address.kind, variables)?.host;
  const ownHost = configuredHost ?? publicHost;
  if (inVariable && (ownHost ?? host) === host) return inVariable;

  const signedIn = command && (await printedBy(command(host)));
  if (signedIn) return signedIn;
  if (inVariable && named && configuredHost === undefined) return inVariable;

  const [hostVariable] = HOST_VARIABLES[address.kind];
  const signIn = command ? `Sign in with "${command(host)[0]} auth login", or set` : 'Set';
  const advice = inVariable
    ? `${inVariable.source} may be for another server. If it is for this one, set ${hostVariable} to ${address.server}.`
    : `${signIn} ${names[0]}.`;
  throw new ForgeError('TOKEN', `There is no token for ${host}. ${advice}`);
}

/** Undefined if the program is not installed, or not signed in. */
async function printedBy(command: [string, ...string[]]): Promise<Token | undefined> {
  const printed = new Tail(10_000);
  const { failure } = await startChild({
    command,
    cwd: process.cwd(),
    env: Object.fromEntries(ANSWERED_FOR_ANY_HOST.map((name) => [name, undefined])),
    input: '',
    signal: AbortSignal.timeout(COMMAND_MS),
    onOutput: (chunk, stream) => {
      if (stream === 'stdout') printed.add(chunk);
    },
  }).exit;
  const value = printed.text().trim();
  return !failure && /^\S+$/.test(value) ? { value, source: `the sign-in of ${command[0]}` } : undefined;
}
