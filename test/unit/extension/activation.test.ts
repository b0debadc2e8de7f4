import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';

const MAIN = 'src/extension/main.ts';
const HEAVY = /^(execa|simple-git|markdown-it|yaml|src\/(moves|workflows|project|reports|forge)\/|src\/model\/events)/;

describe('activating the extension', () => {
  it('loads no large library, and none of the engine that carries a run out', async () => {
    const { metafile } = await build({
      absWorkingDir: fileURLToPath(new URL('../../..', import.meta.url)),
      entryPoints: [MAIN],
      ...{ bundle: true, packages: 'external', platform: 'node', write: false, metafile: true },
    });
    const importers = new Map([[MAIN, '']]);
    for (const file of importers.keys())
      for (const { path, kind } of metafile.inputs[file]?.imports ?? [])
        if (kind !== 'dynamic-import' && !importers.has(path)) importers.set(path, file);

    assert.ok(importers.has('src/extension/status-bar.ts'));
    assert.deepEqual(
      [...importers].filter(([path]) => HEAVY.test(path)),
      [],
    );
  });
});
