// What the engine asks of an agent, and what comes back. One file in adapters/ serves each kind of agent.
import type { QuotaSnapshot } from '../model/providers.js';
import type { Rights } from '../model/roles.js';
import type { Usage } from '../model/usage.js';
import type { ChildRegistry } from '../process/child.js';
import type { Sandbox } from '../process/sandbox/rules.js';
import type { OwnFiles } from './own-files.js';

export interface AgentCall {
  /** The user's command, split and expanded; for a reviewing role, without flags that switch off a sandbox. */
  words: string[];
  /** The worktree. */
  cwd: string;
  /** The top of the user's checkout, whose settings for the agent may count. */
  checkout?: string;
  /** A folder for this call's own files, outside the worktree. The agent must be able to read it: a large diff is here. */
  scratch: string;
  /** A folder that the run's clients know too, for a call that one of them serves. It may not exist yet. */
  mailbox: string;
  env: Record<string, string | undefined>;
  prompt: string;
  rights: Rights;
  /** The user's choice, which is asked for only where there is no sandbox. */
  confinement?: 'no-shell' | 'none';
  /** What the agent's program runs in. Absent where the system has none, or the user switched it off. */
  sandbox?: Sandbox;
  /** It may search and read the web. */
  web?: boolean;
  model?: string;
  effort?: string;
  /** For a structured reply: draft-07, with every property required and no others allowed. */
  replySchema?: Record<string, unknown>;
  /** The conversation to continue, with all that it has used so far. */
  resume?: { id: string; usage: Usage };
  signal: AbortSignal;
  childRegistry?: ChildRegistry;
  /** Raw output, for the call's log. It also shows that the agent is not silent. */
  onOutput: (chunk: Buffer) => void;
  /** What the agent is doing, in a few words. */
  onActivity: (text: string) => void;
  /** While true, the call waits for a client to take it, and neither times out nor counts as silent. */
  onWaiting?: (waiting: boolean) => void;
}

export interface AgentFailure {
  kind:
    | 'limit' // its quota or its credit is spent
    | 'key' // its key or its sign-in was refused
    | 'throttled' // a rate limit that passes within a minute or two
    | 'transient' // an overload or a network failure
    | 'declined' // its provider's content filter stopped it
    | 'sandbox' // the message says how to mend it
    | 'other';
  message: string;
}

export interface AgentResult {
  reply: string;
  /** The output was longer than LIMITS.replyBytes, and `reply` is its end. */
  clipped?: boolean;
  failure?: AgentFailure;
  conversation?: string;
  /** Of this call alone, also when the agent adds up across a conversation. */
  usage?: Usage;
  /** What the call showed of the provider's quota, such as the time of a reset. */
  quota?: QuotaSnapshot;
}

export interface Abilities {
  rights: readonly Rights[];
  /** It has no sandbox of its own, so without ours `edit` and `run` need the user's choice of confinement. */
  unsandboxed: boolean;
  /** What it does to the worktree, it does inside our sandbox, where there is one. */
  confinable: boolean;
  resumes: boolean;
  /** It honours `model` and `effort`. */
  tunable: { model: boolean; effort: boolean };
}

export interface Adapter {
  /** Short and lower-case, such as `codex`; also the name that its quota goes by. */
  name: string;
  /** Absent for a command of which nothing is known. */
  own?: OwnFiles;
  abilities: (words: readonly string[]) => Abilities;
  /** The command asks for a writable sandbox, so as a reviewer it gets `run` rights in a throwaway worktree. */
  asksToWrite?: (words: readonly string[]) => boolean;
  /** Resolves, also on failure or abort, once every process that it started has ended. */
  call: (call: AgentCall) => Promise<AgentResult>;
}
