// A proof is a test that a reviewer wrote. The engine runs it with the project's own gate, never with a reviewer's command.
import { isAgentConfiguration } from '../agents/configuration-paths.js';
import { foldersOf, withFiles, withoutFiles } from '../git/trees.js';
import { isProved, type Finding, type Remark } from '../model/finding.js';
import { gatesOf, lastResult } from '../model/gates.js';
import type { CodeVersion } from '../model/job.js';
import { headOf, roundOf, type Track } from '../model/state.js';
import { failedToLoad, proofCommand, proofPathFault } from '../project/proof.js';
import { runGates } from './gate.js';
import { revise } from './revise.js';
import { allFinished, type Run } from './run.js';

const remarkOn = ({ id }: Finding, proofStatus: NonNullable<Remark['proofStatus']>, text: string): Remark => ({
  finding: id,
  by: 'engine',
  text,
  proofStatus,
  action: proofStatus === 'not_reproduced' ? 'proof not reproduced' : `proof ${proofStatus}`,
});

/** Tries each proof on the track's head, on which the gates have passed. */
export async function prove(run: Run, track: Track, findings: readonly Finding[]): Promise<void> {
  const head = headOf(track);
  const entries = await run.repository.git.list(['ls-tree', '-r', '-t', '-z', '--full-tree', head.tree]);
  // In lower case, since two names that differ only in case are one file on some systems.
  const modes = new Map(
    entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1).toLowerCase(), entry.slice(0, 6)]),
  );
  for (const { proof } of track.findings.filter(isProved)) modes.set(proof?.path.toLowerCase() ?? '', '100644');

  const trials = findings.map(async (finding): Promise<Remark> => {
    const { path = '', content = '' } = finding.proof ?? {};
    const fault = faultOf(path, modes);
    if (fault) return remarkOn(finding, 'invalid', fault);
    modes.set(path.toLowerCase(), '100644');
    const tree = await withFiles(run.repository, head.tree, [{ path, content }]);
    if (tree === head.tree) return remarkOn(finding, 'invalid', 'Git does not allow that path.');
    const version = await run.repository.commit(tree, [head.commit], 'Try a proof');
    const { passed, output, built } = await runProof(run, track, version, path);
    if (passed) return remarkOn(finding, 'not_reproduced', output);
    return remarkOn(finding, built && !failedToLoad(output, path) ? 'reproduced' : 'invalid', output);
  });
  run.record({ type: 'remarked', track: track.id, remarks: await allFinished(trials) });
}

function faultOf(path: string, modes: ReadonlyMap<string, string>): string | undefined {
  const fault = proofPathFault(path);
  if (fault) return fault;
  if (isAgentConfiguration(path)) return "The path is an agent's configuration.";
  if (modes.has(path.toLowerCase())) return 'The path exists already.';
  const crossed = foldersOf(path).find((folder) => (modes.get(folder.toLowerCase()) ?? '040000') !== '040000');
  return crossed && `The path goes through ${crossed}, which is a link or a file.`;
}

/** Runs the test gate on a commit that holds the proof: on that file alone, where the runner is known. */
async function runProof(run: Run, track: Track, version: CodeVersion, path: string, gated?: Promise<unknown>) {
  const all = gatesOf(run.state, track);
  const test = all.find(({ kind }) => kind === 'test');
  const command = test && (await proofCommand(test.command, path, run.repository.reader(version.tree)));
  const gates = all.map((gate) => (gate === test && command ? { ...gate, command } : gate));
  await gated;
  const resultOf = () => gates.map((gate) => lastResult(run.state, gate, version.tree)).findLast((result) => result);
  const hasFailed = gates.some((gate) => lastResult(run.state, gate, version.tree)?.passed === false);
  const passed = !hasFailed && (await runGates(run, { track: track.id, version, gates, purpose: 'proof' }));
  return { passed, output: resultOf()?.output ?? '', built: resultOf()?.kind === 'test' };
}

/** Runs again the proofs of findings that a fix claims to settle. */
export async function retryProofs(
  run: Run,
  track: Track,
  at: CodeVersion,
  findings: readonly Finding[],
  gated: Promise<unknown>,
) {
  const results = await allFinished(
    findings.filter(isProved).map(async (finding) => {
      const { path = '', content } = finding.proof ?? {};
      const intact = (await run.repository.bytes(at.tree, path))?.toString() === content;
      return { finding, ...(intact ? await runProof(run, track, at, path, gated) : { passed: false, output: '' }) };
    }),
  );
  return {
    remarks: results.filter(({ passed }) => passed).map(({ finding, output }) => remarkOn(finding, 'fixed', output)),
    stillFailing: results.filter(({ passed }) => !passed).map(({ finding }) => finding.id),
  };
}

export async function dropProofs(run: Run, track: Track, findings: readonly Finding[]): Promise<void> {
  const head = headOf(track);
  const remarks = findings.map(({ id }): Remark => ({ finding: id, by: 'engine', action: 'proof dropped', text: '' }));
  // Only the proof as it was written is the engine's to remove.
  const paths: string[] = [];
  for (const { path, content } of findings.flatMap(({ proof }) => proof ?? [])) {
    if ((await run.repository.bytes(head.tree, path))?.toString() === content) paths.push(path);
  }
  if (paths.length === 0) {
    run.record({ type: 'remarked', track: track.id, remarks });
    return;
  }
  const summary = `Drop the proof of ${findings.map(({ id }) => id).join(', ')}`;
  const version = await run.repository.commit(
    await withoutFiles(run.repository, head.tree, paths),
    [head.commit],
    summary,
  );
  await revise(run, track, [{ kind: 'unproved', round: roundOf(track), version, summary, remarks }]);
}
