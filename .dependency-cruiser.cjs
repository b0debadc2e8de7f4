// A folder imports only from the rows above its own.
const rows = [
  ['model'],
  ['process'],
  ['store'],
  ['git', 'forge', 'agents', 'project'],
  ['reports'],
  ['moves'],
  ['workflows'],
  ['worker'],
  ['client'],
  ['mcp'],
  ['cli', 'extension', 'webview'],
];

const layers = rows.flatMap((row, index) =>
  row.map((folder) => {
    const above = folder === 'webview' ? ['model'] : rows.slice(0, index).flat();
    return {
      name: `${folder}-imports-upward`,
      from: { path: `^src/${folder}/` },
      to: { path: '^src/', pathNot: `^src/(${[folder, ...above].join('|')})/` },
    };
  }),
);

module.exports = {
  forbidden: [
    ...layers,
    { name: 'no-cycles', from: {}, to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } } },
    { name: 'model-does-no-io', from: { path: '^src/model/' }, to: { dependencyTypes: ['core'] } },
    {
      name: 'processes-start-in-one-place',
      from: { pathNot: '^src/process/(child|spawn)\\.ts$' },
      to: { path: '^(node:)?child_process$|node_modules/execa/' },
    },
    { name: 'vscode-only-in-extension', from: { pathNot: '^src/extension/' }, to: { path: '(^|@types/)vscode($|/)' } },
  ].map((rule) => ({ ...rule, severity: 'error' })),
  options: {
    doNotFollow: { path: 'node_modules' },
    tsConfig: { fileName: 'tsconfig.json' },
    tsPreCompilationDeps: true,
  },
};
