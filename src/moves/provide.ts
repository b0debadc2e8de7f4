import type { Worktree } from '../git/worktree.js';
import type { CodeVersion } from '../model/job.js';
import type { Settings } from '../model/settings.js';
import { platform } from '../process/platform.js';
import { provideDependencies } from '../project/dependencies.js';
import type { Site } from '../project/dependencies/site.js';
import { hashOf } from '../store/hash.js';

/** More paths than this would not fit on git's command line, so their folders are kept whole. */
const MOST_KEPT_PATHS = 100;

interface Means {
  runLine: (line: string) => Promise<{ failure?: string | undefined; output: string }>;
  signal: AbortSignal;
  /** Whatever will use the dependencies runs in our sandbox, which can show the user's in place of a copy. */
  isConfined: boolean;
}

function overlayIn({ slot }: Worktree, runLine: Means['runLine']): Site['overlay'] {
  const end = () => slot.record.overlay && slot.note({ overlay: undefined });
  return {
    end,
    // That takes bubblewrap 0.11, and a kernel and a file system that allow it. So it is tried.
    async begin(overlay) {
      slot.note({ overlay });
      const { failure } = await runLine('true');
      slot.removeOverlayWork();
      if (failure) end();
      return !failure;
    },
  };
}

/** Makes a worktree hold a commit and its dependencies, and nothing else. Throws the output of an install that fails. */
export async function provideWorktree(
  worktree: Worktree,
  version: CodeVersion,
  { setupCmd, copy = [], projectFolders = [] }: Pick<Settings, 'setupCmd' | 'copy' | 'projectFolders'>,
  { runLine, signal, isConfined }: Means,
): Promise<void> {
  const { slot, repository } = worktree;
  const options = hashOf(setupCmd, copy);
  const { setUp, overlay } = slot.record;
  const mayOverlay = isConfined && platform.name === 'linux';
  const isForOthers = overlay ? !mayOverlay || setUp?.options !== options : setUp && setUp.options !== options;
  if (isForOthers) {
    slot.note({ overlay: undefined });
    worktree.forgetSetUp();
  }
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
    overlay: mayOverlay ? overlayIn(worktree, runLine) : undefined,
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
