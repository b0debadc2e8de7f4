// A reproduced proof from then on: it goes to the fixer, must stay a proof, must pass, and leaves with a rejected finding.
import * as z from 'zod';
import { withFiles, withoutFiles } from '../../git/trees.js';
import { isProved, type Finding, type Remark } from '../../model/finding.js';
import { codeVersionSchema, type CodeVersion } from '../../model/job.js';
import { headOf, roundOf, type Track } from '../../model/state.js';
import { resultAmong, type ProofRun } from '../../project/proof.js';
import { hashOf } from '../../store/hash.js';
import { settleGates } from '../gates/settle.js';
import { testsOn } from '../gates/stored.js';
import { revise } from '../revise.js';
import { allFinished, type Run } from '../run.js';
import { proofRemark, tryProof } from './prove.js';
import { narrowableGates, runAlone, runWithSuite, testGatesOf } from './run-proof.js';

type Proved = Finding & Required<Pick<Finding, 'proof'>>;

const withStandingProof = (findings: readonly Finding[]): Proved[] =>
  findings.filter(
    (it): it is Proved => Boolean(it.proof) && isProved(it) && it.status !== 'rejected' && it.status !== 'dismissed',
  );

const textIn = async (run: Run, tree: string, path: string) => (await run.repository.bytes(tree, path))?.toString();

/** The fixer starts with the proofs in place. The commit is journalled, since the call is known by it. */
export async function withProofs(run: Run, head: CodeVersion, findings: readonly Finding[]): Promise<CodeVersion> {
  const missing = [];
  for (const { proof } of withStandingProof(findings))
    if ((await textIn(run, head.tree, proof.path)) === undefined) missing.push(proof);
  const tree = await withFiles(run.repository, head.tree, missing);
  if (tree === head.tree) return head;
  return run.once(`proofs-${head.commit}-${tree}`, codeVersionSchema, () =>
    run.repository.commit(tree, [head.commit], 'Add proofs'),
  );
}

/** An edit to a proof counts only if it still fails on the commit where it was reproduced. */
async function stillProves(run: Run, track: Track, { proof, thread }: Proved, content: string | undefined) {
  if (content === undefined || content === proof.content) return content !== undefined;
  const reproduced = thread.find(({ proofStatus }) => proofStatus === 'reproduced')?.seq ?? 0;
  const at = track.revisions.findLast(({ seq }) => seq < reproduced) ?? track.base;
  const edited = { path: proof.path, content };
  return run.once(`edited-proof-${hashOf(at.tree, edited)}`, z.boolean(), async () => {
    return (await tryProof(run, track, at, edited)).result === 'fails';
  });
}

/** The tree with each proof put back that was removed, or edited so that it proves nothing. */
export async function withProofsIntact(run: Run, track: Track, tree: string, findings: readonly Finding[]) {
  const spoiled = [];
  for (const finding of withStandingProof(findings)) {
    const content = await textIn(run, tree, finding.proof.path);
    if (!(await stillProves(run, track, finding, content))) spoiled.push(finding.proof);
  }
  return withFiles(run.repository, tree, spoiled);
}

/**
 * Which proofs pass on the track's newest tree. If that tree may be approved, its suite is needed anyway and tells.
 * Otherwise they run by themselves, and the suite makes room.
 */
export async function retryProofs(run: Run, track: Track, findings: readonly Finding[], mayBeApproved: boolean) {
  const proved = withStandingProof(findings);
  if (proved.length === 0) return { remarks: [], stillFailing: [] };
  const head = headOf(track);
  if (mayBeApproved || (await narrowableGates(run, track, head.tree)).length === 0) await settleGates(run, track).done;
  else await run.shared.gateJobs.stop(track.id);

  const tests = testGatesOf(run, track).flatMap((gate) => testsOn(run, gate, head.tree) ?? []);
  const retry = async (finding: Proved): Promise<ProofRun | undefined> => {
    const { path } = finding.proof;
    if (!(await stillProves(run, track, finding, await textIn(run, head.tree, path)))) return undefined;
    return (
      resultAmong(tests, path, '') ?? (await runAlone(run, track, head, path)) ?? runWithSuite(run, track, head, path)
    );
  };
  const runs = await allFinished(proved.map(async (finding) => ({ finding, ...(await retry(finding)) })));
  const fixed = runs.filter(({ result }) => result === 'passes');
  return {
    remarks: fixed.map(({ finding, output = '' }) => proofRemark(finding, 'fixed', output)),
    stillFailing: runs.filter((it) => !fixed.includes(it)).map(({ finding }) => finding.id),
  };
}

export async function dropProofs(run: Run, track: Track, findings: readonly Finding[]): Promise<void> {
  const head = headOf(track);
  const remarks = findings.map(({ id }): Remark => ({ finding: id, by: 'engine', action: 'proof dropped', text: '' }));
  // What the user has made of the file is not the engine's to remove.
  const authored = track.revisions.findLast(({ kind }) => kind === 'fix') ?? track.base;
  const paths: string[] = [];
  for (const { path, content } of findings.flatMap(({ proof }) => proof ?? [])) {
    const now = await textIn(run, head.tree, path);
    if (now !== undefined && [content, await textIn(run, authored.tree, path)].includes(now)) paths.push(path);
  }
  if (paths.length === 0) {
    run.record({ type: 'remarked', track: track.id, remarks });
    return;
  }
  const summary = `Drop the proof of ${findings.map(({ id }) => id).join(', ')}`;
  const tree = await withoutFiles(run.repository, head.tree, paths);
  const version = await run.repository.commit(tree, [head.commit], summary);
  await revise(run, track, [{ kind: 'unproved', round: roundOf(track), version, summary, remarks }]);
}
