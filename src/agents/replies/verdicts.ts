// How the objects in a reply become one verdict. Wherever they disagree or are unclear, the change gets no benefit.
import { isSerious } from '../../model/intake.js';
import type { Criterion, Reply, ReplyKind, Result } from '../../model/replies.js';
import { oneLine } from '../../model/words.js';
import { compact, entriesOf, joined, listOf, meaningOf, pick, textOf, Unreadable, worstById } from './fields.js';
import { findingsIn } from './finding.js';
import type { Fields } from './loose-json.js';
import { misplacedCriteria } from './misplaced.js';

export type VerdictKind = Exclude<ReplyKind, 'edit' | 'research'>;

export interface VerdictReader<Verdict> {
  /** The field that marks an object as this kind of reply. */
  key: string;
  read: (objects: readonly Fields[]) => Verdict;
  /** Whether it could help a change to land. */
  approves: (verdict: Verdict) => boolean;
}

/** Least favourable first, here and in the tables below. */
const VERDICTS = {
  REJECT: 'reject rejected',
  REQUEST_CHANGES: 'requestchanges requestchange changesrequested needschanges',
  APPROVE: 'approve approved',
};
const CRITERIA = {
  unmet: 'unmet',
  unchecked: 'unchecked notchecked unknown unverified notverified skipped n/a',
  met: 'met pass passed satisfied true yes',
};
const STATUSES = { disputed: 'disputed', rejected: 'rejected', resolved: 'resolved fixed' };
const OUTCOMES = { uphold: 'uphold', overturn: 'overturn overturned' };
const VALIDATIONS = { unclear: 'unclear', confirm: 'confirm confirmed', pushback: 'pushback' };
const RISKS = { high: 'high', medium: 'medium moderate', low: 'low' };
const PASSED = { no: 'false no fail failed', yes: 'true yes pass passed' };

const rankIn = (table: object, meaning: string): number => Object.keys(table).indexOf(meaning);
const idOf = (fields: Fields): string => pick(fields, 'id', 'findingid', 'finding') ?? '';
const all = (objects: readonly Fields[], key: string) => joined(objects.map((fields) => pick(fields, key)));
const entries = (objects: readonly Fields[], key: string, valueKey: string): Fields[] =>
  objects.flatMap((fields) => entriesOf(fields.get(key), valueKey));

function worstOf<Meaning extends string>(objects: readonly Fields[], key: string, table: Record<Meaning, string>) {
  const meanings = objects.map((fields) => {
    const meaning = meaningOf(pick(fields, key), table);
    if (meaning) return meaning;
    throw new Unreadable(`"${oneLine(pick(fields, key) ?? '', 60)}" is not a value that "${key}" can have.`);
  });
  return meanings.reduce((worst, meaning) => (rankIn(table, meaning) < rankIn(table, worst) ? meaning : worst));
}

const decisionOf = (objects: readonly Fields[]) =>
  worstOf(objects, 'verdict', VERDICTS) === 'APPROVE' ? 'APPROVE' : 'REJECT';

function criteriaIn(objects: readonly Fields[]): Criterion[] {
  const written = [...entries(objects, 'criteria', 'status'), ...objects.flatMap(misplacedCriteria)];
  const listed = written.map((fields, index): Criterion =>
    compact({
      id: pick(fields, 'id', 'criterion', 'name') ?? `criterion ${index + 1}`,
      status: meaningOf(pick(fields, 'status', 'met'), CRITERIA) ?? 'unmet',
      evidence: pick(fields, 'evidence', 'reason'),
    }),
  );
  return worstById(listed, ({ status }) => rankIn(CRITERIA, status));
}

function resultsIn(objects: readonly Fields[]): Result[] {
  const results = entries(objects, 'results', 'status').map((fields) =>
    compact({
      id: idOf(fields),
      status: meaningOf(pick(fields, 'status'), STATUSES) ?? 'disputed',
      evidence: pick(fields, 'evidence', 'reason', 'detail'),
    }),
  );
  return worstById(results, ({ status }) => rankIn(STATUSES, status));
}

/** In words, for the roles whose reply has no place for a finding or a criterion. */
function objectionsIn(objects: readonly Fields[]): string | undefined {
  const serious = findingsIn(objects).filter(isSerious);
  const unmet = criteriaIn(objects).filter(({ status }) => status === 'unmet');
  return joined([...serious.map(({ summary }) => summary), ...unmet.map(({ id }) => `${id} is not met.`)]);
}

function critique(objects: readonly Fields[]): Reply<'critique'> {
  const verdict = worstOf(objects, 'verdict', VERDICTS);
  const findings = findingsIn(objects);
  const criteria = criteriaIn(objects);
  const results = resultsIn(objects);
  const hasGrounds =
    findings.length > 0 ||
    criteria.some(({ status }) => status === 'unmet') ||
    results.some(({ status }) => status === 'disputed');
  if (verdict !== 'APPROVE' && !hasGrounds) {
    throw new Unreadable(`It says ${verdict}, but has no finding and no unmet criterion.`);
  }
  return compact({
    verdict,
    findings,
    criteria,
    results: results.length > 0 ? results : undefined,
    summary: all(objects, 'summary'),
  });
}

function verification(objects: readonly Fields[]): Reply<'verification'> {
  return compact({
    verdict: decisionOf(objects),
    results: resultsIn(objects),
    findings: findingsIn(objects),
    criteria: criteriaIn(objects),
    summary: all(objects, 'summary'),
  });
}

function judgement(objects: readonly Fields[]): Reply<'judgement'> {
  const conditions = objects
    .flatMap((fields) => listOf(fields.get('conditions')))
    .flatMap((item) => textOf(item) ?? []);
  const decisions = entries(objects, 'decisions', 'outcome').map((fields) => ({
    id: idOf(fields),
    outcome: meaningOf(pick(fields, 'outcome'), OUTCOMES) ?? 'uphold',
    evidence: pick(fields, 'evidence', 'reason') ?? '',
  }));
  const objections = objectionsIn(objects);
  return compact({
    verdict: objections === undefined ? decisionOf(objects) : 'REJECT',
    conditions: [...new Set(conditions)],
    decisions: worstById(decisions, ({ outcome }) => rankIn(OUTCOMES, outcome)),
    summary: joined([all(objects, 'summary'), objections]),
  });
}

function validation(objects: readonly Fields[]): Reply<'validation'> {
  const results = entries(objects, 'results', 'verdict').map((fields) =>
    compact({
      id: idOf(fields),
      verdict: meaningOf(pick(fields, 'verdict'), VALIDATIONS) ?? 'unclear',
      regression_risk: meaningOf(pick(fields, 'regressionrisk', 'risk'), RISKS) ?? 'high',
      reason: pick(fields, 'reason', 'evidence'),
    }),
  );
  return {
    results: worstById(results, (it) => rankIn(VALIDATIONS, it.verdict) * 3 + rankIn(RISKS, it.regression_risk)),
  };
}

function evaluation(objects: readonly Fields[]): Reply<'evaluation'> {
  const objections = objectionsIn(objects);
  const passed = worstOf(objects, 'passed', PASSED) === 'yes' && objections === undefined;
  const evidence = all(objects, 'evidence') ?? '';
  if (passed && !/[\p{L}\p{N}]/u.test(evidence.replace(/^(?:none|null|n\/a)\.?$/i, ''))) {
    throw new Unreadable('A pass needs "evidence": what you ran, and what you saw.');
  }
  return compact({ passed, evidence, notes: joined([all(objects, 'notes'), objections]) });
}

/** Of several lists the last one counts: the others are drafts. */
function breakdown(objects: readonly Fields[]): Reply<'breakdown'> {
  const deliverables = listOf(objects.at(-1)?.get('deliverables')).map((item, index) => {
    const fields: Fields = item instanceof Map ? item : new Map([['name', item]]);
    const name = pick(fields, 'name', 'title');
    if (name === undefined) throw new Unreadable(`Deliverable ${index + 1} has no "name".`);
    const mode = meaningOf(pick(fields, 'mode'), { build: 'build', review: 'review', unclear: 'unclear' }) ?? 'unclear';
    return { name, mode, description: pick(fields, 'description') ?? '' };
  });
  if (deliverables.length === 0) throw new Unreadable('It lists no deliverable.');
  return { deliverables };
}

const saysApprove = ({ verdict }: { verdict: string }): boolean => verdict === 'APPROVE';

export const VERDICT_READERS: { [Kind in VerdictKind]: VerdictReader<Reply<Kind>> } = {
  critique: { key: 'verdict', read: critique, approves: saysApprove },
  verification: { key: 'verdict', read: verification, approves: saysApprove },
  judgement: { key: 'verdict', read: judgement, approves: saysApprove },
  validation: { key: 'results', read: validation, approves: () => false },
  evaluation: { key: 'passed', read: evaluation, approves: ({ passed }) => passed },
  breakdown: { key: 'deliverables', read: breakdown, approves: () => false },
};
