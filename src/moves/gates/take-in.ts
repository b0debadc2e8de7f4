// What the gates' work adds to a track: the files that they rewrote, and the findings on its tests.
import { graft } from '../../git/trees.js';
import { isSameAs, type EngineFinding } from '../../model/examination.js';
import type { Remark } from '../../model/finding.js';
import { assignIds, isSerious, type Proposed } from '../../model/intake.js';
import { findingsOf, headOf, roundOf, type Track } from '../../model/state.js';
import { listed } from '../../model/words.js';
import { dismissedEngineFindings } from '../dismissals.js';
import { revise } from '../revise.js';
import type { Run } from '../run.js';

export async function takeRewrites(run: Run, track: Track, from: { tree: string; paths: string[] }): Promise<void> {
  const head = headOf(track);
  const tree = await graft(run.repository, head.tree, from.tree, (path) => from.paths.includes(path));
  const version = await run.repository.commit(tree, [head.commit], 'Take in what the gates regenerate');
  const summary = `The gates rewrote ${listed(from.paths)}, which is now part of the change.`;
  await revise(run, track, [{ kind: 'regenerated', round: roundOf(track), version, summary }]);
  run.notice(summary);
}

export function raiseFindings(run: Run, track: Track, seen: readonly EngineFinding[]): void {
  const { commit } = headOf(track);
  const news = seen
    .filter((it) => !track.findings.some(isSameAs(it)))
    .map((it): Proposed => ({
      ...it,
      fingerprint: it.id,
      origin: 'engine',
      raisedBy: ['engine'],
      status: isSerious(it) ? 'open' : 'note',
      commit,
    }));
  const remarks = seen
    .flatMap((it) => track.findings.find(isSameAs(it)) ?? [])
    .map(({ id }): Remark => ({
      finding: id,
      by: 'engine',
      action: 'raised again',
      text: 'It is still so.',
      status: 'open',
    }));
  const findings = assignIds(news, findingsOf(run.state));
  run.record(
    { type: 'raised', track: track.id, findings },
    { type: 'remarked', track: track.id, remarks: [...remarks, ...dismissedEngineFindings(run, findings)] },
  );
}
