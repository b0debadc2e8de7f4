import assert from 'node:assert/strict';
import { mock } from 'node:test';
import { AwakeTimer } from '../../../src/process/awake.js';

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
