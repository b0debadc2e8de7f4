import type { Selection } from '../../model/landing.js';
import { counted } from '../../model/words.js';

/** A file is picked whole, or by some but not all of its hunks. */
export type Pick = Selection[number];

export const holdsHunk = (pick: Pick | undefined, hunk: number): boolean =>
  pick !== undefined && (pick.hunks?.includes(hunk) ?? true);

export function toggleHunk(pick: Pick | undefined, path: string, hunk: number, count: number): Pick | undefined {
  const hunks = [...Array(count).keys()].filter((index) => holdsHunk(pick, index) !== (index === hunk));
  return hunks.length === 0 ? undefined : hunks.length === count ? { path } : { path, hunks };
}

export const withPick = (selection: Selection, path: string, pick: Pick | undefined): Selection => [
  ...selection.filter((other) => other.path !== path),
  ...(pick ? [pick] : []),
];

export function describeSelection(selection: Selection): string {
  const files = selection.filter(({ hunks }) => !hunks).length;
  const hunks = selection.reduce((sum, pick) => sum + (pick.hunks?.length ?? 0), 0);
  const parts = [files > 0 && counted(files, 'file'), hunks > 0 && counted(hunks, 'hunk')].filter(Boolean);
  return parts.length > 0 ? `${parts.join(' and ')} selected` : 'Tick the files or hunks to land';
}
