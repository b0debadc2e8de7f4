import type { SimpleGit } from 'simple-git';
import { GIT_TIMEOUT_MS, type Git } from './git.js';

/**
 * The same git through simple-git, for queries whose output needs parsing: history, remotes, the version. It waits 50 ms
 * after a command that prints nothing, so nothing that a run waits for goes through it.
 */
export async function parsingGit({ cwd, environment }: Git): Promise<SimpleGit> {
  const { simpleGit } = await import('simple-git');
  const variables = Object.entries(environment).filter((entry): entry is [string, string] => entry[1] !== undefined);
  // simple-git guards against variables and settings from strangers. These are the user's own.
  return simpleGit(cwd, {
    allowEnvironment: variables.map(([name]) => name),
    allowConfig: variables.filter(([name]) => name.startsWith('GIT_CONFIG_KEY_')).map(([, key]) => key),
    timeout: { block: GIT_TIMEOUT_MS },
  }).env(Object.fromEntries(variables));
}
