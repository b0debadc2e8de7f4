import { rmSync, writeFileSync } from 'node:fs';
import { build } from 'esbuild';

const shared = { bundle: true, minify: true, logLevel: 'warning', sourcemap: process.argv.includes('--sourcemap') };

// Libraries that are large, and that few runs need: each is a file of its own, which the rest neither read nor parse.
const APART = {
  acp: ['@agentclientprotocol/sdk'],
  gitbeaker: ['@gitbeaker/core', '@gitbeaker/requester-utils'],
  gitea: ['gitea-js'],
  ci: ['unbash', '@actions/expressions'],
  inquirer: ['@inquirer/prompts'],
  'log-update': ['log-update'],
  mcp: ['@modelcontextprotocol/sdk/server/mcp.js', '@modelcontextprotocol/sdk/server/stdio.js'],
  octokit: ['@octokit/core', '@octokit/plugin-paginate-rest'],
  'string-width': ['string-width'],
  xml: ['fast-xml-parser'],
  yaml: ['yaml'],
};

// Every run needs these, but the extension would parse them only to activate.
const APART_IN_EDITOR = { execa: ['execa'], 'simple-git': ['simple-git'], 'markdown-it': ['markdown-it'] };

/** Points imports of those at their files, from a bundle that reaches them by `folder`. */
const apartIn = (folder, libraries = APART) => ({
  name: 'apart',
  setup({ onResolve }) {
    for (const [name, modules] of Object.entries(libraries)) {
      onResolve({ filter: new RegExp(`^(${modules.join('|')})$`) }, () => ({
        path: `${folder}/${name}.js`,
        external: true,
      }));
    }
  },
});

/** Otherwise each file that imports the editor's API would make its own copy of the API's few hundred names. */
const oneEditorApi = {
  name: 'vscode',
  setup({ onResolve, onLoad }) {
    onResolve({ filter: /^vscode$/ }, ({ path, namespace }) =>
      namespace === 'api' ? { path, external: true } : { path, namespace: 'api' },
    );
    onLoad({ filter: /./, namespace: 'api' }, () => ({ contents: "export * from 'vscode';" }));
  },
};

const forNode = {
  ...shared,
  platform: 'node',
  target: 'node20',
  format: 'cjs',
  supported: { 'dynamic-import': false },
  // The engine finds the package's own files from where its bundle lies.
  define: { 'import.meta.url': '__engineUrl' },
};
const engineUrl = (folder) => ({
  js: `const __engineUrl=require('node:url').pathToFileURL(__dirname+'${folder}/cli.js').href;`,
});

const PROGRAMS = { cli: 'cli', worker: 'worker', queue: 'client/queue' };

// What is behind an import() is in the same file, but is not run until it is needed.
const engine = {
  ...forNode,
  stdin: {
    contents: Object.entries(PROGRAMS)
      .map(([name, source]) => `exports.${name} = () => import('./src/${source}/main.ts');`)
      .join('\n'),
    resolveDir: '.',
  },
  outfile: 'dist/node/engine.js',
  banner: engineUrl(''),
  plugins: [apartIn('.')],
};

/** `export *` would leave out a default export, which is all that these have. */
const ONLY_DEFAULT = ['string-width'];
const exportOf = (module) =>
  ONLY_DEFAULT.includes(module) ? `module.exports = require('${module}').default;` : `export * from '${module}';`;

const apart = Object.entries(APART).map(([name, modules]) => ({
  ...forNode,
  stdin: { contents: modules.map(exportOf).join('\n'), resolveDir: '.' },
  outfile: `dist/node/${name}.js`,
  banner: engineUrl(''),
}));

const apartInEditor = Object.keys(APART_IN_EDITOR).map((name) => ({
  ...forNode,
  stdin: { contents: `module.exports = require('${name}');`, resolveDir: '.' },
  outfile: `dist/editor/${name}.js`,
  banner: engineUrl('/../node'),
}));

const extension = {
  ...forNode,
  entryPoints: ['src/extension/main.ts'],
  outfile: 'dist/extension.cjs',
  banner: engineUrl('/node'),
  // The extension host logs an error when a library asks for this, to learn whether it runs in a browser.
  define: { ...forNode.define, navigator: 'undefined' },
  plugins: [oneEditorApi, apartIn('./node'), apartIn('./editor', APART_IN_EDITOR)],
};

const webview = {
  ...shared,
  entryPoints: { main: 'src/webview/main.tsx', morning: 'src/webview/morning/main.tsx' },
  outdir: 'dist/webview',
  target: 'chrome128',
  loader: { '.ttf': 'file' },
  assetNames: '[name]',
};

rmSync('dist', { recursive: true, force: true });
await Promise.all([engine, ...apart, ...apartInEditor, extension, webview].map((bundle) => build(bundle)));

for (const folder of ['node', 'editor']) writeFileSync(`dist/${folder}/package.json`, '{ "type": "commonjs" }\n');
for (const entry of Object.keys(PROGRAMS)) {
  writeFileSync(`dist/node/${entry}.js`, `#!/usr/bin/env node\nrequire('./engine.js').${entry}();\n`, {
    mode: 0o755,
  });
}
