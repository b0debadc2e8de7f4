import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { checkVendor, VENDORS } from '../../../src/agents/checkers/vendors.js';
import { useFakeAgents } from './support/fake-agent.js';

describe('checkVendor', () => {
  const place = useFakeAgents();
  let answer: [status: number, body: unknown];
  let asked: string[];
  let url: string;
  const server = createServer((request, response) => {
    asked.push(`${request.url ?? ''} ${request.headers.authorization ?? ''}`);
    response.writeHead(answer[0]).end(JSON.stringify(answer[1]));
  });
  before(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1`;
  });
  beforeEach(() => (asked = []));
  after(() => server.close().closeAllConnections());

  const check = (name: string, key?: string) =>
    checkVendor(name, {
      PATH: place.folder,
      DEEPSEEK_BASE_URL: url,
      GLM_BASE_URL: url,
      DEEPSEEK_API_KEY: key,
      ZAI_API_KEY: key,
      GLM_API_KEY: undefined,
      ZHIPUAI_API_KEY: undefined,
    });

  it('knows nothing, and asks no server, without a key or a program', async () => {
    for (const name of [...VENDORS, 'other']) assert.equal(await check(name), undefined);
    assert.deepEqual(asked, []);
  });

  it("reads DeepSeek's balance", async () => {
    answer = [200, { is_available: true, balance_infos: [{ total_balance: '0.00' }, { total_balance: '3.20' }] }];
    assert.deepEqual(await check('deepseek', 'k'), { status: 'OK', balance: 3.2 });
    assert.deepEqual(asked, ['/user/balance Bearer k']);
  });

  it("reads the fullest of GLM's token limits", async () => {
    const limit = (type: string, percentage: number) => ({ type, percentage, nextResetTime: percentage * 10 });
    answer = [
      200,
      { data: { limits: [limit('TIME_LIMIT', 99), limit('TOKENS_LIMIT', 20), limit('TOKENS_LIMIT', 60)] } },
    ];
    assert.deepEqual(await check('glm', 'k'), { used_pct: 60, resets_at: 600 });
    assert.deepEqual(asked, ['/api/monitor/usage/quota/limit k']);
  });

  it('tells a bad key and a limit from a broken server', async () => {
    const states = [];
    for (const status of [401, 429, 500]) {
      answer = [status, 'No.'];
      states.push((await check('deepseek', 'k'))?.status);
    }
    assert.deepEqual(states, ['KEY_INVALID', 'RATE-LIMITED', undefined]);
  });

  it('asks Codex and Claude Code, and ends them', async () => {
    const answering = (name: string, message: object) =>
      place.program(name, `emit(${JSON.stringify(message)}); process.stdin.resume();`);
    const full = (resetsAt: number) => ({ usedPercent: 100, resetsAt });
    answering('codex', { id: 2, result: { rateLimits: { primary: full(5), secondary: full(9) } } });
    assert.deepEqual(await check('codex'), { used_pct: 100, resets_at: 9000 });
    const rate_limits = { five_hour: { utilization: 14, resets_at: '1970-01-01T00:00:05Z' }, seven_day: null };
    answering('claude', { type: 'control_response', response: { response: { rate_limits } } });
    assert.deepEqual(await check('claude'), { used_pct: 14, resets_at: 5000 });
  });
});
