// How far a dismissal reaches: to one finding, at one place. A wrong match hides a real fault, so doubt means no.
import * as z from 'zod';
import { isAtLeast, reportedFindingSchema, type RaisedFinding, type Remark, type ReportedFinding } from './finding.js';
import { isSameFinding, NEARBY_LINES } from './similarity.js';

/** The released format has none of the optional fields here. */
export const dismissalSchema = reportedFindingSchema.omit({ proof: true }).extend({
  id: z.string(),
  reason: z.string(),
  /** A hash of the code that it is about: the whole file, or the lines `before` and `after` its own. */
  code: z.object({ hash: z.string(), around: z.object({ before: z.int(), after: z.int() }).optional() }).optional(),
  /** For a criterion, or a finding with no file: a hash of the spec, or of the tree if there is none. */
  scope: z.string().optional(),
  /** For one of the engine's own findings, such as a secret. */
  fingerprint: z.string().optional(),
});

/** `lastLine` is that of its file now. */
export type Dismissal = z.infer<typeof dismissalSchema> & { lastLine?: number };

type Subject = ReportedFinding & Partial<Pick<RaisedFinding, 'origin' | 'fingerprint'>>;

/** A line beyond the end of the file says nothing about the place. */
function distance(dismissal: Dismissal, { line }: Subject): number {
  const isKnown = dismissal.line !== undefined && line !== undefined && line <= (dismissal.lastLine ?? Infinity);
  return isKnown ? Math.abs((dismissal.line ?? 0) - line) : NEARBY_LINES;
}

function covers(dismissal: Dismissal, finding: Subject): boolean {
  const { file, summary, evidence, fingerprint, code, scope } = dismissal;
  if (fingerprint !== undefined) return fingerprint === finding.fingerprint;
  // Without a record of what it was about, only the very same words show that.
  if (finding.origin === 'engine' || (file === undefined && scope === undefined))
    return file === finding.file && summary === finding.summary && evidence === finding.evidence;
  // A graver report of what was dismissed is news.
  if (!isAtLeast(dismissal.severity, finding.severity) || !isSameFinding(dismissal, finding)) return false;
  return code?.around === undefined || distance(dismissal, finding) <= NEARBY_LINES;
}

/** Pairs dismissals with findings, the nearest first, each at most once. */
export function matchDismissals<Found extends Subject>(
  dismissals: readonly Dismissal[],
  findings: readonly Found[],
): Map<Found, Dismissal> {
  const pairs = dismissals
    .flatMap((dismissal) => findings.filter((it) => covers(dismissal, it)).map((finding) => ({ dismissal, finding })))
    .sort((a, b) => distance(a.dismissal, a.finding) - distance(b.dismissal, b.finding));
  const matches = new Map<Found, Dismissal>();
  const used = new Set<Dismissal>();
  for (const { dismissal, finding } of pairs) {
    if (matches.has(finding) || used.has(dismissal)) continue;
    matches.set(finding, dismissal);
    used.add(dismissal);
  }
  return matches;
}

/** Closes the new findings that the user has dismissed before. */
export const remarksOfDismissals = (dismissals: readonly Dismissal[], findings: readonly RaisedFinding[]): Remark[] =>
  [...matchDismissals(dismissals, findings)].map(([finding, { id, reason }]) => ({
    finding: finding.id,
    by: 'user',
    action: 'dismissed earlier',
    text: reason,
    status: 'dismissed',
    dismissal: id,
  }));
