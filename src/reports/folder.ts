import {
  accessSync,
  appendFileSync,
  constants,
  existsSync,
  lstatSync,
  mkdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { UsageError } from '../model/errors.js';
import { splitRunId } from '../model/names.js';
import type { RunState } from '../model/state.js';
import { namesIn } from '../store/files.js';

const REMEDY = { option: 'out' } as const;
/** What is there until the first state.json is whole: a run may be writing it now, or have been killed at it. */
const JUST_BEGUN = /^(\.gitignore|state\.json\.\d+)$/;

type Stamped = Pick<RunState, 'settings' | 'id'> & { origin: { workdir: string } };

const outFolder = ({ origin, settings }: Stamped): string => resolve(origin.workdir, settings.out);

export const reportsFolder = (state: Stamped): string => join(outFolder(state), splitRunId(state.id)?.feature ?? '');

const isLink = (path: string) => lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink();

/** Found out now, not when the agents have been paid. */
function refuseUnwritable(folder: string): void {
  let nearest = folder;
  while (!existsSync(nearest) && nearest !== dirname(nearest)) nearest = dirname(nearest);
  if (!statSync(nearest).isDirectory())
    throw new UsageError(`Reports cannot be written: ${nearest} is not a folder.`, REMEDY);
  try {
    accessSync(nearest, constants.W_OK);
  } catch {
    throw new UsageError(`Reports cannot be written: you may not write in ${nearest}.`, REMEDY);
  }
}

/** A folder that ignores all that is in it must be ours alone, and a repository's link must not lead our writes astray. */
export function refuseForeignFolder(state: Stamped): void {
  const folder = reportsFolder(state);
  const out = outFolder(state);
  refuseUnwritable(folder);
  const link = [folder, join(out, 'ISSUES.md'), ...(state.settings.out.startsWith('.adversarial-') ? [out] : [])].find(
    isLink,
  );
  if (link) throw new UsageError(`${link} is a link, so reports are not written there.`, REMEDY);
  const names = namesIn(folder);
  if (!names.includes('state.json') && !names.every((name) => JUST_BEGUN.test(name))) {
    throw new UsageError(
      `${folder} holds files that are not reports. Move them, or have reports go elsewhere.`,
      REMEDY,
    );
  }
}

export function makeSelfIgnoring(folder: string, patterns = '*'): void {
  mkdirSync(folder, { recursive: true });
  const file = join(folder, '.gitignore');
  if (!lstatSync(file, { throwIfNoEntry: false })) writeFileSync(file, `${patterns}\n`);
}

export function makeReportsFolder(state: Stamped): string {
  const out = outFolder(state);
  // The user may have pointed --out at a folder of their own, whose files must stay visible to git.
  makeSelfIgnoring(out, namesIn(out).length > 0 ? '/.gitignore\n/ISSUES.md' : '*');
  makeSelfIgnoring(reportsFolder(state));
  return reportsFolder(state);
}

export function appendIssue(state: Stamped, text: string): void {
  makeReportsFolder(state);
  appendFileSync(join(outFolder(state), 'ISSUES.md'), text);
}
