import { mkdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as shlex from 'shlex';
import writeFileAtomic from 'write-file-atomic';

/** Writes a program that runs the editor's own Node with these first arguments, and gives its path. */
export async function writeShim(folder: string, name: string, ...args: string[]): Promise<string> {
  const words = [process.execPath, ...args];
  const script = join(folder, name);
  // Git Bash runs this one on Windows too.
  await update(script, `#!/bin/sh\nELECTRON_RUN_AS_NODE=1 exec ${shlex.join(words)} "$@"\n`);
  if (process.platform !== 'win32') return script;
  const forCmd = words.map((word) => `"${word.replaceAll('%', '%%')}"`).join(' ');
  await update(`${script}.cmd`, `@setlocal\r\n@set ELECTRON_RUN_AS_NODE=1\r\n@${forCmd} %*\r\n`);
  return `${script}.cmd`;
}

async function update(file: string, content: string): Promise<void> {
  if ((await readFile(file, 'utf8').catch(() => '')) === content) return;
  await mkdir(join(file, '..'), { recursive: true });
  await writeFileAtomic(file, content, { mode: 0o755 });
}
