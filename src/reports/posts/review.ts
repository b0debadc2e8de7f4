// The texts of a review that is posted on a pull request.
import { isOpen, placeOf, stands, type Finding } from '../../model/finding.js';
import { trackOf, type RunState } from '../../model/state.js';
import { counted, listed, short } from '../../model/words.js';
import { finalOf } from '../final.js';
import { asLine, asText, fitted } from './text.js';

export function findingAsComment(finding: Finding, place = ''): string {
  const { severity, summary, evidence, impact, recommendation, proofStatus } = finding;
  const weight = isOpen(finding) ? severity : `${severity}, not blocking`;
  return fitted([
    `**${asLine(summary, 500)}** (${weight})${place && ` at ${asLine(place)}`}`,
    evidence && asText(evidence),
    proofStatus === 'reproduced' && 'A test that was written for this finding fails on the change.',
    impact && `Impact: ${asLine(impact, 1000)}`,
    recommendation && `Suggestion:\n${asText(recommendation)}`,
  ]);
}

/** `unplaced` are those of the new findings that are about no line of the diff. */
export function describeReview(state: RunState, { news, unplaced }: Record<'news' | 'unplaced', Finding[]>): string {
  const main = trackOf(state);
  const findings = main?.findings ?? [];
  const since = state.job.workflow === 'review' && state.job.since ? state.job.earlier?.commit : undefined;
  const open = findings.filter(isOpen).length;
  const stillStanding = findings.filter((it) => stands(it) && !news.includes(it)).length;
  const mended = findings.filter(({ status }) => status === 'resolved').length;
  const unread = finalOf(state).unreviewed_files.map(({ path, why }) => `${path} (${why})`);
  const sentences = [
    `Adversarial Loop reviewed ${since ? `what is new from ${short(since)} to ` : ''}${short(state.origin.base.commit)}.`,
    open > 0 ? `${counted(open, 'finding')} to deal with.` : asLine(main?.outcome?.message ?? ''),
    stillStanding > 0 && `Still standing from earlier reviews: ${stillStanding}.`,
    mended > 0 && `Mended since the last review: ${mended}.`,
  ];
  return fitted([
    sentences.filter(Boolean).join(' '),
    unread.length > 0 && `Not reviewed: ${asLine(listed(unread), 1000)}.`,
    ...unplaced.map((finding) => findingAsComment(finding, placeOf(finding))),
  ]);
}
