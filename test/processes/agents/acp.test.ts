import assert from 'node:assert/strict';
import type { AgentCall } from '../../../src/agents/adapter.js';
import { useFakeAgents } from './support/fake-agent.js';

/** Asks leave for the tool call that is its prompt, and replies with the answer. */
const ASKING_AGENT = `
  const send = (message) => emit({ jsonrpc: '2.0', ...message });
  const options = ['allow_always', 'allow_once', 'reject_once'].map((kind) => ({ kind, name: kind, optionId: kind }));
  let prompt;
  require('readline').createInterface({ input: process.stdin }).on('line', (line) => {
    const { id, method, params, result } = JSON.parse(line);
    if (method === 'initialize') send({ id, result: { protocolVersion: 1 } });
    else if (method === 'session/new') send({ id, result: { sessionId: 's' } });
    else if (method === 'session/prompt') {
      prompt = id;
      const toolCall = { toolCallId: 't', ...JSON.parse(params.prompt[0].text) };
      send({ id: 'ask', method: 'session/request_permission', params: { sessionId: 's', toolCall, options } });
    } else if (method) send({ id, error: { code: -32601, message: 'Method not found' } });
    else {
      const update = { sessionUpdate: 'agent_message_chunk', content: { type: 'text', text: result.outcome.optionId } };
      send({ method: 'session/update', params: { sessionId: 's', update } });
      send({ id: prompt, result: { stopReason: 'end_turn' } });
    }
  });`;

describe('an Agent Client Protocol agent', () => {
  const place = useFakeAgents();
  const ask = (
    kind: string,
    path: string,
    options: Partial<AgentCall>,
    words = ['acp', place.program('mine', ASKING_AGENT)],
  ) => place.call(words, { prompt: JSON.stringify({ kind, locations: [{ path }] }), ...options });

  const CASES: [kind: string, path: string, Partial<AgentCall>, string][] = [
    ['read', '../diff', { rights: 'read' }, 'allow_once'],
    ['edit', 'a.txt', { rights: 'read', confinement: 'none' }, 'reject_once'],
    ['edit', 'new/a.txt', { rights: 'edit' }, 'allow_once'],
    ['edit', '../a.txt', { rights: 'edit' }, 'reject_once'],
    ['execute', '.', { rights: 'edit', confinement: 'no-shell' }, 'reject_once'],
    ['execute', '.', { rights: 'edit', confinement: 'none' }, 'allow_once'],
  ];
  for (const [kind, path, options, answer] of CASES) {
    it(`gets ${answer} to ${kind} ${path} with ${JSON.stringify(options)}`, async () => {
      const { reply, failure } = await ask(kind, path, options);
      assert.deepEqual([reply, failure], [answer, undefined]);
    });
  }

  it('is how Cursor edits without a shell', async () => {
    const cursor = place.program('cursor-agent', `if (process.argv.at(-1) === 'acp') { ${ASKING_AGENT} }`);
    assert.equal((await ask('execute', '.', { rights: 'edit' }, [cursor])).reply, 'reject_once');
  });

  it('fails if it cannot choose the model, or cannot resume', async () => {
    assert.match((await ask('read', '.', { model: 'large' })).failure?.message ?? '', /no way to choose "large"/);
    const { conversation: id = '' } = await ask('read', '.', {});
    assert.match((await ask('read', '.', { resume: { id, usage: {} } })).failure?.message ?? '', /Method not found/);
  });

  it('fails with its last words if it crashes, and by name if it does not exist', async () => {
    const crash = place.program('mine', `console.error('Not logged in'); process.exit(1);`);
    assert.equal((await place.call(['acp', crash])).failure?.kind, 'key');
    assert.match((await place.call(['acp', 'no-such-agent'])).failure?.message ?? '', /no-such-agent/);
  });
});
