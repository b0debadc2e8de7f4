import { Git, subcommandOf, type GitOptions, type Output } from './git.js';

interface Facts {
  /** At HEAD. */
  commit?: string;
  /** Of the tracked files. */
  tree?: string;
  /** There are no other files. */
  tidy?: boolean;
}

/** What is known of a worktree without looking, so that a reset does only what is needed. Any write ends it. */
export class KnownState {
  #facts: Facts = {};
  #writers = 0;

  async writing<Result>(write: () => Promise<Result>): Promise<Result> {
    this.#writers++;
    this.drop();
    try {
      return await write();
    } finally {
      this.#writers--;
    }
  }

  /** A look that was taken during a write shows nothing. */
  learn(facts: Facts): void {
    this.#facts = this.#writers === 0 ? facts : {};
  }

  /** Gives what was known. */
  drop(): Facts {
    const facts = this.#facts;
    this.#facts = {};
    return facts;
  }
}

const READING_COMMANDS = new Set(['status', 'ls-files', 'ls-tree', 'rev-parse', 'write-tree']);

/** A git that treats every other command as a write. */
export class WatchedGit extends Git {
  constructor(
    private readonly known: KnownState,
    ...git: ConstructorParameters<typeof Git>
  ) {
    super(...git);
  }

  override run(args: readonly string[], options?: GitOptions): Promise<Output> {
    const run = () => super.run(args, options);
    return READING_COMMANDS.has(subcommandOf(args)) ? run() : this.known.writing(run);
  }
}
