// What agents are told about the gates and the tests.
import type { Section } from '../../agents/prompt.js';
import { untestedIn } from '../../model/examination.js';
import { describeTest } from '../../model/gate-standing.js';
import { failuresOn, gateBaseOf, gatesOf, lastResult, newFailuresIn } from '../../model/gates.js';
import { headOf, type RunState, type Track } from '../../model/state.js';
import { labelOf } from '../../model/test-results.js';

/** For the fixer. The end of a long output may hold none of the failed tests, so they are named too. */
export const gateFailures = (state: RunState, track: Track): Section[] =>
  failuresOn(state, gatesOf(state, track), headOf(track).tree).map((failure) => {
    const { name, command, output = '' } = failure;
    const tests = newFailuresIn(state, failure).map((test) => {
      const isShown = output.includes(test.message?.trim().split('\n')[0] ?? '');
      return `- ${describeTest(test)}${isShown ? '' : `\n${test.message ?? ''}`}`;
    });
    const hasAllowed = tests.length < (failure.tests?.failures.length ?? 0);
    const heading = hasAllowed ? 'These tests must pass; the others failed before the change:' : 'Failed tests:';
    return {
      title: `The ${name} gate fails, and must pass`,
      data: [`$ ${command}`, output, ...(tests.length > 0 ? [heading, ...tests] : [])].join('\n'),
    };
  });

/** For reviewers. */
export function failedBefore(state: RunState, track: Track): Section {
  const tests = gatesOf(state, track).flatMap(
    (gate) => lastResult(state, gate, gateBaseOf(state).tree)?.tests?.failures ?? [],
  );
  return {
    title: 'Tests that failed before this change',
    says: 'The user may let these go on failing, so they protect nothing. If the task is to mend one, check that it is mended.',
    data: tests.map(labelOf).join('\n'),
  };
}

/** For the verifier, who starts before the newest commit's hunks can have been tried. */
export function untestedHunks(track: Track): Section {
  const examination = track.examinations.findLast(({ hunks }) => hunks.some(({ noticed }) => noticed !== undefined));
  const commit = track.revisions.findLast(({ tree }) => tree === examination?.tree)?.commit ?? '';
  return {
    title: 'Hunks that no test needs',
    says: `Each was taken out of ${commit} in turn, and no test noticed. Read them with care. This alone is no finding.`,
    data: untestedIn(examination)
      .map(({ file, line }) => `${file}:${line}`)
      .join('\n'),
  };
}
