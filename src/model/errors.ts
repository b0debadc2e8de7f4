import type { Action } from './action-names.js';

/** Wrong usage or input, found before anything was changed. */
export class UsageError extends Error {}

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
