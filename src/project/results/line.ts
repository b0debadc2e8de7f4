// What can be told from a gate's shell line, and from the package scripts behind it, without running it.
import { posix } from 'node:path';
import type { ReadFile } from '../../model/change.js';
import { MAKEFILES } from '../makefile.js';
import { parsePackage, scriptCallOf } from '../package-json.js';
import { commandsOf, isAssignment, programName } from '../shell.js';
import { anyOf } from '../text.js';

/** The runners that runner-hooks/ knows. */
const RUNNER =
  /(?<![\w.-])(jest|vitest|_?mocha|pytest|(go|cargo|react-scripts) test|(node|tsx) (.* )?--test)(?![\w.-])/;

/** Steps that only look, so that no test needs them to have run. */
const CHECK = anyOf([
  /\b(\w*lint\w*|prettier|biome|xo|standard|ruff|flake8|black|isort|mypy|pyright|clippy|vet|fmt|knip|tsd)\b/,
  /\b(format|type-?check|check-types)\b|--(check|noEmit)\b/,
]);

/** Programs that go on to other work after the tests, unless those fail. */
const RUNS_STEPS =
  /^(make|just|task|(ba|z)?sh|.*\.sh|mvnw?|gradlew?|rake|composer|tox|nox|npm|pnpm|yarn|bun|turbo|lerna|nx)$/;

/** The steps of an `&&` chain. Any other line is one step. */
function stepsOf(line: string): string[] {
  const bare = line.replace(/"[^"]*"|'[^']*'|\$\([^()]*\)/g, (quoted) => '_'.repeat(quoted.length));
  if (/\|\||[;(){}\n]/.test(bare)) return [line];
  const starts = [0, ...[...bare.matchAll(/&&/g)].map(({ index }) => index + 2)];
  return starts.map((start, at) => line.slice(start, (starts[at + 1] ?? line.length + 2) - 2).trim());
}

const wordsOf = (step: string): string[] => commandsOf(step)[0]?.map(({ text }) => text) ?? [];

/** What `npm test` or the like runs, if the step is no more than that. */
async function scriptOf(step: string, folder: string, read: ReadFile): Promise<string | undefined> {
  const words = wordsOf(step);
  const call = commandsOf(step).length === 1 ? scriptCallOf(words) : undefined;
  if (!call || call.inWorkspaces || call.folder !== '.' || words.at(-1) !== call.script) return undefined;
  const scripts = new Map(Object.entries(parsePackage(await read(posix.join(folder, 'package.json'))).scripts));
  if (!scripts.has(call.script)) return undefined;
  return ['pre', '', 'post'].flatMap((when) => scripts.get(`${when}${call.script}`) ?? []).join(' && ');
}

const folderAfter = (step: string, folder: string): string => {
  const [program, target] = wordsOf(step);
  return program === 'cd' && target !== undefined ? posix.join(folder, target) : folder;
};

const DEEPEST_SCRIPT = 4;

/**
 * A line that reaches the gate's test runners whatever its other steps say, and leaves out the steps that they do not
 * need. Undefined if no known runner is in sight.
 */
export async function lineToRunners(
  line: string,
  read: ReadFile,
  folder = '.',
  depth = 0,
): Promise<string | undefined> {
  const kept: string[] = [];
  let lastRunner = -1;
  for (const step of stepsOf(line)) {
    folder = folderAfter(step, folder);
    const toRunners = await stepToRunners(step, read, folder, depth);
    if (toRunners !== undefined) lastRunner = kept.push(toRunners) - 1;
    else if (step.startsWith('cd ') || !CHECK.test(step)) kept.push(step);
  }
  return lastRunner < 0 ? undefined : kept.slice(0, lastRunner + 1).join('; ');
}

async function stepToRunners(step: string, read: ReadFile, folder: string, depth: number) {
  const script = depth < DEEPEST_SCRIPT ? await scriptOf(step, folder, read) : undefined;
  if (script !== undefined) {
    const inner = await lineToRunners(script, read, folder, depth + 1);
    // Outside its package manager, a script lacks that one's variables, and Yarn's Plug'n'Play.
    const needsManager = inner === script || script.includes('npm_') || (await read('.yarnrc.yml')) !== undefined;
    return inner && (needsManager ? step : `(PATH="$PWD/node_modules/.bin:$PATH"; ${inner})`);
  }
  if (step.startsWith('make ')) {
    const makefiles = await Promise.all(MAKEFILES.map((name) => read(posix.join(folder, name))));
    return RUNNER.test(makefiles.join('\n')) ? step.replace('make', 'make --ignore-errors') : undefined;
  }
  return RUNNER.test(step) ? step : undefined;
}

/** Whether the line starts one program, which does nothing but run tests: when that fails, nothing is left undone. */
export async function isLoneRunner(line: string, read: ReadFile, folder = '.', depth = 0): Promise<boolean> {
  const steps = stepsOf(line);
  const last = steps.pop() ?? '';
  if (!steps.every((step) => step.startsWith('cd ')) || commandsOf(last).length > 1) return false;
  const inside = steps.reduce((at, step) => folderAfter(step, at), folder);
  const script = depth < DEEPEST_SCRIPT ? await scriptOf(last, inside, read) : undefined;
  if (script !== undefined) return isLoneRunner(script, read, inside, depth + 1);
  return !RUNS_STEPS.test(programName(wordsOf(last).find((word) => !isAssignment(word)) ?? ''));
}

const COVERAGE_FLOOR = /coverageThreshold|\bthresholds\b|fail[-_]under|--test-coverage-(lines|branches|functions)/;
const SETTINGS =
  /^(package\.json|(jest|vite|vitest)\.config\.\w+|pyproject\.toml|pytest\.ini|setup\.cfg|tox\.ini|\.coveragerc)$/;

/** A runner fails for too little coverage with the same code as for a test, so one can hide behind the other. */
export async function demandsCoverage(line: string, rootNames: readonly string[], read: ReadFile): Promise<boolean> {
  const settings = await Promise.all(rootNames.filter((name) => SETTINGS.test(name)).map(read));
  return COVERAGE_FLOOR.test([line, ...settings].join('\n'));
}
