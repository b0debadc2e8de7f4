import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { Ajv } from 'ajv';
import addFormats from 'ajv-formats';
import fc from 'fast-check';
import type { Log, Run } from 'sarif';
import { outcome } from '../../../src/model/outcome.js';
import type { RunState } from '../../../src/model/state.js';
import { renderSarif } from '../../../src/reports/sarif.js';
import { sampleRun } from './sample-run.js';

const logOf = (state: RunState) => JSON.parse(renderSarif(state, '1.2.3')) as Log;
const runOf = (state: RunState): Run => logOf(state).runs[0] ?? assert.fail('There is no run.');
const fingerprintsOf = (state: RunState) =>
  runOf(state).results?.map((result) => Object.values(result.partialFingerprints ?? {})[0]);

describe('renderSarif', () => {
  it('fits the SARIF 2.1.0 schema, whatever a finding holds', () => {
    // The schema declares draft 4, but its header is all that a later draft reads otherwise.
    const { $schema, id, ...schema } = createRequire(import.meta.url)(
      '@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json',
    ) as Record<string, unknown>;
    const ajv = new Ajv({ strict: false, unicodeRegExp: false });
    addFormats(ajv);
    const fits = ajv.compile(schema);
    assert.equal(fits({ version: '2.1.0', runs: [{}] }), false);
    const text = fc.oneof(fc.string(), fc.string({ unit: 'binary' }), fc.constant('\ud800'));
    const finding = fc.record({ file: fc.option(text, { nil: undefined }), summary: text, evidence: text });
    const property = fc.property(fc.array(finding), (findings) =>
      assert.ok(fits(logOf(sampleRun(findings))), ajv.errorsText(fits.errors)),
    );
    fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('gives each unsettled finding a level and a place in the repository', () => {
    const state = sampleRun([
      { file: 'a b/#.ts' },
      { file: '../x', status: 'note', severity: 'minor' },
      { status: 'resolved' },
      { status: 'dismissed' },
    ]);
    const results = runOf(state).results?.map(({ level, locations }) => [
      level,
      locations?.[0]?.physicalLocation?.artifactLocation?.uri,
    ]);
    assert.deepEqual(results, [
      ['error', 'a%20b/%23.ts'],
      ['warning', '.'],
    ]);
  });

  it('keeps a fingerprint when lines move, and gives no two findings the same', () => {
    const before = fingerprintsOf(sampleRun([{ summary: 'Leak at line 2' }]));
    assert.deepEqual(
      fingerprintsOf(sampleRun([{ id: 'Z9', line: 40, severity: 'blocker', summary: 'leak at line 40.' }])),
      before,
    );
    assert.equal(new Set(fingerprintsOf(sampleRun([{}, { line: 9 }, { file: 'b.ts' }, { summary: 'Other' }]))).size, 4);
  });

  it('makes no link or placeholder of what an agent wrote', () => {
    assert.equal(runOf(sampleRun([{ summary: '[a](b) {0}' }])).results?.[0]?.message.text, '[a\\](b) {{0}}');
  });

  it('does not pass off an unfinished review as a clean one', () => {
    const state = sampleRun([]);
    assert.equal(runOf(state).invocations?.[0]?.executionSuccessful, true);
    state.life = { stage: 'ended', endedAt: 0, outcome: outcome('NOT_VERIFIED', 'UNREADABLE_REPLY', 'No verdict.') };
    assert.equal(runOf(state).invocations?.[0]?.executionSuccessful, false);
  });
});
