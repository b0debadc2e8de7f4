// The one place that asks which operating system this is. platforms/contract.ts lists what differs.
import { spawnSync } from 'node:child_process';
import type { Platform, RunProgram } from './platforms/contract.js';
import { linux } from './platforms/linux.js';
import { macos } from './platforms/macos.js';
import { windows } from './platforms/windows.js';

const run: RunProgram = (program, args) => {
  const env = { ...process.env, LC_ALL: 'C' };
  const { status, stdout } = spawnSync(program, args, { encoding: 'utf8', env, windowsHide: true, maxBuffer: 2 ** 28 });
  return status === 0 ? stdout : undefined;
};

function currentPlatform(): Platform {
  if (process.platform === 'linux') return linux;
  if (process.platform !== 'win32') return macos(run);
  // Windows would look for a program in the working folder first, where an agent may have put one.
  process.env.NoDefaultCurrentDirectoryInExePath = '1';
  return windows(run);
}

export const platform = currentPlatform();

export const isWindows = platform.name === 'windows';
