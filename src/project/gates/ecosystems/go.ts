import type { Ecosystem } from '../check.js';

const USED_MODULE = /^[ \t]*(?:use[ \t]+)?"?(\.(?:\/[\w.-]+)*)\/?"?[ \t]*(?:\/\/.*)?$/gm;

export const go: Ecosystem = {
  manifest: /^go\.(mod|work)$/,
  async checks({ names, read }) {
    // `./...` stops at the border of a module, so each module of a workspace is named.
    const modules = [...((await read('go.work')) ?? '').matchAll(USED_MODULE)].map(([, folder = '.']) => folder);
    const packages = modules.map((folder) => `${folder}/...`).join(' ') || './...';
    const foundIn = modules.length > 0 ? 'go.work' : 'go.mod';
    const linter = names.find((name) => name.startsWith('.golangci.'));
    return [
      { name: 'build', line: `go build ${packages}`, foundIn },
      { name: 'test', line: `go test ${packages}`, foundIn },
      ...(linter ? [{ name: 'golangci-lint', line: `golangci-lint run ${packages}`, foundIn: linter }] : []),
    ];
  },
};
