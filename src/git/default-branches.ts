// The branches that work is meant to join: one for each remote, whatever its name.
import type { Repository } from './repository.js';

const USUAL_NAMES = ['main', 'master'];
const ASK_TIMEOUT_MS = 5000;

/** Whole ref names, since a tag of the same short name would win. Those of `origin` come first. */
export async function defaultBranches(repository: Repository, current: string | undefined): Promise<string[]> {
  const [config, listing] = await Promise.all([
    repository.config(),
    repository.git.text(['for-each-ref', '--format=%(refname) %(symref)', 'refs/remotes', 'refs/heads']),
  ]);
  const targets = new Map(listing.split('\n').map((line) => [line.split(' ')[0] ?? '', line.split(' ')[1]]));
  const firstOf = (prefix: string, names: readonly (string | undefined)[]) =>
    names.flatMap((name) => (name === undefined ? [] : prefix + name)).find((ref) => targets.has(ref));
  const guesses = [...USUAL_NAMES, config.get('init.defaultbranch'), 'trunk', 'develop'];

  const defaultOf = async (remote: string) => {
    const prefix = `refs/remotes/${remote}/`;
    const noted = targets.get(`${prefix}HEAD`);
    if (noted) return noted;
    // Only a clone notes the default branch. For any other remote, only the remote knows.
    const fetched = [...targets.keys()].flatMap((ref) => (ref.startsWith(prefix) ? ref.slice(prefix.length) : []));
    const others = fetched.filter((name) => name !== current);
    const isPlain = others.length <= 1 && others.every((name) => USUAL_NAMES.includes(name));
    const asked = fetched.length > 0 && !isPlain ? await askRemote(repository, remote) : undefined;
    return firstOf(prefix, [asked, ...guesses]);
  };

  const names = [...targets.keys()].flatMap((ref) => /^refs\/remotes\/([^/]+)\//.exec(ref)?.[1] ?? []);
  const remotes = [...new Set(['origin', ...names])];
  const found = (await Promise.all(remotes.map(defaultOf))).filter((ref) => ref !== undefined);
  return found.length > 0 ? found : [firstOf('refs/heads/', guesses) ?? []].flat();
}

/** Undefined if the remote cannot be reached in time. */
async function askRemote(repository: Repository, remote: string): Promise<string | undefined> {
  const answer = await repository.git
    .text(['ls-remote', '--symref', '--', remote, 'HEAD'], { timeoutMs: ASK_TIMEOUT_MS })
    .catch(() => '');
  return /^ref: refs\/heads\/(\S+)\tHEAD$/m.exec(answer)?.[1];
}

/** Of several branches, the one that `tip` is the fewest commits ahead of. */
export async function nearestOf(
  repository: Repository,
  branches: readonly string[],
  tip: string,
): Promise<string | undefined> {
  if (branches.length < 2) return branches[0];
  const measured = await Promise.all(
    branches.map(async (branch) => ({
      branch,
      ahead: Number(await repository.git.text(['rev-list', '--count', `${branch}..${tip}`, '--'])),
    })),
  );
  return measured.toSorted((a, b) => a.ahead - b.ahead)[0]?.branch;
}
