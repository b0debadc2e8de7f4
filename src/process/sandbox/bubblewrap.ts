// Linux. Only the file system is confined: the network and the process ids stay the machine's own.
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { layersOf, type Confine, type FileAccess, type Rule } from './rules.js';

/** Devices that tests compute with. Disks are not among them. */
const USEFUL_DEVICE = /^(dri|dxg|fuse|kfd|kvm|nvidia.*)$/;

export const bubblewrap =
  (program: string): Confine =>
  (access) => [
    program,
    ...(access.otherwise === 'write' ? ['--dev-bind', '/', '/'] : readOnlySystem()),
    ...layersOf(access).flatMap(mountFor),
    ...overlayMounts(access.overlay),
    // Or root could write in spite of all that.
    ...['--cap-drop', 'ALL', '--'],
  ];

function readOnlySystem(): string[] {
  const devices = readdirSync('/dev').filter((name) => USEFUL_DEVICE.test(name));
  return [
    ...['--ro-bind', '/', '/', '--dev', '/dev'],
    ...devices.flatMap((name) => ['--dev-bind-try', `/dev/${name}`, `/dev/${name}`]),
    // A browser sets up a sandbox of its own by writing here.
    ...['--bind', '/proc', '/proc'],
  ];
}

/** What is hidden looks empty, since programs cope with that better than with a refusal. */
function mountFor({ path, access }: Rule): string[] {
  const kind = kindOf(path);
  if (!kind) return [];
  if (access !== 'none') return [access === 'write' ? '--bind-try' : '--ro-bind-try', path, path];
  return kind === 'folder' ? ['--tmpfs', path] : ['--dev-bind', '/dev/null', path];
}

function overlayMounts(overlay: FileAccess['overlay']): string[] {
  if (!overlay) return [];
  const { path, over, emptied, work } = overlay;
  const present = emptied.filter((name) => kindOf(join(over, name)) === 'folder');
  return [
    '--overlay-src',
    over,
    '--overlay',
    path,
    work,
    path,
    ...present.flatMap((name) => ['--tmpfs', join(path, name)]),
  ];
}

function kindOf(path: string): 'folder' | 'file' | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    return stats && (stats.isDirectory() ? 'folder' : 'file');
  } catch {
    return undefined; // what this user cannot reach needs no rule
  }
}
