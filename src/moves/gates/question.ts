// A gate that fails with or without the change is no job for the fixer, unless the user says so.
import { gateQuestionId, baseTrial, failureIn, hasBeenDecided, isObstructed } from '../../model/gate-work.js';
import { gateBaseOf, gatesOf } from '../../model/gates.js';
import { Halt } from '../../model/outcome.js';
import type { Question } from '../../model/question.js';
import type { Gate } from '../../model/settings.js';
import type { GateRun, Track } from '../../model/state.js';
import { labelOf } from '../../model/test-results.js';
import { counted, listed, oneLine } from '../../model/words.js';
import { ignoredFilesOf } from '../../project/ignored-files.js';
import { lacksProgram } from '../../project/results/cannot-start.js';
import { answerOrPause, giveUp } from '../ask.js';
import type { Run } from '../run.js';
import { haltAtRefusedWrite } from '../sandbox.js';
import { environmentIn } from './execute.js';
import { runGates } from './run-gates.js';
import { withGateWorktree } from './workplace.js';

const KEEP = { id: 'keep', label: 'Keep it: the fixer must make it pass' };
const DROP = { id: 'drop', label: 'Drop it: the result will wait for your Accept' };

export async function questionGate(run: Run, gate: Gate, onBase: GateRun): Promise<void> {
  if (onBase.fault?.kind === 'refused-write') {
    run.record({ type: 'gates-renewed' });
    throw haltAtRefusedWrite(`The ${gate.name} gate`, onBase.fault);
  }
  if (isObstructed(onBase)) askAboutStart(run, gate, onBase);
  else await askAboutFailure(run, gate, onBase);
}

/** A mistyped program is found before the builder is paid. One that is on the PATH costs nothing here. */
export async function questionMissingPrograms(run: Run, track: Track): Promise<void> {
  const version = gateBaseOf(run.state);
  const isOpen = (gate: Gate) =>
    !hasBeenDecided(run.state, gate, true) && !run.state.droppedGates.includes(gate.command);
  for (const gate of gatesOf(run.state, track).filter((it) => lacksProgram(it.command))) {
    const isMissing = () =>
      withGateWorktree(run, { track: track.id, version }, (worktree) =>
        lacksProgram(gate.command, environmentIn(run, worktree).PATH),
      );
    while (isOpen(gate) && (await isMissing())) {
      const trial = baseTrial(run.state, track, [gate]);
      await runGates(run, { ...trial, track: track.id, version, purpose: 'base' });
      const onBase = failureIn(run.state, trial, gate);
      if (!onBase || !isObstructed(onBase)) break;
      await questionGate(run, gate, onBase);
    }
  }
}

function askAboutStart(run: Run, gate: Gate, { output = '' }: GateRun): void {
  const id = gateQuestionId(gate.name, true);
  const text = `The ${gate.name} gate (${gate.command}) cannot start, with or without the change: ${oneLine(output, 300)}`;
  const choices = [
    { id: 'stop', label: 'Stop here, so that the command can be corrected' },
    { id: 'retry', label: 'Try it again' },
    KEEP,
    DROP,
  ];
  const { choice } = answerOrPause(run, { id, text, choices, recommended: 'stop' }, { code: 'GATE_CANNOT_START' });
  if (choice === 'drop') run.record({ type: 'gate-dropped', command: gate.command });
  if (choice === 'retry') run.record({ type: 'withdrawn', question: id }, { type: 'gates-renewed' });
  if (choice !== 'stop') return;
  run.record({ type: 'gates-renewed' });
  throw giveUp(run, id, new Halt('ERROR', 'GATE_CANNOT_START', text));
}

async function askAboutFailure(run: Run, gate: Gate, onBase: GateRun): Promise<void> {
  const id = gateQuestionId(gate.name, false);
  const asked = run.state.questions.find((it) => it.id === id);
  const { choice } = answerOrPause(run, asked ?? (await questionOn(run, gate, onBase)));
  const { command } = gate;
  if (choice === 'drop') run.record({ type: 'gate-dropped', command });
  if (choice === 'allow') run.record({ type: 'failures-allowed', command, tests: failedTestsIn(onBase) });
  if (choice !== 'copy') return;

  const { flags, frontEnd, settings, job } = run.state;
  const copy = [...(settings.copy ?? []), ...(asked?.toCopy ?? [])];
  run.record(
    { type: 'configured', flags: { ...flags, copy }, frontEnd, settings: { ...settings, copy }, job },
    { type: 'withdrawn', question: id },
  );
}

const failedTestsIn = ({ tests }: GateRun): string[] => tests?.failures.map(labelOf) ?? [];

async function questionOn(run: Run, gate: Gate, onBase: GateRun): Promise<Question> {
  const tests = failedTestsIn(onBase);
  const canAllow = onBase.onlyTestsFailed === true && Boolean(onBase.tests?.passed);
  const ignored = await run.repository.git.list([
    'ls-files',
    '-z',
    '--others',
    '--ignored',
    '--exclude-standard',
    '--directory',
  ]);
  const toCopy = ignoredFilesOf(ignored, run.state.settings.copy ?? [], `${gate.command}\n${onBase.output ?? ''}`);
  const what =
    tests.length > 0
      ? `${counted(tests.length, 'test')} failed: ${listed(tests, 5)}.`
      : `It said: ${oneLine(onBase.output?.slice(-300) ?? '', 300)}`;
  return {
    id: gateQuestionId(gate.name, false),
    text: `The ${gate.name} gate (${gate.command}) fails on the base commit too, before any change. ${what}`,
    choices: [
      ...(canAllow ? [{ id: 'allow', label: 'Let just those tests go on failing' }] : []),
      ...(toCopy.length > 0
        ? [{ id: 'copy', label: `Copy the ignored ${listed(toCopy)} from your checkout, and try again` }]
        : []),
      KEEP,
      DROP,
    ],
    recommended: canAllow ? 'allow' : 'keep',
    toCopy: toCopy.length > 0 ? toCopy : undefined,
  };
}
