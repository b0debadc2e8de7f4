import assert from 'node:assert/strict';
import { MAIN } from '../../../src/model/state.js';
import { openRuns } from './support.js';

const conflict = (label: string) => `<<<<<<< ${label}\nours\n=======\ntheirs\n>>>>>>> ${label}\n`;

describe('a tree that enters a track', () => {
  const open = openRuns();

  it("is searched for a merge's markers, whoever made it, and they come back if they are put back", async () => {
    const { run, track, write } = await open();
    await write('build', { 'notes.txt': conflict('a'.repeat(40)) });
    const [{ id } = assert.fail('No finding.')] = track.findings;
    assert.deepEqual(track.revisions.at(-1)?.stillSeen, [id]);

    await write('fix', { 'notes.txt': 'both\n' });
    assert.deepEqual(track.revisions.at(-1)?.stillSeen, []);
    const resolved = { finding: id, by: 'verifier', action: 'resolved', text: '', status: 'resolved' } as const;
    run.record({ type: 'remarked', track: MAIN, remarks: [resolved] });

    await write('user', { 'notes.txt': conflict('b'.repeat(40)) });
    assert.deepEqual(
      track.findings.map(({ origin, status }) => [origin, status]),
      [['conflict', 'open']],
    );
  });

  it('may hold an example of a conflict', async () => {
    const { track, write } = await open();
    await write('build', { 'guide.txt': conflict('HEAD') });
    assert.deepEqual(track.findings, []);
  });
});
