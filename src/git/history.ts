import { LIMITS } from '../model/limits.js';
import { parsingGit } from './parsing-git.js';
import type { Repository } from './repository.js';

/** The commits of a range, newest first, without merges; with `paths`, only those that touch one. */
export async function logOf(repository: Repository, range: string, maxCount?: number, paths: readonly string[] = []) {
  const git = await parsingGit(repository.git);
  const format = { subject: '%s', body: '%b', name: '%an', email: '%ae' };
  const { all } = await git.log({
    format,
    maxCount,
    '--no-merges': null,
    '--no-show-signature': null,
    [range]: null,
    '--': null,
    ...Object.fromEntries(paths.map((path) => [`:(top,literal)${path}`, null])),
  });
  return all;
}

/** A log's messages for a prompt, oldest first. Of a long log, only the subjects. */
export function messagesOf(log: readonly { subject: string; body: string }[]): string {
  const commits = log.toReversed();
  const whole = commits.map(({ subject, body }) => `${subject}\n\n${body}`.trim()).join('\n\n---\n');
  if (whole.length <= LIMITS.inlineDiffBytes) return whole;
  const subjects = commits.map(({ subject }) => subject).join('\n');
  return subjects.length <= LIMITS.inlineDiffBytes ? subjects : `…${subjects.slice(-LIMITS.inlineDiffBytes)}`;
}

/** Who, besides the user, wrote these commits. */
export async function otherAuthorsIn(repository: Repository, log: readonly { name: string; email: string }[]) {
  const me = (await repository.identity()).GIT_AUTHOR_EMAIL?.toLowerCase();
  const others = log.filter(({ email }) => email.toLowerCase() !== me);
  return [...new Set(others.map(({ name, email }) => `${name} <${email}>`))];
}
