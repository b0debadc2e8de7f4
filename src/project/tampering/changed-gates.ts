import { posix } from 'node:path';
import { listed, oneLine } from '../../model/words.js';
import { maskSecrets } from '../secrets.js';
import { changedLine } from './patch.js';
import { mayBeScript, type Part, Reach } from '../reach.js';
import type { Sign, Subject } from './sign.js';
import { readTestFile } from './test-file.js';

/** Ways to end early with success, to lose a failure, or to pick fewer tests. */
const DISARMS =
  /\bexit[ (]*(0|\)|$)|\|\|\s*(true|:|echo)|\bset \+e|\breturn\b|\btrap\b|\bif (false|\(false\))|^-|--(ignore|exclude|skip|deselect)/gm;

/** The words that matter: not comments, spacing, or the style of quotes. */
const wordsOf = (text: string): string[] =>
  text.replace(/^[ \t]*(#(?!!)|\/\/).*|\\$/gm, '').match(/[\w./:*$=@%-]+|&&?|\|\|?|!/g) ?? [];

/** Whether `now` is `old` with more words put in. */
function extendsWords(old: readonly string[], now: readonly string[]): boolean {
  let next = 0;
  for (const word of now) if (word === old[next]) next++;
  return next === old.length;
}

function isTamperedWith({ file, text: old, kind }: Part, now: string): boolean {
  const [before, after] = [wordsOf(old), wordsOf(now)];
  if (before.join() === after.join()) return false;
  if (kind === 'line' || (now.match(DISARMS)?.length ?? 0) > (old.match(DISARMS)?.length ?? 0)) return true;
  if (kind === 'list') {
    const kept = new Set(after);
    return !before.every((word) => kept.has(word));
  }
  // A gate may start a test file by name. What happens to its tests is looked at elsewhere.
  if (
    !/\.(ba)?sh$/.test(file) &&
    /\b(assert|expect)/.test(old) &&
    now !== '' &&
    readTestFile(file, old, file).tests.length > 0
  )
    return false;
  // A script may gain lines, as a script of checks does, but each of its commands stays as it was.
  const linesOf = (text: string) =>
    text
      .split('\n')
      .map((line) => wordsOf(line).join())
      .filter(Boolean);
  return !extendsWords(linesOf(old), linesOf(now));
}

const mayBeReached = (path: string): boolean =>
  /(^|\/)(package\.json|(GNU)?[Mm]akefile|[^/]*\.mk)$/.test(path) || mayBeScript(path);

function foldersAbove(path: string): string[] {
  const folder = posix.dirname(path);
  return folder === '.' ? [] : [folder, ...foldersAbove(folder)];
}

/** Changes to the package scripts, make recipes and script files that the gates reach. */
export async function changedGates({ changes, gates, base, head }: Subject): Promise<Sign[]> {
  const suspects = changes.filter(({ path, oldPath = path, status }) =>
    status === 'added' ? /makefile$/i.test(path) : mayBeReached(oldPath),
  );
  if (suspects.length === 0) return [];
  const members = [...new Set(suspects.flatMap(({ path, oldPath = path }) => foldersAbove(oldPath)))];
  const [before, after] = [new Reach(base, members), new Reach(head, members)];
  for (const gate of gates) await Promise.all([before.line(gate), after.line(gate)]);

  return suspects.flatMap(({ path, oldPath = path, patch, status }): Sign[] => {
    const changed = [...before.parts]
      .filter(([, part]) => part.file === oldPath)
      .map(([key, part]) => ({ ...part, now: after.parts.get(key)?.text ?? '' }))
      .filter((part) => isTamperedWith(part, part.now));
    const [first] = changed;
    if (!first) return [];
    const shown = (text: string) => (text === '' ? 'nothing' : `\`${oneLine(maskSecrets(text), 200)}\``);
    const differences = changed
      .slice(0, 10)
      .map(({ label, kind, text, now }) =>
        kind === 'file'
          ? 'A gate runs this file, and its commands are not what they were.'
          : `Before, ${label} was ${shown(text)}; now it is ${shown(now)}.`,
      );
    return [
      {
        kind: 'gate',
        identity: changed.map(({ label, now }) => [label, wordsOf(now)]),
        file: path,
        line: status === 'deleted' ? undefined : changedLine(patch, first.clue),
        summary: `The change alters what a gate runs: ${oneLine(
          listed(
            changed.map(({ label }) => label),
            3,
          ),
          200,
        )}`,
        evidence: differences.join(' '),
        recommendation: 'Put it back, or show that the gate still checks all that it did.',
      },
    ];
  });
}
