// The commands of nox's sessions, where the noxfile spells them out.
import { join } from 'shlex';
import type { Folder } from '../check.js';
import type { Task } from './task.js';

const STRING = /"([^"\\]*)"|'([^'\\]*)'/g;

/** Undefined for a session that decides what to run. */
function linesOf(body: string): string[] | undefined {
  if (/^\s+(if|for|while|with|session\.(notify|chdir|cd))\b/m.test(body)) return undefined;
  const calls = [...body.matchAll(/session\.run\(([^)]*)\)/g)].map(([, call = '']) =>
    call.replace(/\*session\.posargs|\b(external|silent)=\w+/g, ''),
  );
  if (calls.length === 0 || calls.some((call) => /[^\s,]/.test(call.replace(STRING, '')))) return undefined;
  return calls.map((call) => join([...call.matchAll(STRING)].map(([, double, single]) => double ?? single ?? '')));
}

/** `words` follow `nox`. Undefined if nox itself has to run. */
export async function noxTasks(words: readonly string[], { read }: Folder): Promise<Task[] | undefined> {
  const noxfile = (await read('noxfile.py')) ?? '';
  const chosen = / (?:-s|-e|--sessions?)[ =]((?:[^\s-]\S* ?)+)/
    .exec(` ${words.join(' ')}`)?.[1]
    ?.trim()
    .split(' ');
  const tasks: Task[] = [];
  for (const session of chosen ?? []) {
    const name = session.replace(/-(py)*[\d.]+t?$|\(.*/, '');
    const definition = noxfile.split(/^(?=[^\s)])/m).find((part) => part.startsWith(`def ${name}(`));
    const lines = linesOf(definition ?? '');
    if (!lines) return undefined;
    tasks.push({ name, lines });
  }
  return chosen && tasks;
}
