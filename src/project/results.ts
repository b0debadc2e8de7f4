// Results by test, from whichever runners a gate's shell line starts, however deep in scripts they are.
import { cpSync, mkdirSync, mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isFailure, type Test } from '../model/test-results.js';
import { removePath } from '../store/busy-files.js';
import { realPath } from '../store/files.js';
import { hookedEnvironment, PYTEST_JUNIT, type Environment } from './results/environment.js';
import { readJUnitFiles } from './results/junit.js';
import { Sources } from './results/sources.js';
import { readStarts } from './results/starts.js';

/** Two levels up from both this file and its bundle. */
const HOOKS = fileURLToPath(new URL('../../runner-hooks', import.meta.url));

export interface Request {
  worktree: string;
  line?: string;
  /** What the line would be run with otherwise. */
  env: Environment;
  /** Test files, from the worktree's root. Runners that can be narrowed run just these. Implies `keepGoing`. */
  only?: readonly string[];
  /** A runner reports success whatever its tests do, so that the rest of the line runs too. */
  keepGoing?: boolean;
  trackedFiles: () => Promise<string[]>;
  /** The untracked and ignored XML files that the worktree holds afterwards. */
  xmlFiles: () => Promise<string[]>;
}

export interface Results {
  /** Absent if no runner listed any. */
  tests?: Test[];
  /** The hooks met a runner, so `only` and `keepGoing` were obeyed. */
  hooked: boolean;
  /** A runner failed, and no failed test says why. */
  unexplained: boolean;
}

/** `run` runs the line, with the variables that it is given on top of `request.env`. */
export async function withResults<Exit>(
  request: Request,
  run: (env: Environment) => Promise<Exit>,
): Promise<Exit & Results> {
  const folder = realPath(mkdtempSync(join(tmpdir(), 'adversarial-tests-')));
  try {
    const worktree = realPath(request.worktree);
    const only = request.only?.map((path) => join(worktree, path));
    const keepGoing = request.keepGoing === true || only !== undefined;
    cpSync(HOOKS, folder, { recursive: true });
    mkdirSync(join(folder, 'reports'));
    writeFileSync(join(folder, 'request.json'), JSON.stringify({ only, keepGoing }));
    const exit = await run(hookedEnvironment(folder, { ...request, keepGoing }));
    return { ...exit, ...(await resultsIn(folder, new Sources(worktree, request.trackedFiles), request)) };
  } finally {
    removePath(folder);
  }
}

async function resultsIn(folder: string, sources: Sources, { xmlFiles }: Request): Promise<Results> {
  const starts = await readStarts(join(folder, 'reports'), sources);
  const hooked = starts.length > 0;
  const unexplained = starts.some(({ passed, tests }) => !passed && !tests?.some(isFailure));
  const lists = starts.flatMap(({ tests }) => (tests ? [tests] : []));
  // A runner that was hooked may write JUnit XML as well, and its tests must not count twice.
  const tests =
    lists.length > 0
      ? lists.flat()
      : ((await readJUnitFiles([join(folder, PYTEST_JUNIT)], sources)) ??
        (await readJUnitFiles(await xmlFiles(), sources)));
  return { hooked, unexplained, tests: tests && (await sources.placed(tests)) };
}
