// What each reviewer's reply counts for. These are the only places where a reply becomes a verdict.
import { canBeOverruled } from './approval.js';
import { findingsForUnmet, joinCriteria, namesCriterion } from './criteria-verdicts.js';
import { matchDismissals, type Dismissal } from './dismissal.js';
import { isAtLeast, type Finding, type FindingStatus, type Remark, type ReportedFinding } from './finding.js';
import { isSerious, mergeDuplicates, type Proposed } from './intake.js';
import type { Criterion, Reply } from './replies.js';
import { isSameFinding } from './similarity.js';
import { oneLine } from './words.js';

export interface Reading {
  approved: boolean;
  findings: Proposed[];
  remarks: Remark[];
}

const propose = (finding: ReportedFinding, by: string, commit: string, blocking: boolean): Proposed => ({
  ...finding,
  origin: 'reviewer',
  raisedBy: [by],
  commit,
  status: blocking ? 'open' : 'note',
});

export const entryFor = <Entry extends { id: string }>(entries: readonly Entry[], id: string): Entry | undefined =>
  entries.find((entry) => entry.id.toLowerCase() === id.toLowerCase());

interface Critique {
  by: string;
  member?: string;
  reply: Reply<'critique'>;
  /** The engine's own findings that this call was to rule on. */
  sent?: readonly Finding[];
}

export function readCritiques(
  critiques: readonly Critique[],
  { commit, criteria: asked }: { commit: string; criteria: readonly string[] },
): Reading & { criteria: Criterion[] } {
  const proposed = critiques.map(({ by, member = by, reply }) => {
    const findings = reply.findings.map((it) => propose(it, by, commit, isSerious(it) || reply.verdict !== 'APPROVE'));
    const unmet = findingsForUnmet(reply.criteria, findings).map((it) => propose(it, by, commit, true));
    return [...findings, ...unmet].map((it) => ({ ...it, members: [member] }));
  });
  const findings = mergeDuplicates(proposed);
  const sent = new Set(critiques.flatMap((critique) => critique.sent ?? []));
  return {
    approved:
      critiques.every(({ reply }) => reply.verdict === 'APPROVE') && findings.every((it) => it.status === 'note'),
    findings,
    remarks: [...sent].flatMap((finding) => rulingOn(finding, critiques)),
    criteria: joinCriteria(
      asked.map((id) => ({ id, status: 'unchecked' })),
      critiques.flatMap(({ reply }) => reply.criteria),
    ),
  };
}

/** An engine's finding closes only if every critic that had it rejects it. Nothing was fixed, so none is resolved. */
function rulingOn(finding: Finding, critiques: readonly Critique[]): Remark[] {
  const results = critiques
    .filter(({ sent }) => sent?.includes(finding))
    .map(({ reply }) => entryFor(reply.results ?? [], finding.id));
  const said = results.flatMap((result): Remark[] =>
    result ? [{ finding: finding.id, by: 'critic', action: result.status, text: result.evidence ?? '' }] : [],
  );
  // Only what an earlier review of a pull request found can have been mended since.
  const isResolved = finding.postedEarlier && results.every((result) => result?.status === 'resolved');
  if (isResolved) return said.map((remark) => ({ ...remark, status: 'resolved' }));
  const isRejected = results.every((result) => result?.status === 'rejected');
  return isRejected ? said.map((remark) => ({ ...remark, status: 'rejected' })) : said;
}

interface VerificationContext {
  by: string;
  commit: string;
  sent: readonly Finding[];
  known: readonly Finding[];
  /** Those that hold for this commit. */
  dismissals: readonly Dismissal[];
  /** Findings that the engine knows are not resolved, with why. */
  unresolved: ReadonlyMap<string, string>;
}

export function readVerification(reply: Reply<'verification'>, context: VerificationContext): Reading {
  const remarks = context.sent.flatMap((finding) => resultFor(finding, reply, context));
  const statusNow = (finding: Finding): FindingStatus =>
    remarks.find((remark) => remark.finding === finding.id)?.status ?? finding.status;

  const stillOpen = context.sent.filter((it) => statusNow(it) === 'open');
  const unmet = findingsForUnmet(reply.criteria, reply.findings);
  const dismissed = matchDismissals(context.dismissals, [...reply.findings, ...unmet]);
  const unmetNow = unmet.filter((it) => !dismissed.has(it));
  const reported = [
    ...reply.findings.filter((it) => !dismissed.has(it)),
    ...unmetNow.filter(({ id }) => !stillOpen.some((finding) => namesCriterion(finding, id))),
  ];

  const findings: Proposed[] = [];
  const known = context.known.filter(({ status }) => status !== 'dismissed');
  let objects = reply.verdict !== 'APPROVE' || unmetNow.length > 0;
  for (const finding of reported) {
    // A graver report of an old finding is news, and so is a fault that has come back.
    const twin = known.find((it) => isAtLeast(it.severity, finding.severity) && isSameFinding(it, finding));
    if (twin && statusNow(twin) === 'rejected') continue;
    objects ||= isSerious(finding) && twin?.triage !== 'leave';
    if (!twin) findings.push(propose(finding, context.by, context.commit, isSerious(finding)));
    else if (isSerious(finding) && statusNow(twin) !== 'open') {
      const text = finding.evidence ?? finding.summary;
      remarks.push({ finding: twin.id, by: 'verifier', action: 'raised again', text, status: 'open' });
    }
  }
  return { approved: !objects, findings, remarks };
}

function resultFor(finding: Finding, reply: Reply<'verification'>, { unresolved }: VerificationContext): Remark[] {
  const leftOpen = (text: string): Remark => ({ finding: finding.id, by: 'engine', action: 'left open', text });
  const result = entryFor(reply.results, finding.id);
  if (!result) return [leftOpen('The verifier left it out.')];
  const said: Remark = { finding: finding.id, by: 'verifier', action: result.status, text: result.evidence ?? '' };
  if (result.status === 'disputed' || finding.origin === 'check') return [said];
  const fact = unresolved.get(finding.id);
  if (fact !== undefined && (result.status === 'resolved' || !canBeOverruled(finding))) return [said, leftOpen(fact)];
  return [{ ...said, status: result.status }];
}

export function readJudgement(reply: Reply<'judgement'>, sent: readonly Finding[]): Reading {
  const remarks = sent.flatMap((finding): Remark[] => {
    const decision = entryFor(reply.decisions, finding.id);
    if (!decision) return [];
    const status = decision.outcome === 'overturn' && canBeOverruled(finding) ? 'rejected' : undefined;
    return [{ finding: finding.id, by: 'judge', action: decision.outcome, text: decision.evidence, status }];
  });
  if (reply.verdict !== 'APPROVE') return { approved: false, findings: [], remarks };
  const upheld = sent.filter((it) => isSerious(it) && entryFor(reply.decisions, it.id)?.outcome === 'uphold');
  for (const { id, severity } of upheld) {
    const text = `The judge said APPROVE, which does not count beside a ${severity} finding that it upholds.`;
    remarks.push({ finding: id, by: 'engine', action: 'objects', text });
  }
  return { approved: upheld.length === 0, findings: [], remarks };
}

export function readValidation(reply: Reply<'validation'>, sent: readonly Finding[]): Remark[] {
  return sent.map(({ id, structural }): Remark => {
    const result = entryFor(reply.results, id);
    if (!result)
      return { finding: id, by: 'engine', action: 'unclear', text: 'The validator left it out.', triage: 'ask' };
    const said = { finding: id, by: 'validator', action: result.verdict } as const;
    if (result.verdict === 'pushback') return { ...said, text: result.reason ?? '', status: 'rejected' };
    const safe = result.verdict === 'confirm' && result.regression_risk !== 'high' && !structural;
    const text = `${result.reason ?? ''} (risk of regression: ${result.regression_risk})`.trim();
    return { ...said, text, triage: safe ? 'fix' : 'ask' };
  });
}

export function readEvaluation(
  reply: Reply<'evaluation'>,
  context: Omit<VerificationContext, 'known' | 'dismissals'>,
): Reading {
  const { passed, evidence, notes } = reply;
  const remarks = context.sent.flatMap(({ id, origin }): Remark[] => {
    const fact = context.unresolved.get(id);
    if (passed && fact !== undefined && origin === 'conflict')
      return [{ finding: id, by: 'engine', action: 'left open', text: fact }];
    // A pass says that a finding does not hold. If the engine still sees its cause, that is not a repair.
    const status = fact === undefined ? 'resolved' : 'rejected';
    if (passed) return [{ finding: id, by: 'evaluator', action: 'passed', text: evidence, status }];
    return origin === 'reviewer'
      ? [{ finding: id, by: 'evaluator', action: 'superseded', text: '', status: 'note' }]
      : [];
  });
  const summary = oneLine(notes ?? evidence, 200) || 'The deliverable did not pass';
  const failure = propose(
    { severity: 'major', summary, evidence, recommendation: notes },
    context.by,
    context.commit,
    true,
  );
  return { approved: passed, findings: passed ? [] : [failure], remarks };
}
