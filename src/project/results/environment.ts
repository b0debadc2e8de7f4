import { mkdirSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { quote } from 'shlex';
import which from 'which';
import { isWindows } from '../../process/platform.js';

export type Environment = Record<string, string | undefined>;

/** Where pytest lists its results if a script sets PYTHONPATH, which hides our plugin. */
export const PYTEST_JUNIT = 'pytest.xml';

/** The variables that switch on the hooks in `folder`. runner-hooks/request.cjs takes them out again. */
export function hookedEnvironment(folder: string, env: Environment, keepGoing: boolean): Environment {
  const pathName = Object.keys(env).find((name) => name.toUpperCase() === 'PATH') ?? 'PATH';
  const joined = (separator: string, ...parts: (string | undefined)[]) => parts.filter(Boolean).join(separator);
  const standIns = ['go', 'cargo'].filter((name) => which.sync(name, { nothrow: true, path: env[pathName] }));
  for (const name of standIns) writeStandIn(folder, name);
  return {
    ADVERSARIAL_TESTS: folder,
    NODE_OPTIONS: joined(' ', env.NODE_OPTIONS, `--require ${JSON.stringify(join(folder, 'preload.cjs'))}`),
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
  mkdirSync(bin, { recursive: true });
  // In the editor, this process is Electron.
  const line = `ELECTRON_RUN_AS_NODE=1 exec ${quote(process.execPath)} ${quote(hook)} ${name} "$@"`;
  writeFileSync(join(bin, name), `#!/bin/sh\n${line}\n`, { mode: 0o755 });
  if (!isWindows) return;
  const batch = ['@setlocal', '@set ELECTRON_RUN_AS_NODE=1', `@"${process.execPath}" "${hook}" ${name} %*`];
  writeFileSync(join(bin, `${name}.cmd`), batch.join('\r\n'));
}
