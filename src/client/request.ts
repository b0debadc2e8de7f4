import type { Flags } from '../model/settings.js';

export type Source = { file: string } | { text: string };

export type Input =
  | { workflow: 'loop'; spec: Source }
  | { workflow: 'steps'; plan: Source; spec?: Source; only?: string[] }
  | { workflow: 'brief' | 'spec'; brief: Source }
  | { workflow: 'plan'; spec?: Source; findings?: Source }
  | { workflow: 'deliver'; brief?: Source; only?: string[] }
  | {
      workflow: 'review';
      file?: string;
      plan?: Source;
      /** Its number or its address. */
      pullRequest?: string;
      /** Code that someone pushed to a branch of the repository itself may run unasked. */
      trustsWriters?: boolean;
    };

/** A task that is still to be read from a forge. `issue` is its number or its address. */
export interface IssueInput {
  workflow: 'loop';
  spec: { issue: string };
}

export const isIssue = (input: Input | IssueInput): input is IssueInput =>
  input.workflow === 'loop' && 'issue' in input.spec;

export interface StartRequest {
  workdir: string;
  input: Input | IssueInput;
  /** What the user asked for this run. */
  flags: Flags;
  /** The front end's own settings, above configuration. A resume takes them as they are then. */
  preferences?: Flags;
  /** The front end's own defaults, below configuration. */
  defaults?: Flags;
}
