// What each command does to a run. One that cannot be carried out throws, and changes nothing.
import { endWatch } from '../moves/forge/watch.js';
import { isOnPullRequest, isWatched } from '../model/pull-request.js';
import { actionOf, whyNot } from '../model/actions.js';
import type { Command, CommandOf } from '../model/commands.js';
import { Refusal } from '../model/errors.js';
import { acceptanceOf } from '../model/life.js';
import { Halt } from '../model/outcome.js';
import { hasLanded, openQuestions, owesPush } from '../model/state.js';
import { statusOf, type RunStatus } from '../model/status.js';
import type { Run } from '../moves/run.js';
import { prepareTryOut } from '../moves/try-out.js';
import { endLeftovers } from '../workflows/drive.js';
import { recordAcceptance } from './accept.js';
import { reject, takeBack, updateFromParent } from './decisions.js';
import { comment, dismiss, reopen } from './feedback.js';
import { fixFindings, resume } from './resume.js';
import { takeTurn } from './turn.js';

/** What the worker does after a command. With `wait`, the command stays in the inbox until the work in hand has ended. */
export type AfterCommand = 'work' | 'wait' | 'nothing';

export const stopped = (): Halt =>
  new Halt('STOPPED', 'STOPPED', 'The run was stopped. Resume it to go on from where it was.');

export const interrupted = (): Halt =>
  new Halt('STOPPED', 'INTERRUPTED', 'Its worker died. Resume it to go on from where it was.');

export async function carryOut(run: Run, command: Command, isWorking: boolean): Promise<AfterCommand> {
  const status = statusSeenByWorker(run, isWorking);
  if (command.type === 'turn') return (await takeTurn(run, command, status)) ? 'work' : 'nothing';
  const action = actionOf(command, status);
  // Accepting again after a crash goes on with the landing that was under way.
  if (command.type === 'accept' && run.state.prepared && !isWorking) {
    // A Stop or an error has ended the earlier Accept.
    if (!acceptanceOf(run.state)) await recordAcceptance(run, command);
    return 'work';
  }
  const reason = action && whyNot(run.state, action, status);
  if (reason !== undefined)
    throw new Refusal(reason, action === 'accept' ? overrideIfPossible(run, status) : undefined);

  if (isWorking && (command.type === 'stop' || command.type === 'reject')) {
    run.stop(stopped());
    return command.type === 'reject' ? 'wait' : 'nothing';
  }
  if (status === 'queued' && command.type === 'resume')
    return perform(run, { type: 'comment', text: command.note ?? '' }, isWorking);
  if (status === 'interrupted' && command.type !== 'resume' && command.type !== 'answer') await putToRest(run);
  return perform(run, command, isWorking);
}

/** The worker knows what a journal cannot tell: whether anybody is at work on it. */
function statusSeenByWorker({ state }: Run, isWorking: boolean): RunStatus {
  const status = statusOf(state);
  return status === 'running' && !isWorking ? 'interrupted' : status;
}

const overrideIfPossible = ({ state }: Run, status: RunStatus) =>
  whyNot(state, 'override', status) === undefined ? 'override' : undefined;

async function putToRest(run: Run): Promise<void> {
  await endLeftovers(run);
  run.record({ type: 'ended', outcome: interrupted().outcome });
}

async function perform(
  run: Run,
  command: Exclude<Command, { type: 'turn' }>,
  isWorking: boolean,
): Promise<AfterCommand> {
  switch (command.type) {
    case 'stop':
      stopWaiting(run);
      return 'nothing';
    case 'answer':
      answer(run, command);
      return 'work';
    case 'resume':
      // A crash may have come between a landing and its reports, which this worker writes anyway.
      if (hasLanded(run.state) && command.note === undefined) return resumeLanded(run, command);
      if (isWorking) comment(run, { type: 'comment', text: command.note ?? '' });
      else resume(run, command);
      return 'work';
    case 'fix':
      fixFindings(run, command);
      return 'work';
    case 'update':
      await updateFromParent(run, command);
      return 'work';
    case 'accept':
      await recordAcceptance(run, command);
      return 'work';
    case 'comment':
      comment(run, command);
      return 'nothing';
    case 'dismiss':
      await dismiss(run, command);
      return 'nothing';
    case 'reopen':
      reopen(run, command);
      return 'nothing';
    case 'reject':
      await reject(run, command);
      return 'nothing';
    case 'try':
      await prepareTryOut(run);
      return 'nothing';
    case 'undo':
      await takeBack(run);
      return 'nothing';
  }
}

function resumeLanded(run: Run, { configuration }: CommandOf<'resume'>): AfterCommand {
  if (configuration) run.record({ type: 'configured', ...configuration });
  return owesPush(run.state) || isOnPullRequest(run.state) ? 'work' : 'nothing';
}

function stopWaiting(run: Run): void {
  if (isWatched(run.state)) {
    endWatch(run);
    if (run.state.life.stage !== 'paused') return;
  }
  const withdrawals = openQuestions(run.state).map(({ id }) => ({ type: 'withdrawn' as const, question: id }));
  run.record(...withdrawals, { type: 'ended', outcome: stopped().outcome });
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
