// How findings enter a run: merged, compared with what is settled, and given an id.
import { isAtLeast, type Finding, type RaisedFinding, type ReportedFinding } from './finding.js';
import { isSameFinding } from './similarity.js';

export type Proposed = Omit<RaisedFinding, 'id'> & { id?: string };

export const isSerious = ({ severity }: ReportedFinding): boolean => isAtLeast(severity, 'major');

/** Merges what several critics raised. One critic's findings are never merged with each other. */
export function mergeDuplicates(proposed: readonly Proposed[]): Proposed[] {
  const merged: Proposed[] = [];
  for (const finding of proposed) {
    const byOthers = (other: Proposed) => !other.raisedBy.some((name) => finding.raisedBy.includes(name));
    const index = merged.findIndex((other) => byOthers(other) && isSameFinding(other, finding));
    const twin = merged[index];
    if (!twin) merged.push(finding);
    else {
      merged[index] = {
        ...(isAtLeast(twin.severity, finding.severity) ? twin : finding),
        id: twin.id ?? finding.id,
        proof: twin.proof ?? finding.proof,
        structural: [twin, finding].find(({ structural }) => structural)?.structural,
        raisedBy: [...twin.raisedBy, ...finding.raisedBy],
        members: [...(twin.members ?? []), ...(finding.members ?? [])],
        status: twin.status === 'open' ? 'open' : finding.status,
      };
    }
  }
  return merged;
}

/** Keeps each id unless it is missing, unfit for a commit subject, or taken; then one is made from the finding. */
export function assignIds(proposed: readonly Proposed[], known: readonly Pick<Finding, 'id'>[]): RaisedFinding[] {
  const taken = new Set(known.map(({ id }) => id.toLowerCase()));
  return proposed.map((finding) => {
    const own = `F-${digest(`${finding.file ?? ''}\n${finding.summary}`).slice(0, 5)}`;
    let id = finding.id !== undefined && /^[\p{L}\p{N}#][^\p{C}]{0,63}$/u.test(finding.id) ? finding.id : own;
    for (let count = 1; taken.has(id.toLowerCase()); count++) id = count === 1 ? own : `${own}-${count}`;
    taken.add(id.toLowerCase());
    return { ...finding, id };
  });
}

/** Only has to be stable, since a clash is resolved. */
function digest(text: string): string {
  let hash = 0;
  for (const character of text) hash = (Math.imul(hash, 31) + (character.codePointAt(0) ?? 0)) >>> 0;
  return (Math.imul(hash, 0x9e3779b1) >>> 0).toString(16).padStart(8, '0');
}
