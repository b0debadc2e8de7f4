// What each command does to a run. One that cannot be carried out throws, and changes nothing.
import type { Command } from '../model/commands.js';
import { Refusal } from '../model/errors.js';
import { Halt, outcome } from '../model/outcome.js';
import { hasLanded, openQuestions } from '../model/state.js';
import type { Run } from '../moves/run.js';
import { recover } from '../workflows/drive.js';
import { accept, reject, takeBack, updateFromParent } from './decisions.js';
import { comment, dismiss, fixFindings, resume } from './feedback.js';

/** `drive`: the run has work to do now. `later`: the command must wait until the work in hand has ended. */
export type Sequel = 'drive' | 'later' | undefined;

export const stopped = (): Halt =>
  new Halt('STOPPED', 'STOPPED', 'The run was stopped. Resume it to go on from where it was.');

export async function carryOut(run: Run, command: Command, driving: boolean): Promise<Sequel> {
  const { state } = run;
  // A crash may have come between the landing and its reports, which this worker writes anyway.
  if (hasLanded(state) && command.type === 'resume' && !command.note) return undefined;
  if (hasLanded(state) && command.type !== 'undo' && command.type !== 'dismiss')
    throw new Refusal(`${state.id} has landed already.`);
  if (driving && ['accept', 'undo', 'update', 'fix'].includes(command.type))
    throw new Refusal(`${state.id} is still running. Wait for it, or stop it first.`);
  if (driving && (command.type === 'stop' || command.type === 'reject')) {
    run.stop(stopped());
    return command.type === 'reject' ? 'later' : undefined;
  }
  if (!driving && !state.outcome && state.starts > 0 && command.type !== 'resume' && command.type !== 'answer') {
    await recover(run);
    // A landing may be half recorded; only going on can tell.
    if (state.prepared)
      return command.type === 'accept'
        ? 'drive'
        : Promise.reject(new Refusal(`${state.id} was interrupted while landing. Resume it first.`));
    run.record({
      type: 'ended',
      outcome: outcome('STOPPED', 'INTERRUPTED', 'Its worker died. Resume it to go on from where it was.'),
    });
    if (command.type === 'stop') return undefined;
  }

  if ('configuration' in command && command.configuration && !driving)
    run.record({ type: 'configured', ...command.configuration });
  switch (command.type) {
    case 'stop':
      if (state.outcome && state.outcome.verdict !== 'PAUSED') throw new Refusal(`${state.id} is not running.`);
      run.record(...openQuestions(state).map(({ id }) => ({ type: 'withdrawn' as const, question: id })), {
        type: 'ended',
        outcome: stopped().outcome,
      });
      return undefined;
    case 'answer':
      answer(run, command);
      return 'drive';
    case 'resume':
      await resume(run, command, driving);
      return 'drive';
    case 'fix':
      fixFindings(run, command.findings);
      return 'drive';
    case 'update':
      await updateFromParent(run);
      return 'drive';
    case 'accept':
      await accept(run, command);
      return 'drive';
    case 'comment':
      comment(run, command);
      return undefined;
    case 'dismiss':
      await dismiss(run, command);
      return undefined;
    case 'reject':
      await reject(run, command.reason);
      return undefined;
    case 'undo':
      await takeBack(run, command.unsaved);
      return undefined;
  }
}

function answer(run: Run, { question: id, answer }: Extract<Command, { type: 'answer' }>): void {
  const question = openQuestions(run.state).find((it) => it.id === id);
  if (!question) throw new Refusal(`${run.state.id} has no open question "${id}".`);
  const choice = question.choices.find((it) => it.id === answer.choice);
  if (!choice)
    throw new Refusal(`"${answer.choice}" is not one of: ${question.choices.map((it) => it.id).join(', ')}.`);
  if (choice.takes === 'text' && !answer.text?.trim()) throw new Refusal(`"${choice.id}" needs your words with it.`);
  const stranger = answer.findings?.find((it) => !question.findings?.includes(it));
  if (stranger !== undefined) throw new Refusal(`The question is not about a finding "${stranger}".`);
  run.record({ type: 'answered', question: id, answer });
}
