import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import { execa } from 'execa';
import { LIMITS } from '../../../src/model/limits.js';
import { useFakeAgents } from './support/fake-agent.js';

describe('a plain command', () => {
  const place = useFakeAgents();
  const run = (source: string, options = {}) => place.call([place.program('mine', source)], options);

  it('gets the prompt on stdin, replies on stdout, and shows its latest line', async () => {
    const source = `console.error('Thinking'); emit({ rate: 'limit exceeded', got: require('fs').readFileSync(0, 'utf8') });`;
    assert.deepEqual(await run(source), { reply: '{"rate":"limit exceeded","got":"The prompt."}\n', clipped: false });
    assert.deepEqual(place.activity, ['Thinking']);
  });

  it('fails by its exit code, whatever it printed', async () => {
    const { failure } = await run(`console.log('APPROVE'); console.error('HTTP 429'); process.exit(2);`);
    assert.deepEqual(failure, { kind: 'limit', message: 'exited with code 2: HTTP 429' });
  });

  it('fails if it does not exist, or was stopped beforehand', async () => {
    assert.match((await place.call(['no-such-agent'])).failure?.message ?? '', /no-such-agent/);
    assert.match((await run('', { signal: AbortSignal.abort() })).failure?.message ?? '', /stopped/);
  });

  it('keeps the end of a long reply', async () => {
    const { reply, clipped } = await run(`process.stdout.write('x'.repeat(${LIMITS.replyBytes}) + 'end');`);
    assert.deepEqual([reply.length, reply.slice(-4), clipped], [LIMITS.replyBytes, 'xend', true]);
  });

  const ENDINGS = {
    mine: `process.stdout.write('the end')`,
    claude: `console.log(); emit({ type: 'result', result: 'the end' })`,
  };
  for (const [name, ending] of Object.entries(ENDINGS)) {
    it(`and a known CLI stay under 200 MB through a line of 500 MB (${name})`, async () => {
      const flood = `const part = Buffer.alloc(1e6, 'x'); let left = 500;
        const more = () => { if (left--) process.stdout.write(part, more); else { ${ending}; } }; more();`;
      const script = fileURLToPath(new URL('support/flood.ts', import.meta.url));
      const { stdout } = await execa(process.execPath, ['--import=tsx', script, place.program(name, flood)]);
      assert.match(stdout, /^\d+ the end$/);
      assert.ok(Number.parseInt(stdout, 10) < 200, stdout);
    });
  }
});
