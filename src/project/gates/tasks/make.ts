// Targets that install before they check. Only their checks are run, so that the locked dependencies stay.
import { expandVariables, makeCallOf, MAKEFILES, parseMakefile } from '../../makefile.js';
import { isAssignment } from '../../shell.js';
import type { Folder } from '../check.js';
import type { Task } from './task.js';

/** `words` follow `make`. Undefined if make itself has to run. */
export async function makeTasks(words: readonly string[], { names, read }: Folder): Promise<Task[] | undefined> {
  if (words.some((word) => word.startsWith('-') || isAssignment(word))) return undefined;
  const makefile = parseMakefile((await read(MAKEFILES.find((name) => names.includes(name)) ?? '')) ?? '');
  const seen = new Set<string>();
  const linesOf = (target: string): string[] => {
    const rule = seen.has(target) ? undefined : makefile.rules.get(target);
    seen.add(target);
    const own = rule?.recipe.map((line) => expandVariables(makefile, line).replace(/^[@+]+/, '')) ?? [];
    return [...(rule?.prerequisites.flatMap(linesOf) ?? []), ...own];
  };
  const tasks = makeCallOf(words).goals.map((name) => ({ name, lines: linesOf(name) }));
  const isPlain = tasks.every(({ lines }) => lines.length > 0 && !lines.some((line) => /^-|\$|^cd /.test(line)));
  return isPlain && tasks.length > 0 ? tasks : undefined;
}
