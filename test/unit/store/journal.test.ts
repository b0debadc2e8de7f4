import assert from 'node:assert/strict';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { NewEvent } from '../../../src/model/events.js';
import { MAIN } from '../../../src/model/state.js';
import { JournalReader } from '../../../src/store/journal-reader.js';
import { Journal } from '../../../src/store/journal.js';

const RELEASED = readFileSync(new URL('../../fixtures/stored/journal-1.jsonl', import.meta.url), 'utf8');

describe('a journal', () => {
  let file: string;
  beforeEach(() => {
    file = join(mkdtempSync(join(tmpdir(), 'adversarial-journal-')), 'run.jsonl');
    writeFileSync(file, RELEASED);
  });
  afterEach(() => rmSync(join(file, '..'), { recursive: true }));

  it("of an older format goes on in today's, also for a reader that was following it", () => {
    const follower = new JournalReader(file);
    follower.read();
    const journal = new Journal(file);
    journal.append({ type: 'ended', outcome: { verdict: 'STOPPED', code: 'STOPPED', message: 'Later.' } });
    journal.append({ type: 'noticed', text: 'Later still.' });
    assert.deepEqual(follower.read(), journal.state);
    assert.equal(readFileSync(file, 'utf8').match(/"upgraded"/g)?.length, 1);
  });

  const FAULTY: Record<string, NewEvent> = {
    'a value that would not read back': { type: 'waiting', until: Number.NaN },
    'an unknown track': { type: 'reopened', track: 'nowhere' },
    'an unknown call': { type: 'call-ended', id: 99 },
    'an unknown finding': {
      type: 'remarked',
      track: MAIN,
      remarks: [{ finding: 'Z', by: 'user', action: 'dismissed', text: '' }],
    },
  };
  for (const [name, event] of Object.entries(FAULTY)) {
    it(`writes nothing of a batch with ${name}`, () => {
      assert.throws(() => new Journal(file).append({ type: 'noticed', text: 'Fine.' }, event));
      assert.equal(readFileSync(file, 'utf8'), RELEASED);
    });
  }
});
