import type { ReportedFinding } from '../model/finding.js';
import type { CodeVersion } from '../model/job.js';
import { criteriaOf, requirementsOf } from '../model/spec-items.js';
import type { RunState, Track } from '../model/state.js';
import { traitsOf } from '../model/track-kinds.js';
import { decodeText } from '../store/text.js';
import type { Run } from './run.js';
import { checkPlan } from '../model/plan-check.js';
import { parsePlan } from '../model/plan.js';

/** Where a spec or a plan is written. One that only leads to steps never lands, so its name cannot clash. */
export const documentPathOf = ({ job }: RunState, { kind }: Pick<Track, 'kind'>): string =>
  'output' in job ? job.output : `${kind}.md`;

export async function readDocument(run: Run, track: Track, { tree }: CodeVersion): Promise<string> {
  const path = documentPathOf(run.state, track);
  return decodeText((await run.repository.bytes(tree, path)) ?? new Uint8Array(), path);
}

/** What is wrong with a document's structure. No reviewer can wave these through. */
export async function checkDocument(run: Run, track: Track, version: CodeVersion): Promise<ReportedFinding[]> {
  const { job } = run.state;
  const text = await readDocument(run, track, version);
  const fault = (summary: string, line?: number): ReportedFinding => ({
    severity: 'major',
    file: documentPathOf(run.state, track),
    line,
    summary,
  });
  if (traitsOf(track).document === 'spec') {
    return [
      ...(requirementsOf(text).length === 0 ? [fault('The spec has no requirements with ids R1, R2…')] : []),
      ...(criteriaOf(text).length === 0 ? [fault('The spec has no acceptance criteria with ids AC1, AC2…')] : []),
    ];
  }
  const findingIds = job.workflow === 'plan' ? job.findings.flatMap(({ id }) => id ?? []) : [];
  return checkPlan(parsePlan(text), { spec: track.task, findingIds }).map(({ message, line }) => fault(message, line));
}
