import { oneLine } from '../../model/words.js';
import type { Run } from '../run.js';

/** The subjects that show the repository's style. */
export function recentSubjects(run: Run): Promise<string[]> {
  const log = [
    'log',
    '-20',
    '-z',
    '--no-merges',
    '--no-show-signature',
    '--format=%s',
    run.state.origin.base.commit,
    '--',
  ];
  return (run.shared.subjects ??= run.repository.git.list(log).catch(() => []));
}

const CONVENTIONAL = /^[a-z]+(\([^)]*\))?!?: /;

/** A subject as this repository writes them: with a Conventional Commits type or without, and in its letter case. */
export function styled(title: string, type: string, subjects: readonly string[]): string {
  const usual = (pattern: RegExp, among = subjects) =>
    among.filter((subject) => pattern.test(subject)).length * 2 > among.length;
  const ownPrefix = CONVENTIONAL.exec(title)?.[0];
  const text = title.slice(ownPrefix?.length).replace(/\.$/, '');
  const prefix = ownPrefix ?? (usual(CONVENTIONAL) ? `${/^fix\b/i.test(text) ? 'fix' : type}: ` : '');
  const lower =
    usual(
      /^\p{Ll}/u,
      subjects.map((subject) => subject.replace(CONVENTIONAL, '')),
    ) ||
    (prefix !== '' && subjects.length === 0);
  // Only an ordinary word changes case, not an identifier or an acronym.
  const cased = text.replace(/^\p{L}\p{Ll}*(?=\s|$)/u, (word) =>
    lower ? word.toLowerCase() : word.charAt(0).toUpperCase() + word.slice(1),
  );
  return oneLine(prefix + (prefix && lower ? cased.replace(/^fix /, '') : cased), 100);
}
