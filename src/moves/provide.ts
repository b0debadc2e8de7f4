import type { Worktree } from '../git/worktree.js';
import type { CodeVersion } from '../model/job.js';
import type { Settings } from '../model/settings.js';
import { provideDependencies } from '../project/dependencies.js';
import { hashOf } from '../store/hash.js';

/** More paths than this would not fit on git's command line, so their folders are kept whole. */
const MOST_KEPT_PATHS = 100;

type RunLine = (line: string) => Promise<{ failure?: string | undefined; output: string }>;

/** Makes a worktree hold a commit and its dependencies, and nothing else. Throws the output of an install that fails. */
export async function provideWorktree(
  worktree: Worktree,
  version: CodeVersion,
  { setupCmd, copy = [], projectFolders = [] }: Pick<Settings, 'setupCmd' | 'copy' | 'projectFolders'>,
  runLine: RunLine,
  signal?: AbortSignal,
): Promise<void> {
  const { slot, repository } = worktree;
  const options = hashOf(setupCmd, copy);
  if (slot.record.setUp && slot.record.setUp.options !== options) worktree.forgetSetUp();
  await worktree.reset(version, signal);

  const lines: string[] = [];
  const provided = await provideDependencies({
    worktree: worktree.path,
    checkout: repository.checkout,
    tree: version.tree,
    folders: projectFolders,
    stampFile: slot.stampFile,
    setupCmd,
    copy,
    files: () => worktree.git.list(['ls-files', '-z']),
    ignored: () =>
      repository.git.list(['ls-files', '-z', '--others', '--ignored', '--exclude-standard', '--directory']),
    run: async (line) => {
      lines.push(line);
      const { failure, output } = await runLine(line);
      if (failure) throw new Error(`${line} ${failure}:\n${output}`);
    },
  });

  // What was provided must outlast a reset, and is never taken for an agent's work. All else that set-up left goes.
  const paths =
    provided.length > MOST_KEPT_PATHS
      ? await worktree.git.list(['ls-files', '-z', '--others', '--directory'])
      : provided.toSorted();
  if (lines.length === 0 && hashOf(paths) === hashOf(slot.record.setUp?.paths ?? [])) return;
  worktree.keepFromSetUp({ options, paths });
  await worktree.reset(version, signal);
}
