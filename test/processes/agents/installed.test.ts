import assert from 'node:assert/strict';
import { delimiter, join } from 'node:path';
import { adapterFor } from '../../../src/agents/adapter-for.js';
import { detectSeats, isRunnable } from '../../../src/agents/installed.js';
import { geminiSignedIn } from '../../../src/agents/adapters/gemini-sign-in.js';
import { located } from '../../../src/agents/locate.js';
import { obstacleTo } from '../../../src/agents/obstacles.js';
import { codexSandboxFault } from '../../../src/agents/adapters/codex-sandbox.js';
import { UsageError } from '../../../src/model/errors.js';
import { useFakeAgents } from './support/fake-agent.js';

describe('adapterFor', () => {
  const COMMANDS = {
    codex: [
      'codex',
      '/opt/bin/codex exec',
      'C:\\npm\\Codex.CMD',
      'npx -y @openai/codex@1.2.3',
      'env A=b pnpm dlx codex',
    ],
    claude: ['claude.exe -p', 'npx -p @anthropic-ai/claude-code claude', 'npm exec -- @anthropic-ai/claude-code'],
    cursor: ['agent', 'cursor-agent', '/opt/cursor-agent/versions/1/cursor-agent'],
    opencode: ['opencode acp', 'acp opencode acp'],
    acp: ['acp my-agent', 'my-agent --acp', 'goose acp'],
    plain: ['node agent.mjs', './agent', '/work/agent codex', 'node claude', 'codex-wrapper', 'npx', 'sh pi'],
  };
  for (const [name, lines] of Object.entries(COMMANDS)) {
    it(`recognises ${name}`, () => {
      for (const line of lines) assert.equal(adapterFor(line.split(' ')).name, name, line);
    });
  }

  it('wants a program after acp', () => assert.throws(() => adapterFor(['acp']), UsageError));
});

const UNSET = ['VSCODE_EXTENSIONS', 'VSCODE_PORTABLE', 'GEMINI_API_KEY', 'GOOGLE_API_KEY', 'GOOGLE_CLOUD_PROJECT'];

describe('installed agents', () => {
  const place = useFakeAgents();
  const original = { ...process.env };
  const variables = () => ({
    PATH: ['copilotCli', '.', 'cursor-agent-1'].map((name) => join(place.folder, name)).join(delimiter),
    HOME: place.folder,
    USERPROFILE: place.folder,
    ...Object.fromEntries(UNSET.map((name) => [name, ''])),
  });
  beforeEach(() => Object.assign(process.env, variables()));
  afterEach(() => {
    for (const name of Object.keys(variables())) Reflect.deleteProperty(process.env, name);
    Object.assign(process.env, original);
  });

  /** A program that prints the text given for its last argument. */
  const install = (name: string, answers: Record<string, string> = {}) =>
    place.program(name, `console.log(${JSON.stringify(answers)}[process.argv.at(-1)] ?? '')`);
  const SIGNED_OUT = { status: '{"loggedIn": false}' };

  it('are seated apart as far as there are enough', async () => {
    assert.equal(await detectSeats(), undefined);
    install('codex');
    assert.deepEqual(await detectSeats(), { devCmd: 'codex', reviewCmd: ['codex'], arbiterCmd: 'codex' });
    install('claude');
    install('cursor-agent-1/agent');
    assert.deepEqual(await detectSeats(), { devCmd: 'claude', reviewCmd: ['codex'], arbiterCmd: 'agent' });
  });

  it("do not include just any program called agent, nor the stub that VS Code's terminal has for Copilot", async () => {
    install('agent');
    install('copilotCli/copilot');
    assert.equal(await detectSeats(), undefined);
    const real = install('copilot');
    assert.ok(located(['copilot'])?.[0]?.startsWith(real));
  });

  it('include the newest of those that came with an editor extension', () => {
    const claude = (version: string) =>
      install(`.vscode/extensions/anthropic.claude-code-${version}-linux-x64/resources/native-binary/claude`);
    claude('2.1.99');
    const paths = {
      claude: claude('2.1.100'),
      codex: install('.cursor/extensions/openai.chatgpt-1.0.0/bin/linux-x86_64/codex'),
    };
    for (const [name, path] of Object.entries(paths)) assert.ok(located([name])?.[0]?.startsWith(path), name);
  });

  it('are not seated when signed out, unless no other is there to say what it lacks', async () => {
    install('claude', SIGNED_OUT);
    assert.equal((await detectSeats())?.devCmd, 'claude');
    assert.match((await obstacleTo(['claude'])) ?? '', /^Claude Code is not signed in\. Start claude/);
    install('copilot');
    assert.deepEqual(await detectSeats(), { devCmd: 'copilot', reviewCmd: ['copilot'], arbiterCmd: 'copilot' });
  });

  it('are too old if they lack a flag that they would get', async () => {
    install('copilot', { '--version': '0.9.1', '--help': '--no-ask-user' });
    assert.match(
      (await obstacleTo(['copilot'])) ?? '',
      /0\.9\.1 is too old\. Update it: npm install -g @github\/copilot/,
    );
    install('copilot', { '--version': '0.9.2', '--help': '--no-ask-user --available-tools --usage-output-file' });
    assert.equal(await obstacleTo(['copilot']), undefined);
  });

  it('do not count a personal Google account as a sign-in for Gemini CLI', () => {
    assert.equal(geminiSignedIn([]), 'no');
    place.write('.gemini/settings.json', '{"security": {"auth": {"selectedType": "oauth-personal"}}} // mine');
    assert.equal(geminiSignedIn([]), 'no');
    place.write('.gemini/.env', 'GOOGLE_CLOUD_PROJECT=work\n');
    assert.equal(geminiSignedIn([]), 'unknown');
  });

  it('include a Codex that cannot work on Windows until its sandbox is set up', async () => {
    const faultWhen = (status: string) =>
      codexSandboxFault(
        [install('codex', { 'app-server': JSON.stringify({ id: 2, result: { status } }) })],
        {},
        'windows',
      );
    assert.match((await faultWhen('notConfigured')) ?? '', /not set up/);
    assert.equal(await faultWhen('ready'), undefined);
  });

  it('are runnable if their program exists', () => {
    install('mine');
    const lines = ['mine', './mine', '{workdir}/mine', 'acp mine', 'vscode-lm a/b', 'absent', './absent', 'acp absent'];
    const runnable = lines.map((line) => isRunnable(line.split(' '), place.folder));
    assert.deepEqual(runnable, [true, true, true, true, true, false, false, false]);
  });
});
