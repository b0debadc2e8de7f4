// macOS. In a profile the last rule that matches counts. Paths go in as parameters, so none needs quoting.
import { layersOf, type Access, type Confine } from './rules.js';

const CLAUSES: Record<Access, string[]> = {
  write: ['allow file-read* file-write* network-outbound'],
  read: ['allow file-read* network-outbound', 'deny file-write*'],
  // Connecting to a socket file counts as network access. Names and sizes stay visible, for paths that lead through here.
  none: ['deny file-read* file-write* network-outbound', 'allow file-read-metadata'],
};

export const seatbelt =
  (program: string): Confine =>
  (access) => {
    const layers = layersOf(access);
    const profile = [
      '(version 1)',
      '(allow default)',
      ...(access.otherwise === 'read' ? ['(deny file-write*)', '(allow file-write* (subpath "/dev"))'] : []),
      ...layers.flatMap((layer, index) =>
        CLAUSES[layer.access].map((clause) => `(${clause} (subpath (param "PATH_${index}")))`),
      ),
    ];
    return [program, '-p', profile.join('\n'), ...layers.map(({ path }, index) => `-DPATH_${index}=${path}`), '--'];
  };
