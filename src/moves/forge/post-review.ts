// One review of a pull request: a comment at the line of each new finding, and a text that sums up.
import parseDiff from 'parse-diff';
import { lastReviewIn, postedFindingsIn } from '../../forge/earlier-review.js';
import type { LineComment } from '../../forge/forge.js';
import { withMark } from '../../forge/marks.js';
import type { FileChange } from '../../model/change.js';
import { isOpen, rank, stands, type Finding } from '../../model/finding.js';
import type { PostedFinding } from '../../model/forge.js';
import { isApproved } from '../../model/outcome.js';
import { REVIEW_KEY } from '../../model/pull-request.js';
import { isSameFinding } from '../../model/similarity.js';
import { trackOf, trustedBaseOf } from '../../model/state.js';
import { oneLine } from '../../model/words.js';
import { masked } from '../../reports/masked.js';
import { describeReview, findingAsComment } from '../../reports/posts/review.js';
import type { Run } from '../run.js';
import type { Site } from './site.js';

/** A mark shares a forge's limit on length with the text before it. */
const FINDINGS_IN_MARK = 50;

export async function postReview(run: Run, { forge }: Site, number: number): Promise<void> {
  const state = masked(run.state);
  const { commit } = state.origin.base;
  const against = trustedBaseOf(state);
  const main = trackOf(state);
  const threads = await forge.threads(number);
  const earlier = lastReviewIn(threads);
  const said = [...postedFindingsIn(threads).map(({ finding }) => finding), ...(earlier?.findings ?? [])];
  const standing = withoutRepeats(rank(main?.findings.filter(stands) ?? []));
  const news = standing.filter((finding) => !said.some((it) => isSameFinding(it, postedOf(finding))));

  // GitLab takes a review in pieces, so one that was cut short has its comments and lacks its text.
  const isSummedUp =
    earlier?.commit === commit && standing.every((it) => earlier.findings.some(({ id }) => id === it.id));
  if (news.length > 0 || !isSummedUp) {
    const changes = await run.diff(against, state.origin.base);
    const placed = new Map(news.map((finding) => [finding, lineCommentOf(finding, changes)]));
    const text = describeReview(state, { news, unplaced: news.filter((finding) => !placed.get(finding)) });
    // A later review may skip this commit only if this one read all of it, and its mark can hold all that stands.
    const isWhole = isApproved(main?.outcome) || main?.outcome?.code === 'FINDINGS_OPEN';
    const findings = standing.slice(0, FINDINGS_IN_MARK).map(postedOf);
    const body = withMark(text, {
      type: 'review',
      commit,
      against: against.commit,
      findings,
      isWhole: isWhole && findings.length === standing.length,
    });
    await forge.postReview(number, { commit, body, comments: [...placed.values()].flatMap((it) => it ?? []) });
  }
  run.record({ type: 'posted', keys: [REVIEW_KEY] });
}

/** A critic may raise again what it was only asked to rule on. */
function withoutRepeats(findings: readonly Finding[]): Finding[] {
  const earlier = findings.filter(({ postedEarlier }) => postedEarlier);
  const repeats = (finding: Finding) =>
    earlier.some((it) => it.status === finding.status && isSameFinding(postedOf(it), postedOf(finding)));
  return findings.filter((finding) => earlier.includes(finding) || !repeats(finding));
}

function postedOf(finding: Finding): PostedFinding {
  const { id, severity, file, line, summary } = finding;
  return { id, severity, file, line, summary: oneLine(summary, 160), blocks: isOpen(finding) };
}

/** Undefined unless the pull request's diff shows the finding's line: a forge takes a comment nowhere else. */
function lineCommentOf(finding: Finding, changes: readonly FileChange[]): LineComment | undefined {
  const { line } = finding;
  const change = changes.find(({ path }) => path === finding.file);
  const lines = parseDiff(change?.patch).flatMap(({ chunks }) => chunks.flatMap((chunk) => chunk.changes));
  const shown = lines.find((it) => (it.type === 'normal' ? it.ln2 === line : it.type === 'add' && it.ln === line));
  if (!change || !shown || line === undefined) return undefined;
  return {
    file: change.path,
    line,
    oldFile: change.oldPath ?? change.path,
    oldLine: shown.type === 'normal' ? shown.ln1 : undefined,
    body: withMark(findingAsComment(finding), { type: 'finding', finding: postedOf(finding) }),
  };
}
