import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { quote } from 'shlex';
import which from 'which';
import { isWindows } from '../../process/platform.js';
import { textIn } from '../../store/files.js';
import { MAKEFILES } from '../makefile.js';

export type Environment = Record<string, string | undefined>;

interface Surroundings {
  env: Environment;
  worktree: string;
  line?: string;
  keepGoing: boolean;
}

/** Where pytest lists its results if it cannot find our plugin. */
export const PYTEST_JUNIT = 'pytest.xml';

/** The variables that switch on the hooks in `folder`. runner-hooks/request.cjs takes them out again. */
export function hookedEnvironment(folder: string, { env, worktree, line, keepGoing }: Surroundings): Environment {
  const pathName = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const joined = (separator: string, ...parts: (string | undefined)[]) => parts.filter(Boolean).join(separator);
  const find = (name: string) => which.sync(name, { nothrow: true, path: env[pathName] });
  const preload = `--require ${JSON.stringify(join(folder, 'preload.cjs'))}`;
  mkdirSync(join(folder, 'bin'));
  for (const name of ['go', 'cargo'].filter(find)) writeStandIn(folder, name);

  // A script that sets one of our variables drops our part of it, which these put back.
  const scripts = [line, ...['package.json', ...MAKEFILES].map((name) => textIn(join(worktree, name)))].join('\n');
  const restore = (name: string, assignment: string) => writeRestorer(folder, name, find(name), assignment);
  if (/NODE_OPTIONS *:?=/.test(scripts)) restore('node', `NODE_OPTIONS="$NODE_OPTIONS "${quote(preload)}`);
  if (/PYTHONPATH *:?=/.test(scripts) && !isWindows) {
    const assignment = `PYTHONPATH="\${PYTHONPATH:+$PYTHONPATH:}"${quote(join(folder, 'python'))}`;
    for (const name of ['python', 'python3', 'pytest']) restore(name, assignment);
  }
  return {
    ADVERSARIAL_TESTS: folder,
    NODE_OPTIONS: joined(' ', env.NODE_OPTIONS, preload),
    PYTHONPATH: joined(delimiter, env.PYTHONPATH, join(folder, 'python')),
    PYTEST_ADDOPTS: joined(
      ' ',
      `-o junit_family=xunit1 --junitxml='${join(folder, PYTEST_JUNIT)}'`,
      env.PYTEST_ADDOPTS,
    ),
    [pathName]: joined(delimiter, join(folder, 'bin'), env[pathName]),
    ...(keepGoing && { MAVEN_OPTS: joined(' ', env.MAVEN_OPTS, '-Dmaven.test.failure.ignore=true') }),
  };
}

/** Go and Cargo load nothing from a variable, so a program of their name comes before them on the PATH. */
function writeStandIn(folder: string, name: string): void {
  const bin = join(folder, 'bin');
  const hook = join(folder, 'stand-in.cjs');
  // In the editor, this process is Electron.
  const line = `ELECTRON_RUN_AS_NODE=1 exec ${quote(process.execPath)} ${quote(hook)} ${name} "$@"`;
  writeFileSync(join(bin, name), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  if (!isWindows) return;
  const batch = ['@setlocal', '@set ELECTRON_RUN_AS_NODE=1', `@"${process.execPath}" "${hook}" ${name} %*`];
  writeFileSync(join(bin, `${name}.cmd`), batch.join('\r\n'));
}

function writeRestorer(folder: string, name: string, program: string | null, assignment: string): void {
  // A version manager's shim may look along the PATH in turn, and find this one again.
  if (program === null || program.includes('shims')) return;
  writeFileSync(join(folder, 'bin', name), `#!/bin/sh\n${assignment} exec ${quote(program)} "$@"\n`, { mode: 0o755 });
}
