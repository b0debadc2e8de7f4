// Task runners make environments of their own, from the network. Where their tasks can be read, those run instead.
import { LIMITS } from '../../../model/limits.js';
import { lengthOfLauncher, PYTHON_LAUNCHER, startOfProgram } from '../../launchers.js';
import { commandsOf } from '../../shell.js';
import type { Obstacle, Source } from '../check.js';
import { examine } from '../examine.js';
import { isOnPath, missingProgram } from '../installed.js';
import { folderOf } from '../projects.js';
import { makeTasks } from '../tasks/make.js';
import { noxTasks } from '../tasks/nox.js';
import { readHooks } from '../tasks/pre-commit.js';
import type { Task } from '../tasks/task.js';
import { toxTasks } from '../tasks/tox.js';
import { type Command, commandsOfStep } from './statements.js';

export interface Unfolded extends Command {
  obstacle?: Obstacle;
  /** CI installs its tools as it runs it. */
  bringsTools?: boolean;
}

async function lacksProgram(source: Source, { folder, text }: Command): Promise<boolean> {
  return (await missingProgram(source, (await examine(source, folder, text)).commands)) !== undefined;
}

async function tasksOf(source: Source, command: Command): Promise<{ tasks: Task[]; rest?: Obstacle } | undefined> {
  const [typed = [], ...others] = commandsOf(command.text);
  const all = typed.map(({ text }) => text);
  const launcher = lengthOfLauncher(all, PYTHON_LAUNCHER);
  const [program, ...words] = all.slice(startOfProgram(all));
  const folder = await folderOf(source, command.folder);
  const only = (tasks: Task[] | undefined) => tasks && { tasks };
  if (others.length > 0) return undefined;
  if (launcher > 0)
    return only([
      {
        name: command.task,
        lines: [
          typed
            .slice(launcher)
            .map(({ raw }) => raw)
            .join(' '),
        ],
      },
    ]);
  const { TOXENV, NOXSESSION } = command.variables;
  if (program === 'tox') return only(await toxTasks([...words, ...(TOXENV ? ['-e', TOXENV] : [])], folder));
  if (program === 'nox') return only(await noxTasks([...words, ...(NOXSESSION ? ['-s', NOXSESSION] : [])], folder));
  if (program === 'make') {
    const { commands } = await examine(source, command.folder, command.text);
    return commands.some(({ tool }) => tool?.purpose === 'install') ? only(await makeTasks(words, folder)) : undefined;
  }
  if ((program !== 'pre-commit' && program !== 'prek') || !(await lacksProgram(source, command))) return undefined;
  const { tasks, others: hooks, othersMatter } = await readHooks(folder);
  const why = `needs ${program}, which is not installed, for the hooks ${hooks.join(', ')}`;
  return {
    tasks,
    rest: hooks.length > 0 || othersMatter ? { type: 'not-installed', why, holds: othersMatter } : undefined,
  };
}

export async function unfold(source: Source, command: Command, depth = 0): Promise<Unfolded[]> {
  const found = depth < LIMITS.ciDepth ? await tasksOf(source, command) : undefined;
  if (!found) return [command];
  const { TOXENV, NOXSESSION, ...inherited } = command.variables;
  const unfolded: Unfolded[] = [];
  for (const { name, lines, variables } of found.tasks) {
    const step = {
      title: name,
      script: lines.join('\n'),
      folder: command.folder,
      variables: { ...inherited, ...variables },
      limits: [],
    };
    for (const inner of await commandsOfStep(source, step))
      unfolded.push(
        ...(await unfold(source, { ...inner, task: name }, depth + 1)).map((it) => ({ ...it, bringsTools: true })),
      );
  }
  // A runner that the user has can fetch the tools that they lack.
  const runner = /^(uvx?|pipx|tox|nox)\b/.exec(command.text)?.[0];
  const lacking = await Promise.all(unfolded.map((it) => lacksProgram(source, it)));
  if (runner !== undefined && lacking.includes(true) && isOnPath(runner)) return [command];
  return found.rest ? [...unfolded, { ...command, task: 'pre-commit', obstacle: found.rest }] : unfolded;
}
