import { evidenceOf } from '../model/examination.js';
import { circumstancesOf, describeStanding, describeTest, failedTestsOf, standingsOf } from '../model/gate-standing.js';
import { newFailuresIn } from '../model/gates.js';
import { trackOf, type GateRun, type RunState } from '../model/state.js';
import { describeCounts } from '../model/test-results.js';
import { oneLine } from '../model/words.js';
import { indented, table } from './style.js';

const OUTPUT_LINES = 15;
const MOST_TESTS = 10;

/** For the line that says that a gate has ended. */
export function describeGateRun(run: GateRun): string {
  const counts = run.tests ? ` (${describeCounts(run.tests)})` : '';
  return `${run.name} gate ${run.passed ? 'passed' : 'failed'}${circumstancesOf(run)}: ${oneLine(run.command, 80)}${counts}`;
}

/** Each gate on the newest commit, what fails, and what was learnt of the change's tests. */
export function describeGates(state: RunState): string[] {
  const main = trackOf(state);
  const standings = main && main.revisions.length > 0 ? standingsOf(state, main) : [];
  if (!main || standings.length === 0) return [];
  const rows = standings.map((standing) => [oneLine(standing.gate.name), describeStanding(standing)]);
  const failures = standings.flatMap((standing) => {
    const { gate, result, status } = standing;
    if (!result || (status !== 'failed' && status !== 'allowed')) return [];
    const news = newFailuresIn(state, result);
    const tests = failedTestsOf(standing).toSorted((a, b) => Number(news.includes(b)) - Number(news.includes(a)));
    const names = tests
      .slice(0, MOST_TESTS)
      .map((test) => `${oneLine(describeTest(test), 200)}${news.includes(test) ? '' : ' (failed before)'}`);
    const output = status === 'failed' ? (result.output ?? '').split('\n').slice(-OUTPUT_LINES) : [];
    return `The ${gate.name} gate:\n${indented([...names, ...output].join('\n'))}`;
  });
  return [
    `Gates:\n${indented(table(rows))}`,
    ...failures,
    evidenceOf(main)
      .map((it) => oneLine(it, 1000))
      .join('\n'),
  ];
}
