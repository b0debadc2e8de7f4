// What the engine can still settle about a track's gates by itself, before it pays an agent or asks the user.
import { examinationOf, findingsToRaise } from './examination.js';
import {
  failuresOn,
  gateBaseOf,
  gatesOf,
  hasPassed,
  isReportOnly,
  lastResult,
  needsOf,
  newFailuresIn,
  withEarlier,
} from './gates.js';
import type { Gate } from './settings.js';
import { headOf, type GateRun, type RunState, type Track } from './state.js';
import { labelOf, unmatched } from './test-results.js';

/** Some gates on one tree. A failure counts only if it came after `since`; an older one is tried afresh. */
export interface Trial {
  gates: readonly Gate[];
  tree: string;
  since: number;
}

/** A gate's failure, unless something has happened since that could change it. */
export function failureIn(state: RunState, { tree, since }: Trial, gate: Gate): GateRun | undefined {
  return failuresOn(state, [gate], tree).find(({ seq }) => seq > Math.max(since, state.gatesRenewed));
}

/** A failure that another try would only repeat. */
export function isConfirmed(state: RunState, failure: GateRun): boolean {
  if (failure.alone || failure.fault) return true;
  const failed = newFailuresIn(state, failure);
  const notIn = (other: GateRun) => unmatched(failed, other.tests?.failures ?? [], labelOf);
  const retries = state.gateRuns.slice(failure.id).filter((it) => it.alone && it.command === failure.command);
  const failedAgain = retries.some((it) => it.tree === failure.tree && notIn(it).length < failed.length);
  const onBase = lastResult(state, failure, gateBaseOf(state).tree);
  const failsAsOnBase = failure.onlyTestsFailed === true && onBase?.alone === true && notIn(onBase).length === 0;
  return failedAgain || failsAsOnBase;
}

/** A gate that it needs has failed, so it is not run. */
const isBlocked = (state: RunState, trial: Trial, gate: Gate): boolean =>
  needsOf(gate, trial.gates).some((need) => failureIn(state, trial, need) ?? isBlocked(state, trial, need));

export const unrunIn = (state: RunState, trial: Trial): Gate[] =>
  trial.gates.filter(
    (gate) => !hasPassed(state, gate, trial.tree) && !failureIn(state, trial, gate) && !isBlocked(state, trial, gate),
  );

export const unconfirmedIn = (state: RunState, trial: Trial): Gate[] =>
  trial.gates.filter((gate) => {
    const failure = failureIn(state, trial, gate);
    return failure && !isConfirmed(state, failure);
  });

const isSettled = (state: RunState, trial: Trial): boolean =>
  unrunIn(state, trial).length === 0 && unconfirmedIn(state, trial).length === 0;

/** A fix that changed nothing leaves a confirmed failure as it was. The user's request for more rounds does not. */
const headTrial = (state: RunState, track: Track): Trial => ({
  gates: gatesOf(state, track),
  tree: headOf(track).tree,
  since: track.roundsStart.seq > track.seq ? track.roundsStart.seq : 0,
});

export function hasConfirmedFailure(state: RunState, track: Track): boolean {
  const trial = headTrial(state, track);
  return trial.gates.flatMap((gate) => failureIn(state, trial, gate) ?? []).some((it) => isConfirmed(state, it));
}

/** The chosen gates on the base, with those that must run before them. */
export function baseTrial(state: RunState, track: Track, chosen: readonly Gate[]): Trial {
  const all = gatesOf(state, track);
  return { gates: withEarlier(chosen, all), tree: gateBaseOf(state).tree, since: 0 };
}

/** It failed before it could check anything. */
export const isObstructed = (failure: GateRun | undefined): boolean =>
  failure?.fault?.kind === 'cannot-start' || failure?.fault?.kind === 'refused-write';

export const gateQuestionId = (name: string, cannotStart: boolean): string =>
  cannotStart ? `gate-${name}-cannot-start` : `gate-${name}`;

/** The user's answer has taken effect. Those that drop a gate or try it again leave nothing to ask about. */
export function hasBeenDecided(state: RunState, gate: Gate, cannotStart: boolean): boolean {
  const question = state.questions.find(({ id }) => id === gateQuestionId(gate.name, cannotStart));
  const choice = question?.answer?.choice;
  return choice === 'keep' || (choice === 'allow' && Object.hasOwn(state.allowedFailures, gate.command));
}

/** The failed gates that may not be the change's fault. One that a flag gave may be the task's own yardstick. */
function suspectsIn(state: RunState, track: Track): { gate: Gate; failure: GateRun }[] {
  const trial = headTrial(state, track);
  return trial.gates.flatMap((gate) => {
    const failure = failureIn(state, trial, gate);
    if (!failure || failure.fault?.kind === 'set-up' || (gate.source === 'flag' && !isObstructed(failure))) return [];
    return hasBeenDecided(state, gate, isObstructed(failure)) ? [] : { gate, failure };
  });
}

/** The first gate that fails on the base as it does on the change. */
export function gateToQuestion(state: RunState, track: Track): { gate: Gate; onBase: GateRun } | undefined {
  for (const { gate, failure } of suspectsIn(state, track)) {
    const onBase = failureIn(state, baseTrial(state, track, [gate]), gate);
    if (onBase && isObstructed(onBase) === isObstructed(failure)) return { gate, onBase };
  }
  return undefined;
}

const rewritesOn = (state: RunState, tree: string): GateRun['rewrote'] =>
  state.gateRuns.findLast((it) => it.tree === tree && it.rewrote)?.rewrote;

/** What the gates rewrote in the newest tree. They get one go, since some write something new each time. */
function rewritesOf(state: RunState, track: Track): GateRun['rewrote'] {
  const isTooLate = isReportOnly(state) || track.revisions.at(-1)?.kind === 'regenerated';
  return isTooLate ? undefined : rewritesOn(state, headOf(track).tree);
}

/** The files that the gates rewrite because of the change: they leave them alone on the base. */
export function rewritesToTake(state: RunState, track: Track): GateRun['rewrote'] {
  const rewrote = rewritesOf(state, track);
  const onBase = rewritesOn(state, gateBaseOf(state).tree)?.paths ?? [];
  const paths = rewrote?.paths.filter((path) => !onBase.includes(path)) ?? [];
  return rewrote && paths.length > 0 ? { tree: rewrote.tree, paths } : undefined;
}

export type GateWork = { on: 'change' | 'base'; trial: Trial } | { on: 'tests' };

export function nextGateWork(state: RunState, track: Track): GateWork | undefined {
  const onChange = headTrial(state, track);
  if (!isSettled(state, onChange)) return { on: 'change', trial: onChange };

  const wanted = rewritesOf(state, track) ? onChange.gates : suspectsIn(state, track).map(({ gate }) => gate);
  const onBase = baseTrial(state, track, wanted);
  if (!isSettled(state, onBase)) return { on: 'base', trial: onBase };

  const listsTests = (gate: Gate) => [onChange, onBase].some(({ tree }) => lastResult(state, gate, tree)?.tests);
  const canExamine =
    onChange.gates.every((gate) => hasPassed(state, gate, onChange.tree)) &&
    onChange.gates.some(listsTests) &&
    !rewritesToTake(state, track);
  return canExamine && !examinationOf(track) ? { on: 'tests' } : undefined;
}

/** Whether what is under way may end in a question, which must come before any fixer. */
export const mayEndInQuestion = (state: RunState, track: Track): boolean =>
  gateToQuestion(state, track) !== undefined || suspectsIn(state, track).some(({ failure }) => isObstructed(failure));

/** What keeps a tree whose gates pass from being approved, as sentences. */
export function unfinishedGateWork(state: RunState, track: Track): string[] {
  const { gates, tree } = headTrial(state, track);
  if (!gates.every((gate) => hasPassed(state, gate, tree))) return [];
  if (rewritesToTake(state, track)) return ['The gates rewrite files, which are not yet part of the change.'];
  const isUnexamined = !examinationOf(track) && gates.some((gate) => lastResult(state, gate, tree)?.tests);
  return isUnexamined || findingsToRaise(track).length > 0 ? ['The tests have not been examined yet.'] : [];
}
