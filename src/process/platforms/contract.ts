/** Runs one of the system's own programs to its end. Undefined if it failed. */
export type RunProgram = (program: string, args: readonly string[]) => string | undefined;

/** What a child may have left running. */
export interface Leftovers {
  /** `NAME=value`, which all that the child started has inherited. */
  mark: string;
  /** Absent after a crash, and where looking is not worth a process. Times are in milliseconds since 1970. */
  child?: { pid: number; startedAt: number; exitedAt: number };
}

/** All that differs between operating systems. */
export interface Platform {
  name: 'linux' | 'macos' | 'windows';
  /** A child that is started detached leads a group, which one signal reaches. */
  hasProcessGroups: boolean;
  /** As git spells it. */
  nullDevice: string;
  /** Tells a running process from a later one with the same id. It holds no dash, and fits in a file name. */
  birthMark: (pid: number) => string;
  isRunning: (pid: number, birthMark: string) => boolean;
  /** Signals a child that still runs, and what it has started. */
  signalTree: (pid: number, signal: NodeJS.Signals) => void;
  /** Processes that exist now, where knowing them makes `findLeftovers` quicker. */
  listProcesses: () => ReadonlySet<string>;
  findLeftovers: (leftovers: Leftovers, older: ReadonlySet<string>) => number[];
  /** The shell that understands this line: its path, or true for the system's own. */
  shellFor: (line: string) => string | true;
  /** A command that keeps the machine from falling asleep until its input ends. */
  keepAwake: readonly string[];
  /** A command that copies a folder on write, where Node's own copy cannot. It takes the source and the target. */
  cloneFolder?: readonly string[];
  /** Errors that only mean that another program, such as a virus scanner, has the file open for a moment. */
  passingFileErrors: readonly string[];
}
