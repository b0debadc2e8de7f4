// Commands that act on a run.
import { checkFlags } from '../client/prepare/settings.js';
import { relative, resolve, sep } from 'node:path';
import { withCurrentSettings } from '../client/reconfigure.js';
import type { Runs } from '../client/runs.js';
import { overrideWaives } from '../model/approval.js';
import type { Command } from '../model/commands.js';
import { UsageError } from '../model/errors.js';
import { EXIT } from '../model/exit-code.js';
import type { Acceptance, Selection } from '../model/landing.js';
import { obstacleOf } from '../model/life.js';
import { headOf, openQuestions, trackOf } from '../model/state.js';
import { realPath } from '../store/files.js';
import { openRuns, optionsOf, runNamed, type Invocation, type Options } from './invocation.js';
import { canPrompt, choiceOf, confirm } from './prompt.js';
import { resumeQueue } from './queue.js';
import { printResult } from './result.js';
import { Session } from './session.js';
import { withWholePaths } from './start.js';
import { withoutControls, print } from './style.js';

async function open(invocation: Invocation, name: string | undefined) {
  const options = optionsOf(invocation);
  const session = new Session(options);
  const runs = await openRuns(options, session.launch);
  return { options, session, runs, id: runNamed(runs, name) };
}

/** For a command that calls no agent. */
async function tell(
  invocation: Invocation,
  name: string | undefined,
  commandFor: (options: Options, runs: Runs) => Command,
): Promise<number> {
  const { options, session, runs, id } = await open(invocation, name);
  const command = commandFor(options, runs);
  await session.tell(runs, id, command);
  printResult(command.type === 'stop' ? await runs.settled(id) : runs.read(id), options);
  return EXIT.done;
}

export const stop = (invocation: Invocation) => tell(invocation, invocation.args[0], () => ({ type: 'stop' }));

export const undo = (invocation: Invocation) => tell(invocation, invocation.args[0], () => ({ type: 'undo' }));

export const reject = (invocation: Invocation) =>
  tell(invocation, invocation.args[0], ({ reason }) => ({ type: 'reject', reason }));

export const dismiss = (invocation: Invocation) =>
  tell(invocation, invocation.args[1], ({ reason = '' }) => ({
    type: 'dismiss',
    finding: invocation.args[0] ?? '',
    reason,
  }));

export const comment = (invocation: Invocation) =>
  tell(invocation, invocation.args[1], (options, runs) => {
    const place = options.at === undefined ? undefined : placeIn(runs, options, options.at);
    return { type: 'comment', text: invocation.args[0] ?? '', file: place?.path, line: place?.number };
  });

/** PATH or PATH:N as it was typed in the workdir, with the path as git names it. */
function placeIn(runs: Runs, { workdir }: Options, typed: string): { path: string; number?: number } {
  const [, path = typed, number] = /^(.+):([1-9]\d*)$/.exec(typed) ?? [];
  const whole = resolve(realPath(resolve(workdir)), path);
  return {
    path: relative(runs.repository.checkout, whole).split(sep).join('/'),
    number: number === undefined ? undefined : Number(number),
  };
}

export async function resume(invocation: Invocation): Promise<number> {
  const { options, session, runs, id } = await open(invocation, invocation.args[0]);
  const { note, finding, update } = options;
  if (note === undefined && runs.summary(id).status === 'queued') return resumeQueue(runs, options);
  const flags = {
    ...(options.detach && { wait: runs.read(id).flags.wait ?? true }),
    ...withWholePaths(invocation.flags, options),
  };
  if ([note, finding, update].filter(Boolean).length > 1)
    throw new UsageError('Give one of --note, --finding and --update.');
  const command: Command = update
    ? { type: 'update' }
    : finding
      ? { type: 'fix', findings: finding }
      : { type: 'resume', note };
  await session.send(runs, id, await withCurrentSettings(runs, id, command, { flags }));
  return session.attend(runs, id);
}

export async function answer(invocation: Invocation): Promise<number> {
  const words = [...invocation.args];
  const options = optionsOf(invocation);
  const all = (await openRuns(options)).list();
  const named =
    all.some(({ id }) => id === words[0]) ||
    /^\S+\/\d+$/.test(words[0] ?? '') ||
    (words.length > 1 && all.some(({ id }) => id.startsWith(`${words[0] ?? ''}/`)));
  const { session, runs, id } = await open(
    invocation,
    named ? words.shift() : all.find((run) => run.openQuestions > 0)?.id,
  );
  const question = openQuestions(runs.read(id)).find((it) => (options.question ?? it.id) === it.id);
  if (!question) throw new UsageError(`${id} has no open question${options.question ? ` "${options.question}"` : ''}.`);
  const [word = invocation.flags.yes ? question.recommended : undefined, ...text] = words;
  const choice = word === undefined ? undefined : choiceOf(question, word);
  if (!choice)
    throw new UsageError(
      `${withoutControls(question.text)}\nAnswer with one of: ${question.choices.map((it) => it.id).join(', ')}.`,
    );
  await session.send(runs, id, {
    type: 'answer',
    question: question.id,
    answer: { choice: choice.id, text: text.join(' ') || undefined, findings: options.finding },
  });
  return session.attend(runs, id);
}

export async function accept(invocation: Invocation): Promise<number> {
  // `accept --steps greeting/1` would read the run as a step.
  const listed = optionsOf(invocation).steps;
  const given = Array.isArray(listed) ? listed.flatMap((ids) => ids.split(',')) : listed ? [] : undefined;
  const { options, session, runs, id } = await open(
    invocation,
    invocation.args[0] ?? given?.find((it) => it.includes('/')),
  );
  const steps = given?.filter((it) => !it.includes('/'));
  const only = options.only && selectionOf(options.only.map((typed) => placeIn(runs, options, typed)));
  const acceptance = {
    only,
    steps,
    override: options.override,
    message: options.message,
    pullRequest: invocation.flags.pr,
    forge: checkFlags(invocation.flags).forge,
    ...(!steps && !options.override && (await askForOverride(runs, id, options))),
  };
  const landings = runs.read(id).landings.length;
  await session.send(runs, id, { type: 'accept', ...acceptance });
  const code = await session.attend(runs, id);
  const state = runs.read(id);
  return state.landings.length > landings && !obstacleOf(state) ? EXIT.done : code;
}

function selectionOf(places: readonly { path: string; number?: number }[]): Selection {
  return [...new Set(places.map(({ path }) => path))].map((path) => {
    const numbers = places.filter((it) => it.path === path).map(({ number }) => number);
    return { path, hunks: numbers.includes(undefined) ? undefined : numbers.map((number = 1) => number - 1) };
  });
}

/** The override covers the commit and the objections that the prompt showed, and no others. */
async function askForOverride(runs: Runs, id: string, options: Options): Promise<Acceptance | undefined> {
  const state = runs.read(id);
  const main = trackOf(state);
  if (!main || !canPrompt(options) || !runs.summary(id).offered.includes('override')) return undefined;
  const shown = { head: headOf(main).commit, waives: overrideWaives(state) };
  print(`${id} is not approved. ${withoutControls(shown.waives.join(' '))}`, process.stderr);
  return (await confirm('Land it anyway, as your override?')) ? { ...shown, override: true } : undefined;
}
