import assert from 'node:assert/strict';
import { mkdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { adaptCommand, splitCommand } from '../../../src/agents/command.js';
import { UsageError } from '../../../src/model/errors.js';
import { useFakeAgents } from '../../processes/agents/support/fake-agent.js';

describe('splitCommand', () => {
  const CASES: [string, string[]][] = [
    [`a  "b c"\t'd "e"' ''`, ['a', 'b c', 'd "e"', '']],
    [String.raw`a k="b c" d\ e "f\"g" 'h\i'`, ['a', 'k=b c', 'd e', 'f"g', 'h\\i']],
    ['a $HOME; b | `c` * #d\r\n', ['a', '$HOME;', 'b', '|', '`c`', '*', '#d']],
    ['~/a --b=~/c ~ d~ ~e', [`${homedir()}/a`, `--b=${homedir()}/c`, homedir(), 'd~', '~e']],
  ];
  for (const [line, words] of CASES) {
    it(`splits ${JSON.stringify(line)}`, () => assert.deepEqual(splitCommand(line, false), words));
  }

  it('keeps backslashes on Windows', () => {
    const words = ['C:\\My Tools\\a.exe', '\\\\server\\share\\', 'b\\c'];
    assert.deepEqual(splitCommand(String.raw`"C:\My Tools\a.exe" "\\server\share\" 'b\c'`, true), words);
  });

  it('refuses an empty line and an unclosed quote', () => {
    for (const line of ['', ' \n', '""', 'a "b', "a 'b"]) assert.throws(() => splitCommand(line), UsageError);
  });

  it('gives back any words that were quoted for a shell', () => {
    const quote = (word: string) => `'${word.replaceAll("'", `'\\''`)}'`;
    const words = fc.array(fc.string().filter((word) => !word.includes('~')));
    fc.assert(
      fc.property(words, (args) => {
        assert.deepEqual(splitCommand(['a', ...args.map(quote)].join(' '), false), ['a', ...args]);
      }),
      { seed: 1 },
    );
  });
});

describe('adaptCommand', () => {
  const place = useFakeAgents();
  const cwd = join(homedir(), 'work $& tree');

  it("expands {workdir}, and turns the user's checkout into it with a notice", () => {
    const [checkout, link] = [join(place.folder, 'repo'), join(place.folder, 'link')];
    mkdirSync(join(checkout, 'package'), { recursive: true });
    symlinkSync(checkout, link, 'junction');
    const kept = [join(checkout, 'agent.sh'), `${checkout}-other`, place.folder, '.'];
    const given = [
      'a',
      '--in={workdir}',
      checkout,
      `--cd=${checkout}/`,
      link,
      `-C${link}`,
      '-C',
      join(checkout, 'package'),
    ];
    const { words, notices } = adaptCommand([...given, ...kept], { cwd, checkout, reviewing: false });
    assert.deepEqual(words, [
      'a',
      `--in=${cwd}`,
      cwd,
      `--cd=${cwd}`,
      cwd,
      `-C${cwd}`,
      '-C',
      join(cwd, 'package'),
      ...kept,
    ]);
    assert.match(notices[0] ?? '', /names your checkout/);
  });

  const BYPASSES = {
    'script --yolo --yolo=true --dangerously-anything -y -f --force --keep': 'script -y -f --force --keep',
    'codex exec -s danger-full-access --sandbox=danger-full-access -sdanger-full-access -m x': 'codex exec -m x',
    'codex -a never -c sandbox_mode="danger-full-access" -c a=b -s workspace-write': 'codex -c a=b -s workspace-write',
    'claude --permission-mode bypassPermissions --allow-dangerously-skip-permissions -p': 'claude -p',
    'npx -y @google/gemini-cli -y --approval-mode=yolo --sandbox=false -m x': 'npx -y @google/gemini-cli -m x',
    'opencode run --auto -f notes.md': 'opencode run -f notes.md',
    'copilot --allow-all --allow-all-tools --allow-all-paths -s': 'copilot -s',
    'agent -f --force --sandbox disabled --approve-mcps --trust': 'agent --trust',
    'acp gemini --acp -y': 'acp gemini --acp',
  };
  for (const [line, left] of Object.entries(BYPASSES)) {
    it(`leaves a reviewer "${left}"`, () => {
      const placed = (reviewing: boolean) => adaptCommand(line.split(' '), { cwd, checkout: place.folder, reviewing });
      assert.deepEqual([placed(true).words.join(' '), placed(false).words.join(' ')], [left, line]);
    });
  }
});
