// How findings enter a run: merged, compared with what is settled, and given an id.
import { isAtLeast, type Finding, type RaisedFinding, type ReportedFinding } from './finding.js';
import { isSameFinding } from './similarity.js';

export type Proposed = Omit<RaisedFinding, 'id'> & { id?: string };

export const isSerious = ({ severity }: ReportedFinding): boolean => isAtLeast(severity, 'major');

/** Merges what several calls raised. The findings of one call are never merged with each other. */
export function mergeDuplicates(calls: readonly (readonly Proposed[])[]): Proposed[] {
  const merged: Proposed[] = [];
  for (const findings of calls) {
    const unmatched = new Set(merged);
    for (const finding of findings) {
      const twin = [...unmatched].find((other) => isSameFinding(other, finding));
      if (twin) {
        unmatched.delete(twin);
        merged[merged.indexOf(twin)] = joined(twin, finding);
      } else merged.push(finding);
    }
  }
  return merged;
}

const joined = (first: Proposed, second: Proposed): Proposed => ({
  ...(isAtLeast(first.severity, second.severity) ? first : second),
  id: first.id ?? second.id,
  proof: first.proof ?? second.proof,
  structural: [first, second].find(({ structural }) => structural)?.structural,
  raisedBy: [...new Set([...first.raisedBy, ...second.raisedBy])],
  members: [...new Set([...(first.members ?? []), ...(second.members ?? [])])],
  status: first.status === 'open' ? 'open' : second.status,
});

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
