import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import { examinationOf, untestedIn, type Hunk as TriedHunk } from '../../model/examination.js';
import type { Range } from '../../model/page-messages.js';
import { headOf, type Track } from '../../model/state.js';
import type { Hunk } from './hunks.js';

export const UntestedHunks = createContext<readonly TriedHunk[]>([]);

/** Their lines are those of the newest commit, so a diff that ends elsewhere has no marks. */
export function untestedInRange(track: Track, range: Range | undefined): TriedHunk[] {
  const { commit, tree } = headOf(track);
  return range?.to === commit || range?.to === tree ? untestedIn(examinationOf(track)) : [];
}

export function UntestedMark({ path, hunk }: { path: string; hunk: Hunk }) {
  const lines = hunk.lines.flatMap(({ after }) => after ?? []);
  // Lines that were removed from the end of a file are placed just past it.
  const [first = 1, last = 0] = [lines[0], lines.at(-1)];
  const isUntested = useContext(UntestedHunks).some(
    ({ file, line }) => file === path && line >= first && line <= last + 1,
  );
  if (!isUntested) return null;
  return (
    <span class="badge warn" title="This hunk was taken out, and no test noticed.">
      untested
    </span>
  );
}
