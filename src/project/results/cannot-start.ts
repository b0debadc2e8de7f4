import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import which from 'which';
import { commandsOf, isAssignment } from '../shell.js';
import { anyOf } from '../text.js';

/** With which a shell says that a program is missing or may not be run; the last is cmd.exe's. */
const SHELL_CODES = [126, 127, 9009];

/** Launchers that have no exit code of their own for it. */
const NOTHING_TO_LAUNCH = anyOf(
  [
    /^npm (error|ERR!) (Missing script|could not determine executable)|^Unknown command: "|ERR_PNPM_NO_SCRIPT/,
    /^error (Command ".*" not found|Script not found)|Couldn't find a script named|Command ".*" not found$/,
    /^\S*python[\d.]*(\.exe)?: No module named |^error: Failed to spawn: /,
    /^g?make: \*\*\* (No rule to make target '[^']*'\.|.* Error 127$)/,
    /^error: no such (sub)?command|^go \S+: unknown command|is not recognized as an internal or external command/,
  ],
  'm',
);

const INTERPRETER = /^(node|python[\d.]*|(ba)?sh|ruby|php)$/;
const SHELL_WORD =
  /^(cd|for|if|case|while|until|set|export|unset|exit|exec|eval|source|command|umask|ulimit|trap|time)$/;

/** A change may bring these along, in the Python environment that it asks for. */
const PYTHON_TOOL = /^(python[\d.]*|pytest|coverage|tox|nox|ruff|black|flake8|pylint|mypy|pyright)$/;

function firstWords(line: string): string[] {
  const words = commandsOf(line)[0]?.map(({ text }) => text) ?? [];
  return words.slice(words.findIndex((word) => !isAssignment(word)));
}

/** Whether a line that failed never got as far as checking anything. */
export function couldNotStart(line: string, { code, output }: { code?: number; output: string }, folder: string) {
  const [program = '', script = ''] = firstWords(line);
  const lacksScript =
    INTERPRETER.test(program) && /^\w[\w./-]*\.\w+$/.test(script) && !existsSync(resolve(folder, script));
  return lacksScript || SHELL_CODES.includes(code ?? 0) || NOTHING_TO_LAUNCH.test(output);
}

/** Whether the line starts with the name of a program that is not on this PATH, and that no change will put there. */
export function lacksProgram(line: string, path = process.env.PATH): boolean {
  const [program = ''] = firstWords(line);
  const isPlainName = /^\w[\w.+-]*$/.test(program) && !SHELL_WORD.test(program) && !PYTHON_TOOL.test(program);
  return isPlainName && !which.sync(program, { nothrow: true, path });
}
