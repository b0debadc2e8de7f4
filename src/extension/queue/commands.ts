import { Refusal } from '../../model/errors.js';
import type { Services } from '../services.js';
import { openDoor } from '../start/door.js';
import { METHODS } from '../start/methods.js';
import { pickWorkdir } from '../start/where.js';
import { showMorningPage } from './morning-page.js';

export const addToQueue = (services: Services): Promise<void> =>
  openDoor(services, { ...METHODS.build, title: 'Add to the queue' }, { isQueued: true });

export async function showQueue(services: Services): Promise<void> {
  const workdir = await pickWorkdir(services);
  if (workdir === undefined) return;
  const runs = await services.repositories.open(workdir);
  if (!runs) throw new Refusal('This folder is not a git repository yet, so it has no queue.');
  showMorningPage(services, runs);
}
