// Task runners make environments of their own, from the network. Where their tasks can be read, those run instead.
import { LIMITS } from '../../../model/limits.js';
import { lengthOfLauncher, PYTHON_LAUNCHER, startOfProgram } from '../../launchers.js';
import { commandsOf } from '../../shell.js';
import type { Obstacle, Source } from '../check.js';
import { examine } from '../examine.js';
import { isOnPath, missingPlugin, missingProgram } from '../installed.js';
import { folderOf } from '../projects.js';
import { makeTasks } from '../tasks/make.js';
import { noxTasks } from '../tasks/nox.js';
import { readHooks } from '../tasks/pre-commit.js';
import type { Task } from '../tasks/task.js';
import { toxTasks } from '../tasks/tox.js';
import { type Command, commandsOfStep } from './statements.js';

export interface Unfolded extends Command {
  obstacle?: Obstacle | undefined;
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

/** Without its plugins, a tool makes another check than CI does. */
async function lackOfPlugin(
  source: Source,
  { folder, text }: Command,
  { requirements = [] }: Task,
): Promise<Obstacle | undefined> {
  const {
    commands: [command],
    purpose,
  } = await examine(source, folder, text);
  const plugin = command && (await missingPlugin(source, command, requirements));
  return plugin
    ? { type: 'not-installed', why: `needs ${plugin}, which is not installed`, holds: purpose === 'check' }
    : undefined;
}

async function commandsOfTask(source: Source, outer: Command, task: Task, depth: number): Promise<Unfolded[]> {
  const { TOXENV, NOXSESSION, ...inherited } = outer.variables;
  const variables = { ...inherited, ...task.variables };
  const step = { title: task.name, script: task.lines.join('\n'), folder: outer.folder, variables, limits: [] };
  const all: Unfolded[] = [];
  for (const inner of await commandsOfStep(source, step)) {
    for (const command of await unfold(source, { ...inner, task: task.name }, depth + 1))
      all.push({
        ...command,
        bringsTools: true,
        obstacle: command.obstacle ?? (await lackOfPlugin(source, command, task)),
      });
  }
  return all;
}

export async function unfold(source: Source, command: Command, depth = 0): Promise<Unfolded[]> {
  const found = depth < LIMITS.ciDepth ? await tasksOf(source, command) : undefined;
  if (!found) return [command];
  const unfolded = (await Promise.all(found.tasks.map((task) => commandsOfTask(source, command, task, depth)))).flat();
  // A runner that the user has can fetch the tools that they lack.
  const runner = /^(uvx?|pipx|tox|nox)\b/.exec(command.text)?.[0];
  const lacking = await Promise.all(unfolded.map(async (it) => it.obstacle !== undefined || lacksProgram(source, it)));
  if (runner !== undefined && lacking.includes(true) && isOnPath(runner)) return [command];
  return found.rest ? [...unfolded, { ...command, task: 'pre-commit', obstacle: found.rest }] : unfolded;
}
