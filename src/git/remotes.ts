// The user's remotes, and the only git commands that go over the network.
import { Git, GitError, type Limit } from './git.js';
import type { Repository } from './repository.js';
import type { CodeVersion } from '../model/job.js';

/** By name, with `insteadOf` applied. */
export async function remoteUrls({ git }: Repository): Promise<Map<string, string>> {
  const listing = await git.text(['remote', '--verbose']);
  return new Map([...listing.matchAll(/^(\S+)\t(.+) \(fetch\)/gm)].map(([, name = '', url = '']) => [name, url]));
}

/** The remote that a branch follows, and its name there. */
export async function upstreamOf(repository: Repository, branch: string): Promise<{ remote?: string; branch: string }> {
  const config = await repository.config();
  const setting = (name: string) => config.get(`branch.${branch}.${name}`.toLowerCase());
  const remote = setting('remote');
  if (remote === undefined || remote === '.') return { branch };
  return { remote, branch: setting('merge')?.replace(/^refs\/heads\//, '') ?? branch };
}

/** The remote that the user has set aside for pushes, if any. */
export async function pushRemoteOf(repository: Repository, branch: string): Promise<string | undefined> {
  const config = await repository.config();
  return config.get(`branch.${branch}.pushremote`.toLowerCase()) ?? config.get('remote.pushdefault');
}

/** A sign-in for one server, for when git has none of its own that works. */
export interface Login {
  server: string;
  user: string;
  token: string;
}

export class Remote {
  /** The user's own hooks run: one of them may be what uploads large files. */
  readonly #git: Git;

  /** `name` may also be an address. */
  constructor(
    readonly repository: Repository,
    readonly name: string,
    readonly login?: Login,
    readonly limit: Limit = {},
  ) {
    this.#git = new Git(repository.checkout, []);
  }

  /** Undefined if the remote has no such ref. It changes no ref here, so runs side by side cannot get in each other's way. */
  async fetch(ref: string): Promise<CodeVersion | undefined> {
    const listing = await this.#run(['ls-remote', '--', this.name, ref]);
    const commit = listing
      .split('\n')
      .find((line) => line.endsWith(`\t${ref}`))
      ?.split('\t')[0];
    if (commit === undefined) return undefined;
    const known = await this.repository.resolve(commit);
    if (known) return known;
    const quietly = ['--no-tags', '--no-write-fetch-head', '--no-recurse-submodules', '--no-auto-gc', '--refmap='];
    await this.#run(['fetch', ...quietly, '--', this.name, ref]);
    const fetched = await this.repository.resolve(commit);
    if (!fetched) throw new GitError(`${ref} was rewritten while it was being fetched.`);
    return fetched;
  }

  /** Never by force, so git refuses to drop what others have pushed. */
  async push(commit: string, branch: string): Promise<void> {
    await this.#run(['push', '--no-follow-tags', '--', this.name, `${commit}:refs/heads/${branch}`]);
  }

  /** Throws if the server would take no push at all. */
  async tryPush(commit: string, branch: string): Promise<void> {
    await this.#run(['push', '--dry-run', '--no-verify', '--', this.name, `${commit}:refs/heads/${branch}`]);
  }

  async #run(args: string[]): Promise<string> {
    try {
      return await this.#git.text(args, { ...this.limit, env: { LC_ALL: 'C' } });
    } catch (error) {
      if (!this.login || !(error instanceof GitError) || !NOT_SIGNED_IN.test(error.message)) throw error;
      return this.#git.text(args, { ...this.limit, env: variablesFor(this.login) });
    }
  }
}

/** Git has no exit code for this. */
const NOT_SIGNED_IN = /could not read (Username|Password)|Authentication failed|returned error: 40[13]|not found/;

/** Variables, since other users can read a command line. A header, since git would save a password in the user's keychain. */
function variablesFor({ server, user, token }: Login): Record<string, string> {
  const header = `http.${server}/.extraHeader`;
  const settings = [
    // The empty one drops any header that the repository's own configuration sets.
    [header, ''],
    [header, `Authorization: Basic ${Buffer.from(`${user}:${token}`).toString('base64')}`],
    ['http.followRedirects', 'false'],
  ] as const;
  const first = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  const variables: Record<string, string> = { GIT_CONFIG_COUNT: String(first + settings.length) };
  for (const [index, [key, value]] of settings.entries()) {
    variables[`GIT_CONFIG_KEY_${first + index}`] = key;
    variables[`GIT_CONFIG_VALUE_${first + index}`] = value;
  }
  return variables;
}
