import assert from 'node:assert/strict';
import fc from 'fast-check';
import { matchDismissals, type Dismissal } from '../../../src/model/dismissal.js';
import { isAtLeast, SEVERITIES, type ReportedFinding } from '../../../src/model/finding.js';
import { NEARBY_LINES } from '../../../src/model/similarity.js';

const finding: fc.Arbitrary<ReportedFinding> = fc.record({
  severity: fc.constantFrom(...SEVERITIES),
  file: fc.constantFrom('a.js', 'b.js'),
  line: fc.integer({ min: 1, max: 12 }),
  summary: fc.constant('A rejection is not handled'),
  evidence: fc.constant('The call is not awaited.'),
});
const dismissalOf = (it: ReportedFinding, index: number): Dismissal => ({
  ...it,
  id: `D-${index}`,
  reason: 'It is meant so',
  code: { hash: '', around: { before: 0, after: 0 } },
});
const RUNS = { seed: 1, numRuns: 200 };

describe('matchDismissals', () => {
  it('lets each dismissal cover at most one finding, near its place and no graver', () =>
    fc.assert(
      fc.property(fc.array(finding), fc.array(finding), (dismissed, findings) => {
        const matches = matchDismissals(dismissed.map(dismissalOf), findings);
        assert.equal(new Set(matches.values()).size, matches.size);
        for (const [found, dismissal] of matches) {
          assert.equal(found.file, dismissal.file);
          assert.ok(Math.abs((found.line ?? 0) - (dismissal.line ?? 0)) <= NEARBY_LINES);
          assert.ok(isAtLeast(dismissal.severity, found.severity));
        }
      }),
      RUNS,
    ));

  it('covers the very findings that were dismissed, among their twins', () =>
    fc.assert(
      fc.property(fc.uniqueArray(finding, { selector: ({ line }) => line }), fc.nat(5), (findings, count) => {
        const dismissed = findings.slice(-count || findings.length);
        assert.deepEqual(new Set(matchDismissals(dismissed.map(dismissalOf), findings).keys()), new Set(dismissed));
      }),
      RUNS,
    ));
});
