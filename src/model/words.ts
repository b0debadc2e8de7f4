/** "1 finding", "2 findings". */
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** The first few names, and how many more there are. */
export function listed(names: readonly string[], most = 10): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}

/** "0:07", "12:30", "1:02:03". */
export function clock(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const two = (value: number) => String(Math.floor(value) % 60).padStart(2, '0');
  const hours = Math.floor(seconds / 3600);
  return hours > 0 ? `${hours}:${two(seconds / 60)}:${two(seconds)}` : `${Math.floor(seconds / 60)}:${two(seconds)}`;
}

/** One line with no control characters, cut to a length: untrusted text made fit for a label or a subject. */
export function oneLine(text: string, length = 120): string {
  const line = text
    .slice(0, length * 8)
    .replace(/[\s\p{Cc}]+/gu, ' ')
    .trim();
  return line.length > length ? `${line.slice(0, length - 1).trimEnd()}…` : line;
}

/** Whether a text names an id as a word of its own, so that F10 does not name F1. */
export const namesId = (text: string, id: string): boolean =>
  new RegExp(
    String.raw`(?<![\p{L}\p{N}][.-]?)${id.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&')}(?![.-]?[\p{L}\p{N}])`,
    'iu',
  ).test(text);

export const short = (commit: string): string => commit.slice(0, 7);
