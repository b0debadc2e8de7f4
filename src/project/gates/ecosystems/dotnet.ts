import { quoted } from '../../shell.js';
import type { Ecosystem } from '../check.js';

const MANIFEST = /^[^"%\r\n]+\.(slnx?|[cf]sproj|vbproj)$/;

export const dotnet: Ecosystem = {
  manifest: MANIFEST,
  checks({ names }) {
    // With several in one folder, dotnet refuses to choose.
    const manifests = names.filter((name) => MANIFEST.test(name));
    const foundIn = manifests.find((name) => /\.slnx?$/.test(name)) ?? manifests[0] ?? '';
    const project = quoted(`./${foundIn}`);
    return [
      { name: 'build', line: `dotnet build ${project}`, foundIn },
      { name: 'test', line: `dotnet test ${project} --no-build`, foundIn },
    ];
  },
};
