// The parts of final.json about gates and about the test of the tests.
import * as z from 'zod';
import { examinationOf, untestedIn, untriedIn, type Hunk } from '../model/examination.js';
import { isFlaky, newFailuresIn } from '../model/gates.js';
import { trackOf, type RunState } from '../model/state.js';
import type { Test } from '../model/test-results.js';

const text = z.string();

export function gateFieldsSchema() {
  const test = z.object({ name: text, file: text.optional(), line: z.int().optional() });
  const hunks = z.array(z.object({ file: text, line: z.int() }));
  const failedTest = test.extend({
    message: text.optional(),
    allowed: z.boolean().describe('It failed before the change, and the user let it go on failing.'),
  });
  const gate = z.object({
    name: text,
    command: text,
    commit: text,
    purpose: text,
    passed: z.boolean(),
    flaky: z.boolean(),
    only: z.array(text).optional().describe('Just these test files were run.'),
    tests: z.object({ passed: z.int(), failed: z.int(), skipped: z.int() }).optional(),
    failed_tests: z.array(failedTest),
  });
  return {
    gates: z.array(gate).describe('Every run of a gate, oldest first.'),
    proving_tests: z.array(test).describe('The tests that fail without the change and pass with it.'),
    untested: hunks.describe('Hunks of source that could be taken out with no test noticing.'),
    untried: hunks.describe('Hunks that there was no time to take out.'),
  };
}

const placed = ({ name, file, line }: Test) => ({ name, file, line });
const placeOf = ({ file, line }: Hunk) => ({ file, line });

export function gateFieldsOf(state: RunState) {
  const main = trackOf(state);
  const examination = main && examinationOf(main);
  const gates = state.gateRuns.flatMap((run) => {
    const { name, command, commit, purpose, passed, only } = run;
    if (passed === undefined) return [];
    const { failures = [], ...counts } = run.tests ?? {};
    const news = newFailuresIn(state, run);
    const failed = failures.map((test) => ({ ...placed(test), message: test.message, allowed: !news.includes(test) }));
    const tests = 'passed' in counts ? counts : undefined;
    return { name, command, commit, purpose, passed, flaky: isFlaky(state, run), only, tests, failed_tests: failed };
  });
  return {
    gates,
    proving_tests: examination?.proving.map(placed) ?? [],
    untested: untestedIn(examination).map(placeOf),
    untried: untriedIn(examination).map(placeOf),
  };
}
