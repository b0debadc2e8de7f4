import assert from 'node:assert/strict';
import { fromPageSchema } from '../../../src/model/page-messages.js';
import { version, Story } from '../model/story.js';

const takes = (command: object) =>
  fromPageSchema.safeParse({ type: 'request', id: 1, request: { type: 'command', command } }).success;
const head = version('head').commit;

describe('what the page may ask of the extension', () => {
  it('never includes a configuration', () => {
    const { flags, settings, job } = new Story().state;
    assert.ok(takes({ type: 'resume', note: 'More.' }));
    assert.ok(!takes({ type: 'resume', configuration: { flags, settings, job } }));
  });

  it('names the commit that is accepted, and leaves an override to the confirmation', () => {
    assert.ok(takes({ type: 'accept', head }));
    assert.ok(!takes({ type: 'accept' }));
    assert.ok(!takes({ type: 'accept', head, override: true }));
  });

  it('names a diff by object ids alone', () => {
    const shows = (from: string) =>
      fromPageSchema.safeParse({ type: 'show-diff', track: '', range: { from, to: head } }).success;
    assert.ok(shows(version('base').commit));
    assert.ok(!shows('--output=file'));
  });
});
