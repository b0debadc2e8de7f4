// The editor's settings that stand for a run's flags.
import * as z from 'zod';
import { UsageError } from '../model/errors.js';
import { flagsSchema } from '../model/flags.js';
import type { Flags } from '../model/settings.js';
import type { Services } from './services.js';
import { configuration, SECTION } from './settings.js';
import { changedGates } from './start/changed-gates.js';

const FLAG_SETTINGS = [
  'devCmd',
  'reviewCmd',
  'arbiterCmd',
  'validatorCmd',
  'providerConfig',
  'maxLoops',
  'maxCost',
  'timeout',
  'lens',
  'language',
] as const;

/** What the editor adds to the configuration files, for a run that starts or goes on in this folder. */
export const editorOptions = (services: Services, workdir: string): { preferences: Flags; defaults: Flags } => ({
  preferences: { ...flagsFromSettings(workdir), gate: changedGates(services, workdir) },
  defaults: { wait: true },
});

/** A setting that is left empty leaves its flag to the configuration files. */
function flagsFromSettings(folder: string): Flags {
  const settings = configuration(folder);
  const given = FLAG_SETTINGS.map((name) => [name, settings.get(name)] as const).filter(
    ([, value]) => value !== null && value !== '' && !(Array.isArray(value) && value.length === 0),
  );
  const { data, error } = flagsSchema.safeParse(Object.fromEntries(given));
  if (error) throw new UsageError(`A setting under ${SECTION} is wrong. ${z.prettifyError(error)}`);
  return data;
}
