// A sandbox does not report what it refused, but the program that was refused nearly always does.
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname } from 'node:path';
import { accessTo, type FileAccess } from './rules.js';

export interface RefusedWrite {
  path: string;
  /** What to open so that the write succeeds. */
  allow: string;
}

/** The first is bubblewrap's refusal, and the second that of macOS. */
const REFUSAL = /read-only file system|EROFS|operation not permitted|EPERM/i;
/** In quotes, or else up to a colon, a bracket or the end of the line. */
const PATH = /['"`‘“](\/[^'"`’”]+)|(?<=^|[\s(=])(\/(?:[^:\s()]| (?![(-]))+)/g;
/** Some tools name the path first, and the cause a few lines below. */
const LINES_ABOVE = 4;

export function refusedWriteIn(output: string, access: FileAccess): RefusedWrite | undefined {
  const lines = output.split('\n');
  for (const [index, line] of lines.entries()) {
    if (!REFUSAL.test(line)) continue;
    const above = lines.slice(Math.max(0, index - LINES_ABOVE), index).filter((it) => /fail|error|cannot/i.test(it));
    for (const telling of [line, ...above.reverse()]) {
      // The last path, since a line often starts with that of the program which complains.
      const path = [...telling.matchAll(PATH)].map(([, quoted, bare]) => quoted ?? bare ?? '').at(-1);
      if (path === undefined) continue;
      if (accessTo(path, access) !== 'write') return { path, allow: toAllow(path, /mkdir|director/i.test(telling)) };
      break;
    }
  }
  return undefined;
}

/** A new file needs its folder. A new folder right in the home folder can be opened without all the rest. */
function toAllow(path: string, isFolder: boolean): string {
  if (existsSync(path)) return path;
  return isFolder && [homedir(), '/'].includes(dirname(path)) ? path : dirname(path);
}
