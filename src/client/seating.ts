import { findRepository } from '../git/repository.js';
import type { Role } from '../model/roles.js';
import { candidatesFor } from '../model/seating.js';
import type { Flags, Settings } from '../model/settings.js';
import { saveUserConfig } from '../store/configuration.js';
import { baseOf } from './prepare/base.js';
import { resolveSettings } from './prepare/settings.js';

type Seats = Pick<Flags, 'devCmd' | 'reviewCmd' | 'arbiterCmd' | 'validatorCmd'>;

/** Saves the seating for both front ends, and returns the file. */
export const saveSeating = (seats: Seats & Pick<Flags, 'confinement'>): Promise<string> => saveUserConfig(seats);

/** What a run started here with just these flags would use. */
export async function currentSettings(workdir: string, flags: Flags = {}): Promise<Settings> {
  const found = await findRepository(workdir);
  const base = await baseOf(found?.repository, found?.head, workdir);
  return (await resolveSettings({ workflow: 'loop', feature: 'run', flags, workdir, base })).settings;
}

export async function currentSeating(workdir: string): Promise<Seats> {
  const settings = await currentSettings(workdir);
  const first = (role: Role) => candidatesFor(settings, role)[0];
  const reviewCmd = settings.reviewCmd ?? candidatesFor(settings, 'critic').slice(0, 1);
  return {
    devCmd: first('builder'),
    reviewCmd: reviewCmd.length > 0 ? reviewCmd : undefined,
    arbiterCmd: first('judge'),
    validatorCmd: first('validator'),
  };
}
