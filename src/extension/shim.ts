import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as shlex from 'shlex';
import writeFileAtomic from 'write-file-atomic';
import { isWindows } from '../process/platform.js';

/** Writes a program that runs the editor's own Node with these first arguments, and gives its path. */
export async function writeShim(folder: string, name: string, ...args: string[]): Promise<string> {
  const words = [process.execPath, ...args];
  const script = join(folder, name);
  // Git Bash runs this one on Windows too.
  await update(script, `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${shlex.join(words)} "$@"\n`);
  if (!isWindows) return script;
  await update(`${script}.cmd`, batchFile(words));
  return `${script}.cmd`;
}

/** cmd.exe reads each line in the console's code page, so a path such as C:\Users\José needs UTF-8 for the moment. */
export function batchFile(words: readonly string[]): string {
  const command = words.map((word) => `"${word.replaceAll('%', '%%')}"`).join(' ');
  const setCommand = `set ADVERSARIAL_COMMAND=${command}`;
  const inUtf8 = [
    `for /f "tokens=2 delims=:." %%p in ('chcp') do set ADVERSARIAL_CODE_PAGE=%%p`,
    'chcp 65001 >nul',
    setCommand,
    'chcp %ADVERSARIAL_CODE_PAGE% >nul',
  ];
  const isAscii = /^[ -~]*$/.test(command);
  const lines = [
    '@echo off',
    'setlocal',
    'set ELECTRON_RUN_AS_NODE=1',
    ...(isAscii ? [setCommand] : inUtf8),
    '%ADVERSARIAL_COMMAND% %*',
  ];
  return lines.map((line) => `${line}\r\n`).join('');
}

async function update(file: string, content: string): Promise<void> {
  if ((await readFile(file, 'utf8').catch(() => '')) === content) return;
  await mkdir(join(file, '..'), { recursive: true });
  await writeFileAtomic(file, content, { mode: 0o755 });
}
