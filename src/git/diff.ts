import { isUtf8 } from 'node:buffer';
import { posix } from 'node:path';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import textExtensions from 'text-extensions';
import type { FileChange } from '../model/change.js';
import { LIMITS } from '../model/limits.js';
import { Halt } from '../model/outcome.js';
import { pathspec, TooMuchOutput } from './git.js';
import type { Repository } from './repository.js';
import { decodeUtf16 } from './utf16.js';

const STATUS: Record<string, FileChange['status']> = { A: 'added', D: 'deleted', R: 'renamed' };
const DIFF = [
  '-c',
  'core.quotePath=false',
  '-c',
  'diff.suppressBlankEmpty=false',
  'diff-tree',
  '-r',
  '-z',
  '--raw',
  '--patch',
  '-M',
  '-U3',
  '--no-abbrev',
  '--ignore-submodules=none',
];

/** The change between two commits or trees. No attribute, driver or stray NUL byte can hide text from it. */
export async function diffBetween(repository: Repository, from: string, to: string): Promise<FileChange[]> {
  if (from === to) return [];
  const changes = await read(repository, [from, to]);
  const hidden: FileChange[] = [];
  for (const change of changes) {
    if (change.kind === 'binary' && (await isText(repository, change.status === 'deleted' ? from : to, change.path)))
      hidden.push(change);
  }
  if (hidden.length === 0) return changes;

  const paths = hidden.flatMap(({ path, oldPath }) => (oldPath ? [path, oldPath] : path));
  const shown = new Map(
    (await readAsText(repository, [from, to, ...pathspec(paths)])).map((it) => [it.path, it.patch]),
  );
  for (const change of hidden) {
    change.kind = 'text';
    change.patch = shown.get(change.path) ?? change.patch;
  }
  await decodeUtf16(repository, hidden, { from, to }, (...trees) => readAsText(repository, trees));
  return changes;
}

async function readAsText(repository: Repository, args: readonly string[]): Promise<FileChange[]> {
  const changes = await read(repository, ['--text', ...args]);
  return changes.map((change) => ({ ...change, patch: change.patch.replaceAll('\0', '␀') }));
}

async function isText(repository: Repository, revision: string, path: string): Promise<boolean> {
  if (textExtensions.includes(posix.extname(path).slice(1).toLowerCase())) return true;
  try {
    const { stdout } = await repository.git.run(['cat-file', 'blob', `${revision}:${path}`], {
      maxBytes: LIMITS.diffBytes,
    });
    const nuls = stdout.subarray(0, 8000).filter((byte) => byte === 0).length;
    return (
      stdout.subarray(0, 2).toString() === '#!' ||
      getBOMEncoding(stdout) !== null ||
      nuls === 0 ||
      (isUtf8(stdout) && nuls * 10 < Math.min(stdout.length, 8000))
    );
  } catch (error) {
    if (error instanceof TooMuchOutput) return false;
    throw error;
  }
}

async function read(repository: Repository, args: string[]): Promise<FileChange[]> {
  const output = await repository.git
    .text([...DIFF, ...args], { maxBytes: LIMITS.diffBytes })
    .catch((error: unknown) => {
      if (!(error instanceof TooMuchOutput)) throw error;
      throw new Halt(
        'ERROR',
        'DIFF_TOO_LARGE',
        `The diff is over the limit of ${LIMITS.diffBytes} bytes. Split the work.`,
      );
    });
  const split = output.indexOf('\0\0');
  if (split < 0) return [];
  const fields = output.slice(0, split).split('\0').values();
  const sections = `${output.slice(split + 2)}\n`.split(/(?<=\n)(?=diff --git )/).values();
  const next = (items: Iterator<string, undefined>) => items.next().value ?? '';

  const changes: FileChange[] = [];
  for (const field of fields) {
    const [oldMode, mode, , , code = ''] = field.slice(1).split(' ');
    const oldPath = code.startsWith('R') ? next(fields) : undefined;
    // A change of type is printed as a deletion and an addition.
    const patch = next(sections) + (code === 'T' ? next(sections) : '');
    const kind = [oldMode, mode].includes('160000')
      ? 'submodule'
      : /\nBinary files .* differ\n/.test(patch)
        ? 'binary'
        : 'text';
    changes.push({ path: next(fields), oldPath, status: STATUS[code.charAt(0)] ?? 'modified', kind, patch });
  }
  return changes;
}
