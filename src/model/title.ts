import { oneLine } from './words.js';

/** A document's first heading, or else its first line. */
export function titleOf(document: string): string {
  const body = document.replace(/^---\n[^]*?\n---\n/, '');
  const line = /^\s*# +(.+)/.exec(body)?.[1] ?? /^# +(.+)/m.exec(body)?.[1] ?? /[^\s#*>-].*/.exec(body)?.[0] ?? '';
  return oneLine(line.replace(/^(spec(ification)?|plan|feature|task)\s*[:—–-]\s+/i, ''), 72);
}
