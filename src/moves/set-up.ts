import { straysIn } from '../git/capture.js';
import type { Worktree } from '../git/worktree.js';
import { messageOf } from '../model/errors.js';
import type { CodeVersion } from '../model/job.js';
import { Halt } from '../model/outcome.js';
import { provideDependencies } from '../project/dependencies.js';
import { hashOf } from '../store/hash.js';
import type { Run } from './run.js';
import { runInWorktree } from './shell.js';
import { mayRunProjectCode } from './trust.js';

/** More paths than this would not fit on git's command line, so their folders are kept whole. */
const MOST_KEPT_PATHS = 100;

/** Makes a worktree hold a commit and, if code is to run there, its dependencies. */
export async function setUp(
  run: Run,
  worktree: Worktree,
  version: CodeVersion,
  { dependencies }: { dependencies: boolean },
): Promise<void> {
  const { settings, origin } = run.state;
  const { slot } = worktree;
  const options = hashOf(settings.setupCmd, settings.copy);
  try {
    if (slot.record.setUp && slot.record.setUp.options !== options) worktree.forgetSetUp();
    await worktree.reset(version);
    if (!dependencies || !mayRunProjectCode(run)) return;

    const lines: string[] = [];
    const provided = await provideDependencies({
      worktree: worktree.path,
      checkout: origin.checkout,
      stampFile: slot.stampFile,
      setupCmd: settings.setupCmd,
      copy: settings.copy ?? [],
      files: () => worktree.git.list(['ls-files', '-z']),
      run: async (line) => {
        lines.push(line);
        worktree.forget();
        const { failure, output } = await runInWorktree(run, worktree, { shell: line });
        if (failure) throw new Error(`${line} ${failure}:\n${output}`);
      },
    });
    const kept = new Set(slot.record.setUp?.paths.map((path) => path.replace(/\/$/, '')));
    if (lines.length > 0 || provided.some((path) => !kept.has(path)))
      await keepWhatSetUpMade(worktree, version, options, provided);
  } catch (error) {
    run.signal.throwIfAborted();
    throw new Halt('ERROR', 'SETUP_FAILED', `A worktree could not be set up. ${messageOf(error)}`);
  }
}

/** Its files must outlast a reset, and must never be taken for an agent's work. */
async function keepWhatSetUpMade(
  worktree: Worktree,
  version: CodeVersion,
  options: string,
  provided: string[],
): Promise<void> {
  const strays = await straysIn(worktree);
  const all = [...new Set([...(worktree.slot.record.setUp?.paths ?? []), ...provided, ...strays])];
  const paths =
    all.length > MOST_KEPT_PATHS ? await worktree.git.list(['ls-files', '-z', '--others', '--directory']) : all;
  worktree.slot.note({ setUp: { options, paths } });
  worktree.forget();
  await worktree.reset(version);
}
