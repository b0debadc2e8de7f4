// Runs a project's gates on the commit that is checked out, as a run would, but with no agent and no journal.
import { Pool } from '../git/pool.js';
import { findRepository } from '../git/repository.js';
import type { Worktree } from '../git/worktree.js';
import { messageOf, UsageError } from '../model/errors.js';
import { needsOf } from '../model/gates.js';
import type { CodeVersion } from '../model/job.js';
import type { Gate, Settings } from '../model/settings.js';
import { describeCounts, summarize, type TestSummary } from '../model/test-results.js';
import { AS_IN_CI, xmlFilesIn } from '../moves/gates/execute.js';
import { Rewrites } from '../moves/gates/rewrites.js';
import { provideWorktree } from '../moves/provide.js';
import { confinementOf } from '../moves/sandbox.js';
import { sandboxFor } from '../moves/sandbox/system.js';
import { runConfined } from '../moves/shell.js';
import { inheritedEnvironment } from '../process/environment.js';
import { KEPT_FOLDERS, projectEnvironment } from '../project/dependencies.js';
import { leftoverOf } from '../project/leftovers.js';
import { withResults } from '../project/results.js';
import { readMemory, updateMemory } from '../store/memory.js';

export interface GateTrial extends Gate {
  /** `not run`: set-up failed, or a gate that it needs did. */
  result: 'passed' | 'failed' | 'not run';
  seconds: number;
  output: string;
  tests?: TestSummary | undefined;
}

export const describeTrial = ({ result, tests }: GateTrial): string =>
  tests ? `${result}: ${describeCounts(tests)}` : result;

interface Trying {
  signal: AbortSignal;
  /** Asks whether these commands of the repository's configuration may run. */
  confirm: (commands: string[]) => Promise<boolean>;
  onTrial: (trial: GateTrial) => void;
}

async function tryIn(
  worktree: Worktree,
  head: CodeVersion,
  settings: Settings,
  { signal, onTrial }: Trying,
): Promise<GateTrial[]> {
  const system = await sandboxFor(settings);
  const runLine = async (kind: 'gate' | 'set-up', shell: string, env = {}) => {
    const confinement = await confinementOf(system, settings, worktree, { kind });
    return runConfined(worktree, { shell }, confinement, { env, stop: signal, seconds: settings.timeout });
  };
  const means = { runLine: (line: string) => runLine('set-up', line), signal, isConfined: system.works };
  const setUpFailure = await provideWorktree(worktree, head, settings, means).catch(messageOf);
  const request = {
    worktree: worktree.path,
    env: {
      ...inheritedEnvironment(),
      ...projectEnvironment(worktree.path, worktree.repository.checkout, settings.projectFolders),
    },
    trackedFiles: () => worktree.git.list(['ls-files', '-z']),
  };

  const trials: GateTrial[] = [];
  async function trialOf(gate: Gate): Promise<GateTrial> {
    const unmet = needsOf(gate, settings.gates).find(({ name }) =>
      trials.some((it) => it.name === name && it.result !== 'passed'),
    );
    const why =
      setUpFailure === undefined ? unmet && `It needs the ${unmet.name} gate.` : `Set-up failed. ${setUpFailure}`;
    if (why !== undefined) return { ...gate, result: 'not run', seconds: 0, output: why };
    const startedAt = Date.now();
    const { failure, output, tests } = await withResults(
      { ...request, xmlFiles: () => xmlFilesIn(worktree, gate, startedAt) },
      (env) => runLine('gate', gate.command, { ...AS_IN_CI, ...env }),
    );
    await new Rewrites(worktree, head).noteAndUndo();
    return {
      ...gate,
      result: failure ? 'failed' : 'passed',
      seconds: (Date.now() - startedAt) / 1000,
      output,
      tests: tests && summarize(tests),
    };
  }
  for (const gate of settings.gates) {
    const trial = await trialOf(gate);
    signal.throwIfAborted();
    trials.push(trial);
    onTrial(trial);
  }
  return trials;
}

export async function tryGates(workdir: string, settings: Settings, trying: Trying): Promise<GateTrial[]> {
  const { repository, head } = (await findRepository(workdir)) ?? {};
  if (!repository || !head) throw new UsageError('Gates run on a commit, and this folder has none yet.');
  const { confirmed } = readMemory(repository.commonDir);
  const unconfirmed = settings.repositoryCommands.filter((command) => !confirmed.includes(command));
  if (unconfirmed.length > 0) {
    if (!(await trying.confirm(unconfirmed)))
      throw new UsageError(
        `This repository's configuration was not confirmed, so no gate ran:\n${unconfirmed.join('\n')}`,
        { inTerminal: 'Add --yes to confirm it.' },
      );
    await updateMemory(repository.commonDir, (memory) => ({ confirmed: [...memory.confirmed, ...unconfirmed] }));
  }
  if (settings.gates.length === 0) return [];
  const pool = new Pool(repository, { leftoverOf, kept: KEPT_FOLDERS });
  return pool.with('gate', 'trial', (worktree) => tryIn(worktree, head, settings, trying)).finally(() => pool.close());
}
