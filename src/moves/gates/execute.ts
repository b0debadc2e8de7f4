// One run of one gate's line in a worktree that is ready for it.
import { join } from 'node:path';
import type { Worktree } from '../../git/worktree.js';
import type { GateEnd } from '../../model/gate-records.js';
import { LIMITS } from '../../model/limits.js';
import type { Gate } from '../../model/settings.js';
import { isFailure, labelOf, summarize, type Test } from '../../model/test-results.js';
import { counted } from '../../model/words.js';
import { inheritedEnvironment } from '../../process/environment.js';
import { projectEnvironment } from '../../project/dependencies.js';
import { withResults, type Results } from '../../project/results.js';
import { couldNotStart } from '../../project/results/cannot-start.js';
import { demandsCoverage, isLoneRunner } from '../../project/results/line.js';
import { statsOf } from '../../store/files.js';
import type { Run } from '../run.js';
import { runInWorktree } from '../shell.js';

export interface Execution {
  gate: Gate;
  tree: string;
  signal: AbortSignal;
  /** In place of the gate's own. */
  line?: string;
  only?: string[];
  keepGoing?: boolean;
}

export interface Executed {
  end: GateEnd;
  /** Every test; `end` has only their summary. */
  tests?: Test[];
}

/** Tools behave as they do in the project's CI: they neither watch, nor ask, nor write snapshots. */
export const AS_IN_CI = { CI: 'true' };

export const environmentIn = ({ state }: Run, { path }: Worktree) => ({
  ...inheritedEnvironment(),
  ...projectEnvironment(path, state.origin.checkout, state.settings.projectFolders),
});

export async function execute(run: Run, worktree: Worktree, execution: Execution): Promise<Executed> {
  const { gate, signal, line = gate.command, only, keepGoing } = execution;
  const startedAt = Date.now();
  const runLine = (env = {}) => runInWorktree(run, worktree, { shell: line }, { env: { ...AS_IN_CI, ...env }, signal });
  const request = {
    worktree: worktree.path,
    env: environmentIn(run, worktree),
    line,
    only,
    keepGoing,
    trackedFiles: () => worktree.git.list(['ls-files', '-z']),
    xmlFiles: () => xmlFilesIn(worktree, gate, startedAt),
  };
  const unread: Results = { hooked: false, unexplained: false };
  const ran = gate.kind === 'build' ? { ...unread, ...(await runLine()) } : await withResults(request, runLine);
  signal.throwIfAborted();

  const { tests, hooked } = ran;
  const failure = ran.failure ?? hiddenFailureIn(ran, keepGoing === true || only !== undefined);
  const summary = tests && summarize(tests);
  if (failure === undefined) return { tests, end: { passed: true, output: ran.output, tests: summary, hooked } };

  const cannotStart = !tests && couldNotStart(line, ran, worktree.path);
  const kind = ran.timedOut ? 'time-out' : cannotStart ? 'cannot-start' : undefined;
  const end: GateEnd = {
    passed: false,
    output: `${ran.output}\n[The gate ${failure}.]`.trimStart(),
    tests: summary,
    hooked,
    onlyTestsFailed: (keepGoing && (await haveOnlyTestsFailed(run, execution, ran))) || undefined,
    fault: ran.refusedWrite ? { kind: 'refused-write', ...ran.refusedWrite } : kind && { kind },
  };
  return { tests, end };
}

/** Why a line that ended well has failed all the same. With `keepGoing`, runners were told to report success. */
function hiddenFailureIn({ tests = [], unexplained }: Results, keepGoing: boolean): string | undefined {
  // Otherwise the line has lost an exit code, unless it ran those tests again and they passed.
  const passed = new Set(tests.filter(({ status }) => status === 'passed').map(labelOf));
  const failed = tests.filter((test) =>
    keepGoing ? isFailure(test) : test.status === 'failed' && !passed.has(labelOf(test)),
  );
  if (failed.length > 0) return `has ${counted(failed.length, 'failed test')}`;
  return keepGoing && unexplained ? 'has a test runner that failed' : undefined;
}

async function haveOnlyTestsFailed(run: Run, { gate, tree }: Execution, ran: Results & { code?: number }) {
  const failures = ran.tests?.filter(isFailure) ?? [];
  const areNamed = failures.length <= LIMITS.namedFailures && failures.every(({ status }) => status === 'failed');
  if (failures.length === 0 || !areNamed || ran.unexplained || ran.code === undefined) return false;
  const read = run.repository.reader(tree);
  const restRan = ran.code === 0 || (!ran.hooked && (await isLoneRunner(gate.command, read)));
  return restRan && !(await demandsCoverage(gate.command, await run.repository.rootNames(tree), read));
}

export async function xmlFilesIn(worktree: Worktree, { kind }: Gate, since: number): Promise<string[]> {
  if (kind !== 'test') return [];
  const excluded = ['node_modules/', ...(worktree.slot.record.setUp?.paths ?? [])].map((path) => `--exclude=${path}`);
  const files = await worktree.git.list(['ls-files', '-z', '--others', ...excluded]);
  // The times of files lag a little behind the clock.
  const isFresh = (file: string) => (statsOf(join(worktree.path, file))?.mtimeMs ?? 0) >= since - 20;
  return files.filter((file) => file.endsWith('.xml') && isFresh(file));
}
