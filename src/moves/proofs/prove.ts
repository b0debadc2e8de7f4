// The first run of a proof, which says whether its finding is reproduced.
import { isAgentConfiguration } from '../../agents/configuration-paths.js';
import { foldersOf, withFiles } from '../../git/trees.js';
import { isProved, type Finding, type Remark } from '../../model/finding.js';
import { isReportOnly } from '../../model/gates.js';
import type { CodeVersion } from '../../model/job.js';
import { canProve } from '../../model/next-move.js';
import { headOf, type Track } from '../../model/state.js';
import { proofPathFault, type ProofRun } from '../../project/proof.js';
import { settleGates } from '../gates/settle.js';
import { allFinished, type Run } from '../run.js';
import { narrowableGates, passesWithout, runAlone, runWithSuite } from './run-proof.js';

const STATUS = { passes: 'not_reproduced', fails: 'reproduced', broken: 'invalid' } as const;
const ACTIONS = {
  reproduced: 'proof reproduced',
  not_reproduced: 'proof not reproduced',
  invalid: 'proof invalid',
  fixed: 'proof fixed',
} as const;

export const proofRemark = ({ id }: Finding, proofStatus: keyof typeof ACTIONS, text: string): Remark => ({
  finding: id,
  by: 'engine',
  text,
  proofStatus,
  action: ACTIONS[proofStatus],
});

export async function prove(run: Run, track: Track, findings: readonly Finding[]): Promise<void> {
  const head = headOf(track);
  const canNarrow = (await narrowableGates(run, track, head.tree)).length > 0;
  // A fix will replace this tree, so its suite makes room.
  if (canNarrow && !isReportOnly(run.state)) await run.shared.gateJobs.stop(track.id);
  else await settleGates(run, track).done;
  if (!canProve(run.state, track)) return;

  const modes = await modesIn(run, track);
  const trials = findings.map(async (finding): Promise<Remark> => {
    const { path = '', content = '' } = finding.proof ?? {};
    const fault = faultOf(path, modes);
    if (fault) return proofRemark(finding, 'invalid', fault);
    modes.set(path.toLowerCase(), '100644');
    const { result, output } = await tryProof(run, track, head, { path, content });
    return proofRemark(finding, STATUS[result], output);
  });
  run.record({ type: 'remarked', track: track.id, remarks: await allFinished(trials) });
}

/** Adds a proof to a commit, and runs it there. */
export async function tryProof(
  run: Run,
  track: Track,
  at: CodeVersion,
  proof: { path: string; content: string },
): Promise<ProofRun> {
  const tree = await withFiles(run.repository, at.tree, [proof]);
  if (tree === at.tree) return { result: 'broken', output: 'Git does not allow that path.' };
  const version = await run.repository.commit(tree, [at.commit], 'Try a proof');
  const alone = await runAlone(run, track, version, proof.path);
  if (alone) return alone;
  if (await passesWithout(run, track, at)) return runWithSuite(run, track, version, proof.path);
  return { result: 'broken', output: 'It could not be run by itself, and the tests fail without it too.' };
}

/** By path in lower case, since two names that differ only in case are one file on some systems. */
async function modesIn(run: Run, track: Track): Promise<Map<string, string>> {
  const entries = await run.repository.git.list(['ls-tree', '-r', '-t', '-z', '--full-tree', headOf(track).tree]);
  const modes = new Map(
    entries.map((entry) => [entry.slice(entry.indexOf('\t') + 1).toLowerCase(), entry.slice(0, 6)]),
  );
  for (const { proof } of track.findings.filter(isProved)) modes.set(proof?.path.toLowerCase() ?? '', '100644');
  return modes;
}

function faultOf(path: string, modes: ReadonlyMap<string, string>): string | undefined {
  const fault = proofPathFault(path);
  if (fault) return fault;
  if (isAgentConfiguration(path)) return "The path is an agent's configuration.";
  if (modes.has(path.toLowerCase())) return 'The path exists already.';
  const crossed = foldersOf(path).find((folder) => (modes.get(folder.toLowerCase()) ?? '040000') !== '040000');
  return crossed && `The path goes through ${crossed}, which is a link or a file.`;
}
