// What a file in adapters/ says about a CLI that prints JSON Lines. cli-adapter.ts does the rest.
import type * as z from 'zod';
import type { Usage } from '../../model/usage.js';
import type { AgentCall, AgentFailure } from '../adapter.js';
import type { OwnFiles } from '../own-files.js';
import type { Turn } from './turn.js';

/** What a call may do: read, also edit files, or also run commands. */
export type Access = 'read' | 'files' | 'shell';

export interface Launch {
  args: string[];
  env?: Record<string, string>;
  /** Content by path. They exist for as long as the call lasts. */
  files?: Record<string, string>;
  /** For this call it uses a sandbox of its own, in place of ours. */
  ownSandbox?: boolean;
}

export type Listener = (event: unknown, turn: Turn) => void;

export type SignedIn = 'yes' | 'no' | 'unknown';

/** What can be known of it without a model call. `launcher` is the words that start it. */
interface SetUp {
  billing: string;
  /** Unless it comes from npm. */
  install?: string;
  /** The version that the tests run, the arguments that print its help, and the newest of the flags that it gets. */
  tried?: { version: string; help: string[]; flags: string[] };
  /** How the user signs in, in a sentence. */
  signIn: string;
  signedIn?: (launcher: string[], args: string[]) => SignedIn | Promise<SignedIn>;
  /** What a project's own settings for it mean: they may keep it from working, or bring a sign-in. */
  inProject?: (checkout: string, args: string[]) => { obstacle?: string; signsIn: boolean };
}

export interface CliDefinition {
  /** Also its program, unless `programs` lists others. */
  name: string;
  title: string;
  programs?: readonly string[];
  /** Its npm package, by which a runner such as npx names it. */
  package?: string;
  /** The editor extension that brings it along, and the folder in there that holds it, or one folder for each system. */
  extension?: { id: string; folder: string };
  /** Tells it, by its real path, from another program of the same name. */
  isAt?: (path: string) => boolean;
  /** Switches that turn off its approvals, with names too common to remove from other commands. */
  bypasses?: readonly string[];
  setUp: SetUp;
  own: OwnFiles;
  effort: boolean;
  /** It has a sandbox of its own to fall back on, or the user's arguments have settled how its shell is confined. */
  settlesShell: (args: readonly string[]) => boolean;
  /** The user's arguments start a sandbox of its own, which cannot start inside ours. */
  asksForSandbox?: (args: readonly string[]) => boolean;
  /** What the user's arguments ask of its sandbox. */
  asksFor?: (args: readonly string[]) => 'reading' | 'writing' | undefined;
  /** A file of instructions that it no longer loads once it distrusts the project. */
  instructions?: string;
  /** Figures that it adds up across a conversation. */
  cumulative?: readonly (keyof Usage)[];
  /** It can continue a conversation in another folder than the one where it began. */
  resumesElsewhere?: true;
  /** It can edit without a shell only over the Agent Client Protocol, which this subcommand starts. */
  editsOnlyOver?: string;
  /** Finds what is wrong with its own sandbox, where it would not report that itself. */
  checkSandbox?: (launcher: string[], args: string[], env?: AgentCall['env']) => Promise<AgentFailure | undefined>;
  /** The user's arguments, held to this access. Also used when it speaks the Agent Client Protocol. */
  confine: (args: string[], access: Access, call: AgentCall) => Launch;
  /** The confined arguments, made into one unattended turn that takes its prompt from stdin. */
  headless: (args: string[], call: AgentCall) => Pick<Launch, 'args' | 'files'>;
  /** What goes to stdin, where that is not the bare prompt. */
  input?: (prompt: string) => string;
  /** A function, so that a run builds the schemas only of the agents that it calls. */
  events: () => Listener[];
  onLogLine?: (line: string, turn: Turn) => void;
  afterExit?: (turn: Turn, call: AgentCall) => Promise<void>;
}

/** Hears the events that fit a schema. */
export const on =
  <Event>(schema: z.ZodType<Event>, hear: (event: Event, turn: Turn) => void): Listener =>
  (event, turn) => {
    const parsed = schema.safeParse(event);
    if (parsed.success) hear(parsed.data, turn);
  };
