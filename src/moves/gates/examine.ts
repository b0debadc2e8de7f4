// Once the gates pass: which tests are gone, which are flaky, and whether the new ones need the change.
import { graft, withFiles } from '../../git/trees.js';
import type { FileChange } from '../../model/change.js';
import { isSameAs, type EngineFinding, type Examination } from '../../model/examination.js';
import { isOpen, isProved } from '../../model/finding.js';
import { gateBaseOf, gatesOf, lastResult, withEarlier } from '../../model/gates.js';
import type { CodeVersion } from '../../model/job.js';
import { LIMITS } from '../../model/limits.js';
import { Halt } from '../../model/outcome.js';
import { findingsOf, headOf, MAIN, type Track } from '../../model/state.js';
import { labelOf, unmatched, type Test } from '../../model/test-results.js';
import { traitsOf } from '../../model/track-kinds.js';
import { removedTests } from '../../project/removed-tests.js';
import { isAboutTests } from '../../project/tampering.js';
import { mayAffectOldTests, splitChange, type TestChange } from '../../project/test-change.js';
import { flakyFindings, hollowFinding, removalFindings } from '../../project/test-findings.js';
import type { Run } from '../run.js';
import { passingTests, testsLost } from './experiment.js';
import { runGates } from './run-gates.js';
import { testsOn } from './stored.js';

export async function examine(run: Run, track: Track, signal: AbortSignal): Promise<void> {
  const head = headOf(track);
  const changes = await ownChanges(run, track);
  const split = await splitChange(changes, run.repository.reader(track.base.tree), run.repository.reader(head.tree));
  const tested = split && (await testTheTests(run, track, split, signal));
  const found = [
    ...(await removals(run, track, changes, signal)),
    ...flakyFindings(addedFlakyTests(run, track, changes)),
    ...(tested?.findings ?? []),
  ];
  signal.throwIfAborted();
  // The same finding may have been ruled on in another track, such as a step of which this is the joined result.
  const others = findingsOf(run.state).filter((it) => !isOpen(it) && it.status !== 'resolved');
  const findings = found.filter((it) => !others.some(isSameAs(it)));
  const examination = { testFiles: [], proving: [], hunks: [], ...tested, tree: head.tree, findings };
  if (headOf(track).tree === head.tree) run.record({ type: 'examined', track: track.id, examination });
}

/** A reviewer's proof is no part of what the author claims. */
async function ownChanges(run: Run, track: Track): Promise<FileChange[]> {
  const proofs = track.findings.filter(isProved).map(({ proof }) => proof?.path);
  const changes = await run.diff(track.base, headOf(track)).catch((error: unknown) => {
    // The critic's call says that the diff is too large.
    if (error instanceof Halt) return [];
    throw error;
  });
  return changes.filter(({ path }) => !proofs.includes(path));
}

/** Runs the new and changed tests without the change's source. */
async function testTheTests(run: Run, track: Track, split: TestChange, signal: AbortSignal) {
  const suites = passingTests(run, track, split.testFiles);
  if (suites.length === 0) return undefined;
  const { repository } = run;
  const withTests = await graft(repository, track.base.tree, headOf(track).tree, (path) => split.kept.includes(path));
  const tree = await withFiles(repository, withTests, split.spliced);

  const lost: Test[] = [];
  for (const suite of suites)
    lost.push(...(await testsLost(run, track, suite, { tree, only: split.testFiles, signal })));
  // A file that does not compile takes its old tests down with it, and they prove nothing.
  const own = lost.filter(({ name }) => split.names.some((written) => name.includes(written)));
  const proving = own.length > 0 ? own : lost;
  const testFiles = [...new Set(suites.flatMap(({ tests }) => tests.flatMap(({ file }) => file ?? [])))];
  const claim = track.revisions.findLast(({ behaviour }) => behaviour)?.behaviour;
  const isRefactoring = !split.addsTests || claim === 'unchanged';
  return {
    testFiles,
    proving: proving.slice(0, LIMITS.namedFailures),
    hunks: split.hunks,
    findings: proving.length === 0 ? [hollowFinding(testFiles, isRefactoring)] : [],
  } satisfies Omit<Examination, 'tree'>;
}

/** What the track's tests are compared with: the parent branch, as it was when the work last took it in. */
function baseOf(run: Run, track: Track): CodeVersion {
  return traitsOf(track).isUsersWork ? gateBaseOf(run.state) : track.base;
}

async function removals(run: Run, track: Track, changes: FileChange[], signal: AbortSignal): Promise<EngineFinding[]> {
  const [base, head] = [baseOf(run, track), headOf(track)];
  const all = gatesOf(run.state, track);
  const listing = all.filter((gate) => testsOn(run, gate, head.tree) ?? testsOn(run, gate, base.tree));
  // The joined result answers for a plan's steps.
  if (track.id === MAIN && changes.some(mayAffectOldTests)) {
    const unknown = listing.filter((gate) => gate.source !== 'flag' && !testsOn(run, gate, base.tree));
    const gates = withEarlier(unknown, all);
    await runGates(run, { track: track.id, version: base, gates, purpose: 'base', signal, since: 0 });
  }
  const [before = [], after = []] = [base, head].map(({ tree }) =>
    listing.flatMap((gate) => testsOn(run, gate, tree) ?? []),
  );
  // What the diff shows has been raised already, in time for the critic.
  const raised = new Set(
    track.findings.filter((it) => isAboutTests(it) && it.status !== 'resolved').map(({ file }) => file),
  );
  const renamedTo = new Map(changes.map(({ path, oldPath }) => [oldPath, path]));
  const removed = removedTests(before, after, changes);
  return removalFindings(removed.filter(({ file = '' }) => !raised.has(renamedTo.get(file) ?? file)));
}

/** The tests that failed on this tree before they passed, and that the change added. */
function addedFlakyTests(run: Run, track: Track, changes: FileChange[]): Test[] {
  const { tree } = headOf(track);
  return gatesOf(run.state, track).flatMap((gate) => {
    const runs = run.state.gateRuns.filter((it) => it.tree === tree && it.command === gate.command && !it.only);
    const failed = new Map(runs.flatMap(({ tests }) => tests?.failures ?? []).map((test) => [labelOf(test), test]));
    const flaky = unmatched([...failed.values()], lastResult(run.state, gate, tree)?.tests?.failures ?? [], labelOf);
    const before = testsOn(run, gate, baseOf(run, track).tree);
    return before ? unmatched(flaky, before, labelOf) : flaky.filter((test) => isWrittenIn(changes, test));
  });
}

/** Whether the diff adds the test's file, or a line with its name. */
function isWrittenIn(changes: FileChange[], { file, name }: Test): boolean {
  const change = changes.find(({ path }) => path === file);
  const ownName = name.split(/ > |::/).at(-1) ?? name;
  const hasName = (sign: string) => change?.patch.split('\n').some((it) => it.startsWith(sign) && it.includes(ownName));
  return change?.status === 'added' || (hasName('+') === true && !hasName('-'));
}
