// What reviewers have said about acceptance criteria.
import type { ReportedFinding } from './finding.js';
import { isSerious } from './intake.js';
import type { Criterion } from './replies.js';
import type { Track } from './state.js';
import { namesId } from './words.js';

export function namesCriterion(finding: ReportedFinding, id: string): boolean {
  const text = [finding.id, finding.summary, finding.evidence, finding.impact].join(' ');
  return isSerious(finding) && namesId(text, id);
}

/** An unmet criterion becomes a finding, unless one names it already: otherwise nobody would have to settle it. */
export const findingsForUnmet = (
  criteria: readonly Criterion[],
  findings: readonly ReportedFinding[],
): (ReportedFinding & { id: string })[] =>
  criteria
    .filter(({ id, status }) => status === 'unmet' && !findings.some((finding) => namesCriterion(finding, id)))
    .map(({ id, evidence }) => ({ id, severity: 'major', summary: `Acceptance criterion ${id} is not met`, evidence }));

/** One that nobody reports on stays as it was. */
export function joinCriteria(known: readonly Criterion[], reported: readonly Criterion[]): Criterion[] {
  const joined = new Map(known.map((criterion) => [criterion.id.toLowerCase(), criterion]));
  for (const status of ['met', 'unmet']) {
    for (const criterion of reported)
      if (criterion.status === status) joined.set(criterion.id.toLowerCase(), criterion);
  }
  return [...joined.values()];
}

/** The ids of those that no critic or verifier has called met or unmet. */
export function neverChecked({ reviews }: Track): string[] {
  const said = reviews.flatMap(({ criteria = [] }) => criteria);
  const unchecked = said.filter(({ status }) => status === 'unchecked');
  return joinCriteria(unchecked, said).flatMap(({ id, status }) => (status === 'unchecked' ? id : []));
}
