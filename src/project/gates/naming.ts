import { posix } from 'node:path';
import type { Candidate } from './overlap.js';

const plainName = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{N}:._]+/gu, '-')
    .slice(0, 40)
    .replace(/^[-.]+|-+$/g, '') || 'check';

/** Gives each check a name of its own, which the user can type. The first that runs tests is `test`. */
export function nameAll(checks: readonly Candidate[], isMain: (check: Candidate) => boolean): void {
  const tests = checks.filter((check) => check.kind === 'test' && isMain(check));
  const first = tests.find(({ task, folder }) => task === 'test' && folder === '.') ?? tests[0];
  const taken = new Set(first ? ['test'] : []);
  // Those that run get the plain names.
  for (const check of [...checks.filter(isMain), ...checks.filter((it) => !isMain(it))]) {
    const plain = check === first ? 'test' : plainName(check.name);
    const choices = [plain, ...(check.folder === '.' ? [] : [plainName(`${plain}:${posix.basename(check.folder)}`)])];
    let name = check === first ? plain : choices.find((it) => !taken.has(it));
    for (let number = 2; name === undefined; number++)
      name = taken.has(`${plain}-${number}`) ? undefined : `${plain}-${number}`;
    check.name = name;
    taken.add(name);
  }
}
