// What the real programs cannot be made to do here. test/agents runs those.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { mock } from 'node:test';
import fc from 'fast-check';
import { adapterFor } from '../../../src/agents/adapter-for.js';
import { Lines, MAX_LINE_BYTES } from '../../../src/agents/headless/lines.js';
import { useFakeAgents } from './support/fake-agent.js';

describe('a CLI that prints events', () => {
  const place = useFakeAgents();
  const printing = (name: string, ...events: object[]) => place.program(name, `emit(...${JSON.stringify(events)});`);
  const saying = (text: string) => ({ type: 'item.completed', item: { type: 'agent_message', text } });
  const limit = (info: object) => ({ type: 'rate_limit_event', rate_limit_info: { resetsAt: 4_000_000_000, ...info } });

  it('has failed if it exits 0 before the end of its turn', async () => {
    const { failure } = await place.call([printing('codex', saying('APPROVE'))]);
    assert.deepEqual(failure, { kind: 'other', message: 'ended without finishing its turn' });
  });

  it('has no reply if its last message was too long to read', async () => {
    const source = `emit(${JSON.stringify(saying('APPROVE'))}, 'x'.repeat(${MAX_LINE_BYTES}), { type: 'turn.completed' });`;
    assert.equal((await place.call([place.program('codex', source)])).reply, '');
  });

  it("reports a subscription's use, and the exact end of its limit", async () => {
    const resets_at = 4_000_000_000_000;
    const warned = printing('claude', limit({ status: 'allowed_warning', utilization: 0.75 }), { type: 'result' });
    assert.deepEqual((await place.call([warned])).quota, { status: 'DRAINING', used_pct: 75, resets_at });
    const end = { type: 'result', is_error: true, result: "You've hit your limit · resets 3pm" };
    const { failure, quota } = await place.call([printing('claude', limit({ status: 'rejected' }), end)]);
    assert.deepEqual([failure?.kind, quota], ['limit', { status: 'RATE-LIMITED', resets_at }]);
  });

  it("merges what Claude Code needs into the user's settings, in a file that does not stay", async () => {
    const echo = `emit({ type: 'result', result: require('fs').readFileSync(process.argv[process.argv.indexOf('--settings') + 1], 'utf8') });`;
    place.write('own.json', '\uFEFF{"model":"mine","permissions":{"deny":["Read(a)"]}}');
    place.write('.claude/settings.json', '{"permissions":{"deny":["Read(/b)"],"allow":["Bash"]}}');
    const words = [place.program('claude', echo), '--settings', 'own.json'];
    assert.deepEqual(JSON.parse((await place.call(words)).reply), {
      model: 'mine',
      env: {},
      permissions: { deny: ['Read(./b)', 'Read(a)'] },
    });
    assert.ok(!readdirSync(place.folder).includes('claude-settings.json'));
    for (const settings of ['absent.json', '{broken']) {
      const { failure } = await place.call([words[0] ?? '', '--settings', settings], { rights: 'edit' });
      assert.match(failure?.message ?? '', /absent\.json|--settings/);
    }
  });

  it("is not started if it would pass the project's gateway by", async () => {
    place.write('.claude/settings.json', '{"env":{"ANTHROPIC_TEST_BASE_URL":"http://127.0.0.1:1"}}');
    const { failure } = await place.call([printing('claude', { type: 'result' })]);
    assert.match(failure?.message ?? '', /gateway of its own/);
  });

  it('is ended, with its reply kept, if it stays after its turn', async () => {
    mock.timers.enable({ apis: ['setTimeout'] });
    const clock = setInterval(() => mock.timers.tick(1000), 1);
    const source = `emit({ type: 'result', result: 'Built.' }); setInterval(() => emit({ type: 'keep_alive' }), 50);`;
    const { reply, failure } = await place.call([place.program('claude', source)]).finally(() => {
      clearInterval(clock);
      mock.timers.reset();
    });
    assert.deepEqual([reply, failure], ['Built.', undefined]);
  });

  it("goes by the type of Claude Code's error, whatever its words", async () => {
    const kinds = [];
    for (const error of ['server_error', 'authentication_failed', 'billing_error', 'rate_limit']) {
      const end = { type: 'result', is_error: true, result: 'Your computer went to sleep.' };
      const words = [printing('claude', { type: 'assistant', error, message: { content: [] } }, end)];
      kinds.push((await place.call(words)).failure?.kind);
    }
    assert.deepEqual(kinds, ['transient', 'key', 'limit', 'throttled']);
  });

  it("gets its rights from Codex's sandbox flag", () => {
    const { abilities, asksToWrite } = adapterFor(['codex']);
    assert.deepEqual(abilities(['codex', '-s', 'read-only']).rights, ['read']);
    const lines = ['codex', 'codex -s workspace-write', 'codex --full-auto', 'codex -c sandbox_mode="workspace-write"'];
    assert.deepEqual(
      lines.map((line) => asksToWrite?.(line.split(' '))),
      [false, true, true, true],
    );
  });

  it("reads Cursor's events as its documentation gives them", async () => {
    const says = (text: string) => `{ type: 'assistant', session_id: 's', message: { content: [{ text: ${text} }] } }`;
    const use = `{ type: 'tool_call', subtype: 'started', tool_call: { readToolCall: { args: { path: 'a.ts' } } } }`;
    const source = `emit(${says('"Looking."')}, ${use}, ${says("process.argv.slice(2).join(' ')")}, { type: 'result', is_error: false, result: 'all' });`;
    const words = [place.program('cursor-agent', source), '-p', '--force'];
    const { reply, conversation = '' } = await place.call(words, { model: 'm' });
    assert.equal(reply, '--print --trust --output-format stream-json --mode ask --model m');
    assert.deepEqual(place.activity, ['read a.ts']);
    const resumed = await place.call(words, { rights: 'edit', resume: { id: conversation, usage: {} } });
    assert.equal(resumed.reply, '--print --trust --output-format stream-json --force --resume s');
  });
});

describe('Lines', () => {
  it('gives the same lines however the bytes are cut', () => {
    const texts = fc.array(fc.string({ unit: 'grapheme', minLength: 1 }));
    fc.assert(
      fc.property(texts, fc.integer({ min: 1, max: 9 }), (given, size) => {
        const [bytes, seen] = [Buffer.from(given.join('\n')), [] as string[]];
        const lines = new Lines((line) => seen.push(line));
        for (let at = 0; at < bytes.length; at += size) lines.add(bytes.subarray(at, at + size));
        lines.flush();
        assert.deepEqual(seen, given);
      }),
      { seed: 1 },
    );
  });
});
