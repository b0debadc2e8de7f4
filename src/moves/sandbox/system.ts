import type { Settings } from '../../model/settings.js';
import { findSandbox, type SystemSandbox } from '../../process/sandbox/system.js';
import { sandboxNote } from '../../store/paths.js';

const SWITCHED_OFF: SystemSandbox = {
  works: false,
  reason: 'it is switched off',
  remedy: 'To switch it on, remove the setting "confinement: none".',
};

/** The machine's sandbox, unless the user has switched it off. */
export const sandboxFor = async ({ confinement }: Pick<Settings, 'confinement'>): Promise<SystemSandbox> =>
  confinement === 'none' ? SWITCHED_OFF : findSandbox(sandboxNote());
