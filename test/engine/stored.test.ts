// The samples in fixtures/stored are what a release wrote. They are never edited: every later version must open them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { finalSchema } from '../../src/reports/final.js';
import { keyOf } from '../../src/moves/call/spec.js';
import { parseConfig } from '../../src/store/configuration.js';
import { withProject } from '../support/project.js';

const sample = (name: string) => readFileSync(new URL(`../fixtures/stored/${name}`, import.meta.url), 'utf8');

describe('what was stored', () => {
  withProject('a journal of format 1 opens whole', async (p) => {
    p.write(p.journal('work/1'), sample('journal-1.jsonl'));
    const final = finalSchema().parse(JSON.parse((await p.cli(0, ['show', '--json'])).stdout));
    assert.deepEqual(
      [final.verdict, final.merged, final.tag, final.conditions],
      ['ARBITRATED', true, 'work-approved', ['Name the tortoise']],
    );
    assert.deepEqual(
      final.findings.map(({ id, status, proof_status }) => [id, status, proof_status]),
      [
        ['A', 'resolved', 'fixed'],
        ['B', 'dismissed', null],
        ['C', 'open', null],
      ],
    );
    assert.deepEqual(
      final.steps.map(({ verdict }) => verdict),
      ['ARBITRATED', 'APPROVED'],
    );
    assert.equal(final.usage.calls.length, 9);

    const [track] = p.state('work/1').tracks;
    assert.ok(track);
    const build = keyOf({ role: 'builder', track, at: track.base, round: 0, key: track.seq });
    assert.ok(sample('journal-1.jsonl').includes(`"key":"${build}"`), 'A resume would repeat a finished call.');
  });

  withProject('a journal from a newer version is refused by name, and left alone', async (p) => {
    const newer = `${sample('journal-1.jsonl').replace('"version":1', '"version":3')}{"torn`;
    p.write(p.journal('work/1'), newer);
    for (const command of ['show', 'resume', 'undo'])
      assert.match((await p.cli(2, [command])).output, /format 3, from a newer version/);
    await p.cli(0, ['clean', '--unlanded']);
    assert.equal(p.read(p.journal('work/1')), newer);
  });

  withProject('dismissals of format 1 open, and newer ones are left alone', async (p) => {
    const file = p.write('.git/adversarial/memory.json', sample('memory-1.json'));
    assert.match((await p.cli(0, ['dismissals'])).stdout, /flaw B +It is meant so/);
    const newer = sample('memory-1.json').replace('"version": 1', '"version": 2');
    p.write(file, newer);
    assert.match((await p.cli(2, ['dismissals', '--withdraw', 'any'])).output, /newer version/);
    assert.equal(p.read(file), newer);
  });

  it('settings open', async () => {
    const flags = await parseConfig(sample('config-1.yaml'), 'config.yaml');
    assert.deepEqual(
      [Object.keys(flags).length, flags.reviewCmd, flags.maxLoops, flags.noMerge],
      [7, ['claude', 'gemini'], 4, true],
    );
  });
});
