// What a line does, seen through the scripts and makefiles that it calls.
import { posix } from 'node:path';
import { startOfProgram } from '../launchers.js';
import { makeCallOf } from '../makefile.js';
import { scriptCallOf } from '../package-json.js';
import { mayBeScript, Reach, type Reached } from '../reach.js';
import { commandsOf, programName } from '../shell.js';
import type { Source } from './check.js';
import { isChecking, type Purpose, type Tool, toolOf } from './tools.js';

export interface KnownCommand extends Reached {
  tool: Tool | undefined;
}

export interface Examined {
  commands: KnownCommand[];
  /** The script or target that the line calls by name. */
  task: string | undefined;
  /** Undefined if neither its tools nor its name say. */
  purpose: Purpose | undefined;
}

/** What a name says, for tools that are not known. */
const NAMED: [Purpose, RegExp][] = [
  ['publish', /^(pre|post)?(deploy|publish|release|upload|push|notify)(?![a-z])|[:_-](deploy|publish)$/i],
  ['install', /^install(?![a-z])/i],
  ['check', /lint|\b(fmt|format\w*|type-?check\w*|types|typing|style|spell\w*)\b/i],
  ['test', /(^|[^a-z])(tests?|specs?|e2e|integration)(?![a-z])/i],
  ['build', /^(build|compile)(?![a-z])/i],
];

export const purposeOfName = (name = ''): Purpose | undefined => NAMED.find(([, pattern]) => pattern.test(name))?.[0];

function taskOf([first = '', ...words]: readonly string[]): string | undefined {
  const program = programName(first);
  const operand = words.find((word) => !/^(-|run(-script)?$)/.test(word));
  if (/^g?make$/.test(program)) return makeCallOf(words).goals.at(-1);
  if (/^(composer|rake|just|task|hatch)$/.test(program)) return operand;
  if (words.some((word) => /^-\w*c$/.test(word)) && /sh$|^python/.test(program)) return undefined;
  const file = /^((ba|z)?sh|node|tsx|python[\d.]*|ruby|php)$/.test(program)
    ? operand
    : first.includes('/')
      ? first
      : undefined;
  const isOwnScript = file !== undefined && mayBeScript(file) && !/(node_modules|vendor)\/|(mvn|gradle)w$/.test(file);
  return scriptCallOf([program, ...words])?.script ?? (isOwnScript ? posix.parse(file).name : undefined);
}

function purposeOf(commands: readonly KnownCommand[], task: string | undefined): Purpose | undefined {
  const has = (purpose: Purpose) => commands.some(({ tool }) => tool?.purpose === purpose);
  const named = purposeOfName(task);
  if (named === 'publish' || has('publish')) return 'publish';
  const isChecked = commands.some(({ tool }) => isChecking(tool));
  if (has('install') && !isChecked && /install|deps|dependencies/.test(task ?? '')) return 'install';
  const needsRoot = task !== undefined && commands.some(({ words }) => words[0] === 'sudo');
  if (has('service') || needsRoot) return 'service';
  const hasUnknown = commands.some(({ tool }) => tool === undefined);
  if (has('test') || (named === 'test' && hasUnknown)) return 'test';
  if (has('build')) return named === 'check' || task?.startsWith('check') ? 'check' : 'build';
  if (has('check')) return named === 'build' ? 'build' : 'check';
  if (hasUnknown) return named;
  if (task !== undefined && has('prepare')) return named;
  return (['alter', 'prepare', 'install'] as const).find(has) ?? 'idle';
}

export async function examine({ read }: Source, folder: string, line: string): Promise<Examined> {
  const typed = commandsOf(line).map((command) => command.map(({ text }) => text));
  const words = typed.length === 1 ? (typed[0]?.slice(startOfProgram(typed[0])) ?? []) : [];
  // `npm ci` and `npm install` are the package manager's own, also where a script has that name.
  if (toolOf(words)?.purpose === 'install') return { commands: [], task: undefined, purpose: 'install' };

  const reach = new Reach(read, []);
  await reach.line(line, folder);
  const commands = reach.commands.map((command) => ({ ...command, tool: toolOf(command.words) }));
  const isTool = commands.length === 1 && commands[0]?.tool !== undefined && commands[0].words.join() === words.join();
  const task = isTool ? undefined : taskOf(words);
  return { commands, task, purpose: purposeOf(commands, task) };
}
