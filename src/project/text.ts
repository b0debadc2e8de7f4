import { parse } from 'smol-toml';

/** Text as a pattern that matches only itself. */
export const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');

/** One pattern that matches whatever any of these does. */
export const anyOf = (patterns: readonly RegExp[], flags = ''): RegExp =>
  new RegExp(patterns.map(({ source }) => source).join('|'), flags);

/** A file's text without what editors add: a byte order mark and CRLF. */
export const plain = (text: string): string => text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');

/** Undefined for text that is no JSON. */
export function parseJson(text: string | undefined): unknown {
  try {
    return JSON.parse(plain(text ?? ''));
  } catch {
    return undefined;
  }
}

/** Undefined for text that is no TOML. */
export function parseToml(text: string | undefined): unknown {
  try {
    return text === undefined ? undefined : parse(plain(text));
  } catch {
    return undefined;
  }
}
