import assert from 'node:assert/strict';
import { once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { mock } from 'node:test';
import { AwakeTimer } from '../../../src/process/awake.js';
import { keepingAwake } from '../../../src/process/keep-awake.js';

describe('a time-out', () => {
  const pass = (seconds: number) => {
    for (let second = 0; second < seconds; second++) mock.timers.tick(1000);
  };
  let timeouts = 0;
  let timer: AwakeTimer;
  beforeEach(() => {
    mock.timers.enable({ apis: ['setTimeout'] });
    timeouts = 0;
    timer = new AwakeTimer(60_000, () => timeouts++);
  });
  afterEach(() => mock.timers.reset());

  it('does not count a night with the lid closed, after which all timers are due at once', () => {
    pass(30);
    mock.timers.tick(8 * 3600_000);
    pass(28);
    assert.equal(timeouts, 0);
    pass(1);
    assert.equal(timeouts, 1);
  });

  it('can be restarted and cancelled', () => {
    pass(59);
    timer.restart();
    pass(59);
    timer.cancel();
    pass(60);
    assert.equal(timeouts, 0);
  });
});

describe('keeping the machine awake', () => {
  afterEach(() => mock.timers.reset());

  it('starts a helper once the work has lasted, and ends it with the work', async () => {
    const server = createServer().listen(0, '127.0.0.1');
    await once(server, 'listening');
    const { port } = server.address() as AddressInfo;
    const helper = [process.execPath, '-e', `require('net').connect(${port}, '127.0.0.1')`];
    mock.timers.enable({ apis: ['setTimeout'] });
    const { gone } = await keepingAwake(async () => {
      mock.timers.tick(60_000);
      const [socket] = (await once(server, 'connection')) as [Socket];
      assert.equal(socket.destroyed, false);
      return { gone: new Promise((resolve) => socket.on('error', resolve).on('close', resolve).resume()) };
    }, helper);
    await gone;
    server.close();
  });

  it('is no obstacle on a system that has no such helper', async () => {
    mock.timers.enable({ apis: ['setTimeout'] });
    const work = () => {
      mock.timers.tick(60_000);
      return Promise.resolve('done');
    };
    assert.equal(await keepingAwake(work, ['no-such-helper']), 'done');
  });
});
