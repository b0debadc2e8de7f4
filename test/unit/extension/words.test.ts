import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { OPTIONS, spell } from '../../../src/model/options.js';

const SOURCE = fileURLToPath(new URL('../../../src', import.meta.url));
/** The code whose messages the editor shows. */
const FOLDERS = ['extension', 'webview', 'client', 'worker', 'workflows', 'moves', 'forge'];

describe('what the editor shows', () => {
  it('names no flag of the command line', () => {
    const flagInSentence = new RegExp(`[a-z.,;] --(${Object.keys(OPTIONS).map(spell).join('|')})(?![\\w-])`);
    const isForOthers = (line: string) => /^\s*(\/\/|\/?\*)|inTerminal/.test(line);
    const offenders = FOLDERS.flatMap((folder) =>
      readdirSync(join(SOURCE, folder), { recursive: true, encoding: 'utf8' })
        .filter((file) => /\.tsx?$/.test(file))
        .flatMap((file) => readFileSync(join(SOURCE, folder, file), 'utf8').split('\n'))
        .filter((line) => flagInSentence.test(line) && !isForOthers(line)),
    );
    assert.deepEqual(offenders, []);
  });
});
