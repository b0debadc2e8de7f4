// Commands that the user did not type are confirmed before they run.
import { gatesOf, isReportOnly, wasGivenForRun } from '../model/gates.js';
import { Halt } from '../model/outcome.js';
import { MAIN } from '../model/state.js';
import { listed } from '../model/words.js';
import { hashOf } from '../store/hash.js';
import { unconfirmedCommands, updateMemory } from '../store/memory.js';
import { answerOrPause, giveUp } from './ask.js';
import type { Run } from './run.js';

const OTHERS_CODE = 'run-others-code';

const yesOrNo = (yes: string, no: string) => [
  { id: 'yes', label: yes },
  { id: 'no', label: no },
];

export async function confirmRepositoryCommands(run: Run): Promise<void> {
  const { commonDir } = run.repository;
  const unconfirmed = unconfirmedCommands(commonDir, run.state.settings);
  if (unconfirmed.length === 0) return;
  // Below uncommitted work or a single file lies the whole branch, and with it whatever its authors configured.
  const { job } = run.state;
  const mayBeOthers =
    job.workflow === 'review' && job.otherAuthors.length > 0 && job.target !== 'branch' && job.target !== 'range';
  const id = `commands-${hashOf(unconfirmed).slice(0, 6)}`;
  const { choice } = answerOrPause(run, {
    id,
    text: `This repository's .adversarial/config.yaml wants to run these with your rights:\n${unconfirmed.join('\n')}`,
    choices: yesOrNo('Allow them', 'Stop'),
    recommended: mayBeOthers ? 'no' : 'yes',
  });
  if (choice !== 'yes')
    throw giveUp(
      run,
      id,
      new Halt('STOPPED', 'NOT_CONFIRMED', "The repository's commands were not allowed. Give your own with flags."),
    );
  await updateMemory(commonDir, ({ confirmed }) => ({ confirmed: [...confirmed, ...unconfirmed] }));
}

export function confirmRunningOthersCode(run: Run): void {
  const { state } = run;
  if (state.job.workflow !== 'review' || state.job.otherAuthors.length === 0 || isReportOnly(state)) return;
  const gates = gatesOf(state, { id: MAIN, kind: 'existing' }).filter((gate) => !wasGivenForRun(gate));
  const setUp = state.flags.setupCmd === undefined ? state.settings.setupCmd : undefined;
  const commands = [setUp ?? '', ...gates.map(({ command }) => command)].filter(Boolean);
  if (commands.length === 0) return;
  const { choice } = answerOrPause(run, {
    id: OTHERS_CODE,
    text: `This change has commits by ${listed(state.job.otherAuthors)}. Run its code with your rights (${commands.join('; ')})?`,
    choices: yesOrNo('Run it', 'Go on without; the result will wait for your Accept'),
    recommended: 'no',
  });
  if (choice === 'no') run.record(...gates.map(({ command }) => ({ type: 'gate-dropped' as const, command })));
}

/** Set-up runs the project's code too, so it needs the user's word or a gate that has it. */
export function mayRunProjectCode({ state }: Run): boolean {
  if (state.job.workflow !== 'review' || state.flags.setupCmd !== undefined) return true;
  const answer = state.questions.find(({ id }) => id === OTHERS_CODE)?.answer;
  if (answer) return answer.choice === 'yes';
  const gated = gatesOf(state, { id: MAIN, kind: 'existing' }).length > 0;
  return gated || (!isReportOnly(state) && state.job.otherAuthors.length === 0);
}
