import type { ReportedFinding } from '../../model/finding.js';
import { LIMITS } from '../../model/limits.js';
import { oneLine } from '../../model/words.js';
import { compact, isSet, listOf, pick, textOf, Unreadable } from './fields.js';
import type { Fields, Value } from './loose-json.js';
import { FINDING_KEYS, misplacedFindings } from './misplaced.js';
import { SEVERITY_KEYS, severityOf } from './severity.js';

/** The findings of all these objects, each once, under whatever key they stand. */
export function findingsIn(objects: readonly Fields[]): ReportedFinding[] {
  const listed = objects.flatMap((fields) => FINDING_KEYS.flatMap((key) => listOf(fields.get(key))));
  const findings = [...listed, ...objects.flatMap(misplacedFindings)].map(toFinding);
  const distinct = [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
  if (distinct.length > LIMITS.findings) {
    throw new Unreadable(`It has ${distinct.length} findings, and the limit is ${LIMITS.findings}.`);
  }
  return distinct;
}

/** What cannot be understood is refused, never skipped: it may be the finding that blocks. */
function toFinding(value: Value, index: number): ReportedFinding {
  const fields: Fields =
    value instanceof Map ? value : new Map([['summary', typeof value === 'string' ? value : null]]);
  const title = pick(fields, 'summary', 'title', 'issue', 'problem', 'message');
  const description = pick(fields, 'description');
  const evidence = pick(fields, 'evidence', 'detail', 'details') ?? (title && description);
  const summary = title ?? description ?? oneLine(evidence ?? '');
  if (!/[\p{L}\p{N}]/u.test(summary)) throw new Unreadable(`Finding ${index + 1} has no "summary".`);
  const confidence = pick(fields, 'confidence');
  return compact({
    id: pick(fields, 'id'),
    severity: severityOf(pick(fields, ...SEVERITY_KEYS)),
    ...placeIn(fields),
    summary,
    evidence,
    impact: pick(fields, 'impact'),
    recommendation: pick(fields, 'recommendation', 'suggestion', 'fix'),
    confidence: Number.isFinite(Number(confidence)) ? Number(confidence) : confidence,
    structural: textOf(fields.get('structural')) === undefined ? undefined : isSet(fields.get('structural')),
    proof: proofIn(fields.get('proof')),
  });
}

function placeIn(fields: Fields): Pick<ReportedFinding, 'file' | 'line'> {
  const written = pick(fields, 'file', 'path', 'filepath', 'filename', 'location')?.replaceAll('`', '') ?? '';
  const suffix = /(?::L?|#L)(\d{1,9})(?:(?:[-–:]|, ?)L?\d{1,9}){0,9}$/.exec(written);
  const file = tidyPath(written.slice(0, suffix?.index));
  const line = Number(
    /^\D{0,9}?(-?\d{1,9})/.exec(pick(fields, 'line', 'lines', 'startline') ?? '')?.[1] ?? suffix?.[1],
  );
  return { file: /^(?:|n\/a|none|null)$/i.test(file) ? undefined : file, line: line > 0 ? line : undefined };
}

function proofIn(value: Value | undefined): ReportedFinding['proof'] {
  if (!(value instanceof Map)) return undefined;
  const path = pick(value, 'path', 'file');
  const content = value.get('content');
  return path && typeof content === 'string' && content.trim() ? { path: tidyPath(path), content } : undefined;
}

const tidyPath = (path: string): string => path.replaceAll('\\', '/').replace(/^(?:\.\/){1,9}/, '');
