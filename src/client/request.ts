import type { Flags } from '../model/settings.js';

export type Source = { file: string } | { text: string };

export interface StartRequest {
  workdir: string;
  input:
    | { workflow: 'loop'; spec: Source }
    | { workflow: 'steps'; plan: Source; spec?: Source; only?: string[] }
    | { workflow: 'brief' | 'spec'; brief: Source }
    | { workflow: 'plan'; spec?: Source; findings?: Source }
    | { workflow: 'deliver'; brief?: Source; only?: string[] }
    | { workflow: 'review'; file?: string; plan?: Source };
  /** What the user asked for this run. */
  flags: Flags;
  /** The front end's own settings, above configuration. A resume takes them as they are then. */
  preferences?: Flags;
  /** The front end's own defaults, below configuration. */
  defaults?: Flags;
}
