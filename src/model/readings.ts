// What each reviewer's reply counts for. These are the only places where a reply becomes a verdict.
import { canBeOverruled } from './approval.js';
import { isAtLeast, type Finding, type FindingStatus, type Remark, type ReportedFinding } from './finding.js';
import { isSerious, mergeDuplicates, type Proposed } from './intake.js';
import type { Criterion, Reply } from './replies.js';
import { isSameFinding } from './similarity.js';
import { namesId, oneLine } from './words.js';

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

export function readCritiques(
  critiques: readonly { by: string; member?: string; reply: Reply<'critique'> }[],
  { commit, criteria: asked }: { commit: string; criteria: readonly string[] },
): Reading & { criteria: Criterion[] } {
  const proposed = critiques.flatMap(({ by, member = by, reply }) => {
    const findings = reply.findings.map((it) => propose(it, by, commit, isSerious(it) || reply.verdict !== 'APPROVE'));
    const unmet = unmetIn(reply.criteria, findings).map((it) => propose(it, by, commit, true));
    return [...findings, ...unmet].map((it) => ({ ...it, members: [member] }));
  });
  const findings = mergeDuplicates(proposed);
  return {
    approved:
      critiques.every(({ reply }) => reply.verdict === 'APPROVE') && findings.every((it) => it.status === 'note'),
    findings,
    remarks: [],
    criteria: joinCriteria(
      asked.map((id) => ({ id, status: 'unchecked' })),
      critiques.flatMap(({ reply }) => reply.criteria),
    ),
  };
}

function mentions(finding: ReportedFinding, criterion: string): boolean {
  const text = [finding.id, finding.summary, finding.evidence, finding.impact].join(' ');
  return isSerious(finding) && namesId(text, criterion);
}

/** An unmet criterion becomes a finding, unless one names it already: otherwise nobody would have to settle it. */
const unmetIn = (criteria: readonly Criterion[], findings: readonly ReportedFinding[] = []): ReportedFinding[] =>
  criteria
    .filter(({ id, status }) => status === 'unmet' && !findings.some((finding) => mentions(finding, id)))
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

interface VerificationContext {
  by: string;
  commit: string;
  sent: readonly Finding[];
  known: readonly Finding[];
  /** Findings that the engine knows are not resolved, with why. */
  unresolved: ReadonlyMap<string, string>;
}

export function readVerification(reply: Reply<'verification'>, context: VerificationContext): Reading {
  const remarks = context.sent.flatMap((finding): Remark[] => {
    const result = entryFor(reply.results, finding.id);
    if (!result) return [{ finding: finding.id, by: 'engine', action: 'left open', text: 'The verifier left it out.' }];
    const said: Remark = { finding: finding.id, by: 'verifier', action: result.status, text: result.evidence ?? '' };
    if (result.status === 'disputed' || finding.origin === 'check') return [said];
    const fact = context.unresolved.get(finding.id);
    if (fact !== undefined && (result.status === 'resolved' || !canBeOverruled(finding))) {
      return [said, { finding: finding.id, by: 'engine', action: 'left open', text: fact }];
    }
    return [{ ...said, status: result.status }];
  });

  const statusNow = (finding: Finding): FindingStatus =>
    remarks.find((remark) => remark.finding === finding.id)?.status ?? finding.status;
  const findings: Proposed[] = [];
  let serious = false;
  const standing = [...reply.findings, ...context.sent.filter((it) => statusNow(it) === 'open')];
  for (const reported of [...reply.findings, ...unmetIn(reply.criteria, standing)]) {
    // A graver report of an old finding is news, and so is a fault that has come back.
    const twin = context.known.find((it) => isAtLeast(it.severity, reported.severity) && isSameFinding(it, reported));
    if (twin && ['rejected', 'dismissed'].includes(statusNow(twin))) continue;
    serious ||= isSerious(reported) && twin?.triage !== 'leave';
    if (!twin) findings.push(propose(reported, context.by, context.commit, isSerious(reported)));
    else if (isSerious(reported) && statusNow(twin) !== 'open') {
      const text = reported.evidence ?? reported.summary;
      remarks.push({ finding: twin.id, by: 'verifier', action: 'raised again', text, status: 'open' });
    }
  }
  return {
    approved: reply.verdict === 'APPROVE' && !serious && unmetIn(reply.criteria).length === 0,
    findings,
    remarks,
  };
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

export function readEvaluation(reply: Reply<'evaluation'>, context: Omit<VerificationContext, 'known'>): Reading {
  const { passed, evidence, notes } = reply;
  const remarks = context.sent.flatMap(({ id, origin }): Remark[] => {
    const fact = context.unresolved.get(id);
    if (passed && fact !== undefined && origin === 'conflict')
      return [{ finding: id, by: 'engine', action: 'left open', text: fact }];
    if (passed) return [{ finding: id, by: 'evaluator', action: 'passed', text: evidence, status: 'resolved' }];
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
