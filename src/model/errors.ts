import type { Action } from './action-names.js';
import type { Flags } from './settings.js';

/** Where a mistake can be mended. A message names no flag: the terminal adds that, and the editor a button. */
interface Remedy {
  option?: keyof Flags;
  /** More that the terminal says, which may name flags and commands. */
  inTerminal?: string;
  place?: { file: string; line?: number };
}

/** Wrong usage or input, found before anything was changed. */
export class UsageError extends Error {
  constructor(
    message: string,
    readonly remedy: Remedy = {},
  ) {
    super(message);
  }
}

/** A command that the run cannot carry out as it stands. Nothing was changed. */
export class Refusal extends Error {
  constructor(
    message: string,
    /** What the user can do about it. */
    readonly mend?: Action,
  ) {
    super(message);
  }
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** The system's code for a failed call, such as ENOENT. */
export const codeOf = (error: unknown): unknown => (error instanceof Error && 'code' in error ? error.code : undefined);
