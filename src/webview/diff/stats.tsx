import { rangeKey, type Range } from '../../model/page-messages.js';
import type { ParsedFile } from './hunks.js';

export interface Size {
  files: number;
  additions: number;
  deletions: number;
}

/** Where the size of a diff that has been read is kept, for the top of the page. */
export const sizeKey = (range: Range): string => `size:${rangeKey(range)}`;

export function sizeOf(files: readonly ParsedFile[]): Size {
  const total = (key: 'additions' | 'deletions') => files.reduce((sum, file) => sum + file[key], 0);
  return { files: files.length, additions: total('additions'), deletions: total('deletions') };
}

/** A file's changed lines, or else what changed in place of lines. */
export function FileStats({ file }: { file: ParsedFile }) {
  if (file.hunks.length > 0) return <Stats {...file} />;
  const what = [file.kind !== 'text' && file.kind, file.status !== 'modified' && file.status, file.mode && 'file mode'];
  return <span class="badge muted">{what.filter(Boolean).join(', ') || 'no line changed'}</span>;
}

export function Stats({ additions, deletions }: Omit<Size, 'files'>) {
  const [added, removed] = [additions.toLocaleString('en-US'), deletions.toLocaleString('en-US')];
  return (
    <span class="stats" role="img" aria-label={`Lines: ${added} added, ${removed} removed`}>
      <span class="added">+{added}</span> <span class="removed">−{removed}</span>
    </span>
  );
}
