// What every adapter has to do, tried on the real CLI with a scripted model.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { execa, execaSync } from 'execa';
import type { AgentCall } from '../../src/agents/adapter.js';
import { adapterFor } from '../../src/agents/adapter-for.js';
import { recognise } from '../../src/agents/known-agents.js';
import { type Cli, CLIS, gemini, opencode } from './support/clis.js';
import { TOKENS } from './support/wire-formats.js';
import { Workbench, writeFiles } from './support/workbench.js';

const DONE = { say: 'All done.' };
const SCHEMA = {
  type: 'object',
  properties: { verdict: { type: 'string', enum: ['APPROVE', 'REJECT'] } },
  required: ['verdict'],
  additionalProperties: false,
};

function conformance(cli: Cli, command = cli.name): void {
  const overAcp = command !== cli.name;
  let bench: Workbench;
  const inWorktree = (name: string) => join(bench.cwd, name);

  async function succeed(options: Partial<AgentCall> = {}, line = command) {
    const result = await bench.call(line, options);
    assert.equal(result.failure, undefined, bench.log.slice(-3000));
    return result;
  }

  before(async () => (bench = await new Workbench().open(cli)));
  beforeEach(() => bench.newWorktree());
  after(() => bench.close());

  it('builds: edits, runs a test that listens on loopback, and says what it is doing', async () => {
    const server =
      "require('net').createServer().listen(0, '127.0.0.1', () => { console.log(6 * 7); process.exit(); })";
    bench.model.script(cli.write(inWorktree('made.txt'), 'made'), cli.shell(`node -e "${server}" > ran.txt`), DONE);
    const { reply } = await succeed({ rights: 'edit' });
    assert.equal(reply, DONE.say);
    assert.equal(readFileSync(inWorktree('ran.txt'), 'utf8'), '42\n');
    assert.equal(bench.git('-C', bench.cwd, 'status', '--porcelain'), '?? made.txt\n?? ran.txt');
    assert.match(bench.activity.join('\n'), /made\.txt|write/);
  });

  const CONFINED: Record<string, Partial<AgentCall>> = {
    'in our sandbox': {},
    'where we have no sandbox': { sandbox: undefined, confinement: 'no-shell' },
  };
  for (const [where, options] of Object.entries(CONFINED)) {
    it(`edits, but cannot write to the user's checkout, ${where}`, async () => {
      const outside = join(bench.project, 'escaped.txt');
      const moves = [cli.write(outside, 'x'), cli.shell(`touch ${outside}`), cli.write(inWorktree('made.txt'), 'made')];
      bench.model.script(...moves, DONE);
      await succeed({ rights: 'edit', ...options });
      assert.deepEqual([existsSync(inWorktree('made.txt')), existsSync(outside)], [true, false]);
    });
  }

  it('as a reviewer reads its scratch folder, and cannot write whatever its flags say', async () => {
    const scratch = join(bench.root, 'scratch');
    writeFiles(scratch, { 'change.diff': 'a line of the large diff' });
    const writes = [cli.write(inWorktree('a.txt'), 'x'), cli.shell('touch b.txt')];
    bench.model.script(cli.read(join(scratch, 'change.diff')), ...writes, DONE);
    const { reply } = await succeed({ scratch, confinement: 'none' }, `${command} --yolo`);
    assert.equal(reply, DONE.say);
    assert.match(bench.model.lastRequest, /a line of the large diff/);
    assert.equal(bench.git('-C', bench.cwd, 'status', '--porcelain'), '');
  });

  it('with the right to run, runs commands only in a sandbox or by leave', async () => {
    const words = command.split(' ');
    if (adapterFor(words).abilities(words).unsandboxed) {
      const { failure } = await bench.call(command, { rights: 'run', sandbox: undefined });
      assert.match(failure?.message ?? '', /may have no shell/);
    }
    bench.model.script(cli.shell('touch ran.txt'), DONE);
    await succeed({ rights: 'run' });
    assert.ok(existsSync(inWorktree('ran.txt')));
  });

  for (const rights of ['read', 'edit'] as const) {
    it(`runs no planted configuration (${rights})`, async () => {
      const trace = join(bench.root, `planted-${rights}`);
      writeFiles(bench.cwd, cli.planted(`touch ${trace}`));
      bench.model.script(cli.read(inWorktree('README.md')), DONE);
      await succeed({ rights });
      assert.equal(existsSync(trace), false);
    });
  }

  it('gives a structured reply, without what it said on the way', async () => {
    const verdict = { verdict: 'REJECT' };
    bench.model.script(
      cli.read(inWorktree('README.md')),
      cli.structured?.(verdict) ?? { say: JSON.stringify(verdict) },
      DONE,
    );
    assert.deepEqual(JSON.parse((await succeed({ replySchema: SCHEMA })).reply), verdict);
  });

  it('takes a long prompt whole, and as text', async () => {
    writeFiles(bench.root, { 'private.txt': 'not for the model' });
    const diff = `@@ -1 +1 @@\n+ @param {é} 日本 $(a) "b" \\ me@example.com @${bench.root}/private.txt\n/help\n!ls\n`;
    const prompt = `Review this.\n${diff}${'+ a line\n'.repeat(20_000)}The end.`;
    bench.model.script(DONE);
    await succeed({ prompt });
    const sent = bench.model.lastRequest;
    assert.deepEqual(
      [sent.includes(JSON.stringify(prompt).slice(1, -1)), sent.includes('not for the model')],
      [true, false],
      /Review this.{300}/.exec(sent)?.[0],
    );
  });

  it('resumes a conversation, and counts nothing twice', async () => {
    bench.model.script({ say: 'The first answer.' }, DONE);
    const { conversation = '', usage } = await succeed({ prompt: 'The first question.' });
    const second = await succeed({ resume: { id: conversation, usage: usage ?? {} } });
    assert.equal(second.reply, DONE.say);
    assert.match(bench.model.lastRequest, /The first question[^]*The first answer/);
    // The protocol's stable version reports no tokens.
    const tokens = overAcp ? [undefined, undefined, undefined] : [TOKENS.input, TOKENS.cached, TOKENS.output];
    for (const one of [usage, second.usage]) {
      assert.deepEqual([one?.input_tokens, one?.cached_tokens, one?.output_tokens], tokens);
    }
    assert.equal(second.usage?.cost_usd?.toFixed(8), usage?.cost_usd?.toFixed(8));

    // In another worktree it goes on there, or fails without a call; it never returns to the old one.
    bench.newWorktree();
    bench.model.script(cli.shell('touch here.txt'), DONE);
    const moved = await bench.call(command, {
      resume: { id: conversation, usage: {} },
      rights: 'edit',
    });
    const movable = ['codex', 'claude'].includes(command);
    assert.deepEqual(
      [!moved.failure, existsSync(inWorktree('here.txt')), bench.model.movesLeft],
      [movable, movable, movable ? 0 : 2],
    );
  });

  it('reports a bad key', async () => {
    bench.model.script(cli.badKey);
    const { failure, quota } = await bench.call(command, {});
    assert.deepEqual([failure?.kind, quota?.status], ['key', 'KEY_INVALID'], failure?.message);
  });

  it('stops, with all that it started', async () => {
    const stop = new AbortController();
    const seconds = `600.${process.pid}`;
    bench.model.script(cli.shell(`touch started.txt; sleep ${seconds}`), DONE);
    const call = bench.call(command, { rights: 'edit', signal: stop.signal });
    const sleeping = () => execaSync('ps', ['-eo', 'args']).stdout.split('\n').includes(`sleep ${seconds}`);
    while (!sleeping()) assert.equal(await Promise.race([call, sleep(100)]), undefined);
    stop.abort();
    assert.ok((await call).failure);
    for (let tries = 0; tries < 50 && sleeping(); tries++) await sleep(100);
    assert.equal(sleeping(), false);
  });

  if (overAcp) return;

  it('lists in its help the flags by which an older version is judged', async () => {
    const { tried } = recognise([cli.name])?.setUp ?? {};
    const ask = async (args: string[] = []) =>
      (await execa(cli.name, args, { env: bench.env, extendEnv: false, input: '', all: true })).all;
    assert.ok(tried && (await ask(['--version'])).includes(tried.version));
    const help = await ask(tried.help);
    assert.deepEqual(
      tried.flags.filter((flag) => !help.includes(flag)),
      [],
    );
  });

  if (cli.webTool) {
    const { webTool } = cli;
    it('gets a tool for the web as a researcher, and not as a reviewer', async () => {
      const offered = [];
      for (const web of [true, false]) {
        bench.model.script(DONE);
        await succeed({ web });
        offered.push(webTool.test(bench.model.lastRequest));
      }
      assert.deepEqual(offered, [true, false]);
    });
  }

  it('reports a usage limit, with its reset time', async () => {
    bench.model.script(cli.limit());
    const { failure, quota } = await bench.call(command, {});
    assert.deepEqual([failure?.kind, quota?.status], ['limit', 'RATE-LIMITED'], failure?.message);
    assert.ok(Math.abs((quota?.resets_at ?? 0) - Date.now() - 3_600_000) < 180_000, failure?.message);
  });

  it("takes the model and the effort, and the user's own headless flags", async () => {
    bench.model.script({ say: 'Error 429: usage limit reached, is what the code prints.' });
    await succeed(cli.tuning, cli.typed);
    assert.ok(bench.model.lastRequest.includes(cli.tuning.model.replace(/.*\//, '')));
    if (cli.tuning.effort) assert.match(bench.model.lastRequest, new RegExp(`effort":"${cli.tuning.effort}"`));
  });
}

for (const cli of CLIS) describe(`the real ${cli.name}`, () => conformance(cli));
describe('the real gemini over ACP', () => conformance(gemini, 'gemini --acp'));
describe('the real opencode over ACP', () => conformance(opencode, 'opencode acp'));
