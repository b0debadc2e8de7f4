// The one place that asks which operating system this is. platforms/contract.ts lists what differs.
import type { Platform } from './platforms/contract.js';
import { linux } from './platforms/linux.js';
import { macos } from './platforms/macos.js';
import { windows } from './platforms/windows.js';
import { outputOf } from './spawn.js';

function currentPlatform(): Platform {
  if (process.platform === 'linux') return linux;
  if (process.platform !== 'win32') return macos(outputOf);
  // Windows would look for a program in the working folder first, where an agent may have put one.
  process.env.NoDefaultCurrentDirectoryInExePath = '1';
  return windows(outputOf);
}

export const platform = currentPlatform();

export const isWindows = platform.name === 'windows';
