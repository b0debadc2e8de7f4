// Git in the sandbox has the user's settings, less those that hold a token or need a key.
import { join } from 'node:path';
import { formatSettings, holdsCredential, isOn } from '../../git/configuration.js';
import type { Worktree } from '../../git/worktree.js';
import { pathsOf } from '../../process/sandbox/homes.js';
import { replaceFile } from '../../store/files.js';

const GLOBAL_FILES = ['~/.gitconfig', '~/.config/git/config', '$GIT_CONFIG_GLOBAL'];
const SIGNING = ['commit.gpgsign', 'tag.gpgsign'];

interface GitSettings {
  hiddenFiles: string[];
  env: Record<string, string>;
}

/** A file among `allowedPaths` is used as it is. */
export async function gitSettingsFor(
  { repository, slot }: Worktree,
  allowedPaths: readonly string[],
): Promise<GitSettings> {
  const settings = await repository.settings();
  const scopesWithToken = new Set(settings.filter(holdsCredential).map(({ scope }) => scope));
  const hiddenFiles = scopesWithToken.has('local') ? [join(repository.commonDir, 'config')] : [];
  const env = withoutSigning(await repository.config());

  const globalFiles = pathsOf(GLOBAL_FILES);
  if (!scopesWithToken.has('global') || globalFiles.some((file) => allowedPaths.includes(file)))
    return { hiddenFiles, env };
  const copy = join(slot.folder, 'gitconfig');
  const harmless = settings.filter(
    (it) => it.scope === 'global' && !holdsCredential(it) && !it.key.startsWith('include'),
  );
  replaceFile(copy, formatSettings(harmless));
  return { hiddenFiles: [...hiddenFiles, ...globalFiles], env: { ...env, GIT_CONFIG_GLOBAL: copy } };
}

/** The keys are hidden, so a test that makes a commit would fail for a user who signs theirs. */
function withoutSigning(config: ReadonlyMap<string, string>): Record<string, string> {
  const env: Record<string, string> = {};
  let count = Number(process.env.GIT_CONFIG_COUNT ?? 0);
  for (const key of SIGNING.filter((it) => isOn(config.get(it)))) {
    env[`GIT_CONFIG_KEY_${count}`] = key;
    env[`GIT_CONFIG_VALUE_${count}`] = 'false';
    env.GIT_CONFIG_COUNT = String(++count);
  }
  return env;
}
