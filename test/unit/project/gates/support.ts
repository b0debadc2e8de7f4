import { isWindows } from '../../../../src/process/platform.js';
import { detectGates } from '../../../../src/project/detect.js';
import type { GivenGate } from '../../../../src/project/gates/given.js';
import { type Files, scratchFolders, sourceOf, temporaryVariables, writeFiles } from '../support/files.js';

export const detect = (files: Files, given: GivenGate[] = []) => detectGates([sourceOf(files)], '.', given);

export const scripts = (all: Files, rest = {}): Files => ({
  'package.json': JSON.stringify({ scripts: all, ...rest }),
});

/** Each gate as `name: command`, with the gates that it needs. */
export const gatesOf = async (files: Files, given?: GivenGate[]): Promise<string[]> =>
  (await detect(files, given)).gates.map(
    ({ name, command, needs = [] }) => `${name}: ${command}${needs.length > 0 ? ` (after ${needs.join()})` : ''}`,
  );

/** Each step that is not run, as `name why`, marked with `!` if the run waits for Accept without it. */
export const skippedOf = async (files: Files, given?: GivenGate[]): Promise<string[]> =>
  (await detect(files, given)).skippedChecks.map(({ name, why, holds }) => `${holds ? '!' : ''}${name} ${why}`);

/** A workflow for pull requests. JSON is YAML too. */
export const workflow = (jobs: object, rest = {}): Files => ({
  '.github/workflows/ci.yml': JSON.stringify({ on: ['pull_request'], jobs, ...rest }),
});

/** A job of these steps; a text is a step that runs it. */
export const job = (steps: (string | object)[], rest = {}) => ({
  'runs-on': 'ubuntu-latest',
  steps: steps.map((step) => (typeof step === 'string' ? { run: step } : step)),
  ...rest,
});

/** Call inside `describe`. Gives a setter of the programs that are installed, of which there are none at first. */
export function installedPrograms(): (...names: string[]) => void {
  const [folder, setVariables] = [scratchFolders(), temporaryVariables()];
  const install = (...names: string[]) => {
    const bin = folder();
    writeFiles(bin, Object.fromEntries(names.map((name) => [isWindows ? `${name}.cmd` : name, '#!/bin/sh\n'])));
    setVariables({ PATH: bin, VIRTUAL_ENV: '' });
  };
  beforeEach(() => install());
  return install;
}
