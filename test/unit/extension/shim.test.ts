import assert from 'node:assert/strict';
import { batchFile } from '../../../src/extension/shim.js';

/** The command that cmd.exe would start. It decodes each line, when it comes to it, in the code page of that moment. */
function startedBy(file: string): { command: string; codePage: string } {
  const variables = new Map<string, string>();
  let codePage = '850';
  let command = '';
  for (const bytes of file
    .trimEnd()
    .split('\r\n')
    .map((line) => Buffer.from(line))) {
    command = bytes
      .toString(codePage === '65001' ? 'utf8' : 'latin1')
      .replace(/%(\w*)%/g, (_, name: string) => (name ? (variables.get(name) ?? '') : '%'));
    const [, name, value = ''] = /\bset (\w+)=(.*)/.exec(command) ?? [];
    if (name) variables.set(name, value === '%p' ? codePage : value);
    codePage = /^chcp (\d+)/.exec(command)?.[1] ?? codePage;
  }
  return { command, codePage };
}

describe('a shim for cmd.exe', () => {
  for (const user of ['Ann', 'José', '100% 山田']) {
    it(`finds the editor of a user named ${user}, and leaves the code page as it was`, () => {
      const editor = `C:\\Users\\${user}\\Code.exe`;
      assert.deepEqual(startedBy(batchFile([editor, 'cli.js'])), {
        command: `"${editor}" "cli.js" %*`,
        codePage: '850',
      });
    });
  }
});
