// From a role's rights and the user's choice of confinement to what one call may do.
import { rm, writeFile } from 'node:fs/promises';
import type { AgentCall, AgentResult } from '../adapter.js';
import { withoutBypasses } from '../bypass-flags.js';
import { launcherLength } from '../known-agents.js';
import type { Access } from './definition.js';

export const argsOf = (words: readonly string[]): string[] => words.slice(launcherLength(words));
export const launcherOf = (words: readonly string[]): string[] => words.slice(0, launcherLength(words));

/** A planner shares the builder's command, but not its freedom. */
export const permittedArgs = ({ words, rights }: AgentCall): string[] =>
  argsOf(rights === 'edit' ? words : withoutBypasses(words));

/** Inside our sandbox it gets a shell unasked. */
export const allowsShell = ({ confinement, sandbox }: AgentCall): boolean =>
  confinement === undefined ? sandbox !== undefined : confinement === 'none';

/** Undefined if the role needs a shell that it may not have. */
export function accessOf(call: AgentCall, shellSettled: boolean): Access | undefined {
  if (call.rights === 'read') return 'read';
  if (shellSettled || allowsShell(call)) return 'shell';
  return call.rights === 'edit' ? 'files' : undefined;
}

export const NO_SHELL: AgentResult = {
  reply: '',
  failure: {
    kind: 'sandbox',
    message:
      'has to run commands in this role, and may have no shell. Seat another agent, or set "confinement" to "none".',
  },
};

export async function withFiles<T>(files: Record<string, string>, work: () => Promise<T>): Promise<T> {
  try {
    await Promise.all(Object.entries(files).map(([path, text]) => writeFile(path, text, { mode: 0o600 })));
    return await work();
  } finally {
    await Promise.all(Object.keys(files).map((path) => rm(path, { force: true })));
  }
}
