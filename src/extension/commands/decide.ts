// Commands that change a run.
import * as vscode from 'vscode';
import { failedAcceptanceOf } from '../../model/actions.js';
import { canBeOverruled, stepsLeftToLand } from '../../model/approval.js';
import type { Command } from '../../model/commands.js';
import { Refusal } from '../../model/errors.js';
import { isOpen, stands } from '../../model/finding.js';
import type { Question } from '../../model/question.js';
import { findingsOf, headOf, openQuestions, trackOf } from '../../model/state.js';
import { oneLine } from '../../model/words.js';
import { isLong, nameOf } from '../appearance.js';
import { withoutMarkup } from '../without-markup.js';
import { askText } from '../messages.js';
import { changesBetween } from '../review/changes.js';
import type { RunRef } from '../run-ref.js';
import type { Target } from '../tree/node.js';
import { pickFindings } from './pick.js';

/** Says what to send to a run; nothing, if the user cancels. `targets` are the tree's selected rows of that run. */
export type Decision = (
  run: RunRef,
  targets: Target[],
) => Command | Command[] | Promise<Command | Command[] | undefined>;

const titled = (verb: string, { runs, id }: RunRef) => `${verb}: ${withoutMarkup(nameOf(runs.summary(id)))}`;

const named = (targets: Target[], key: 'finding' | 'path') => targets.flatMap((target) => target[key] ?? []);

export const requestChanges: Decision = async ({ runs, id }) => {
  const hasOpen = findingsOf(runs.read(id)).some(isOpen);
  const note = await vscode.window.showInputBox({
    title: titled('Request changes', { runs, id }),
    prompt: `Say what should change${hasOpen ? ', or press Enter to send the open findings alone' : ''}.`,
    ignoreFocusOut: true,
  });
  return note === undefined ? undefined : { type: 'resume', note: note.trim() || undefined };
};

export const reject: Decision = async (run) => {
  const main = trackOf(run.runs.read(run.id));
  const head = main && headOf(main).commit;
  const prompt = 'Say why, if you like. Its branch is kept.';
  const reason = await vscode.window.showInputBox({ title: titled('Reject', run), prompt });
  return reason === undefined ? undefined : { type: 'reject', head, reason: reason.trim() || undefined };
};

export const acceptFiles: Decision = async (run, targets) => {
  const state = run.runs.read(run.id);
  const main = trackOf(state);
  if (!main) throw new Refusal(`${run.id} has no whole change yet.`);
  const head = headOf(main).commit;
  let paths = named(targets, 'path');
  if (paths.length === 0) {
    const changes = await changesBetween(run, state.landingBase, head);
    const items = changes.map(({ path, status }) => ({ path, label: withoutMarkup(path), description: status }));
    const options = { title: 'Pick the files to land. The rest can land later', canPickMany: true } as const;
    paths = (await vscode.window.showQuickPick(items, options))?.map(({ path }) => path) ?? [];
  }
  return paths.length > 0
    ? { type: 'accept', head, from: state.landingBase, only: paths.map((path) => ({ path })) }
    : undefined;
};

export const acceptSteps: Decision = async ({ runs, id }) => {
  const state = runs.read(id);
  const items = stepsLeftToLand(state).map((step) => ({
    id: step.id,
    label: withoutMarkup(oneLine(`${step.id}: ${step.title}`)),
    picked: true,
  }));
  if (items.length === 0) throw new Refusal(`${id} has no approved step.`);
  const options = { title: 'Accept approved steps, with those that they depend on', canPickMany: true } as const;
  const steps = (await vscode.window.showQuickPick(items, options))?.map((step) => step.id);
  return steps?.length ? { type: 'accept', steps } : undefined;
};

export const acceptAgain: Decision = ({ runs, id }) => ({ ...failedAcceptanceOf(runs.read(id)), type: 'accept' });

/** Picking a finding is the user's word for its fix. With none picked, the run asks about the risky ones. */
export const fix: Decision = (_run, targets) => {
  const findings = named(targets, 'finding');
  return { type: 'fix', findings: findings.length > 0 ? findings : undefined };
};

export const dismiss: Decision = async ({ runs, id }, targets) => {
  const picked = named(targets, 'finding');
  const standing = findingsOf(runs.read(id)).filter((finding) => stands(finding) && canBeOverruled(finding));
  const findings = picked.length > 0 ? picked : await pickFindings('Pick the findings to dismiss', standing, false);
  const reason =
    findings && (findings.length > 1 ? await askText('Dismiss findings', 'Why are these no problem?') : '');
  return reason === undefined ? undefined : findings?.map((finding) => ({ type: 'dismiss', finding, reason }));
};

export const answer: Decision = async ({ runs, id }, [target]) => {
  const state = runs.read(id);
  const question = openQuestions(state).find((open) => open.id === (target?.question ?? open.id));
  if (!question) throw new Refusal('That question has been answered.');
  const choice =
    question.choices.find((one) => one.id === target?.choice) ?? (await pickChoice(nameOf(runs.summary(id)), question));
  if (!choice) return undefined;
  const asked = findingsOf(state).filter((finding) => question.findings?.includes(finding.id));
  const narrows = choice.takes === 'findings' && asked.length > 1;
  const findings = narrows ? await pickFindings(choice.label, asked, true) : undefined;
  return narrows && !findings
    ? undefined
    : { type: 'answer', question: question.id, answer: { choice: choice.id, findings } };
};

async function pickChoice(name: string, question: Question): Promise<Question['choices'][number] | undefined> {
  const items = question.choices
    .map((choice) => ({
      ...choice,
      title: choice.label,
      description: choice.id === question.recommended ? 'recommended' : '',
    }))
    .sort((a, b) => b.description.length - a.description.length);
  return isLong(question)
    ? vscode.window.showInformationMessage(
        `A question about “${name}”`,
        { modal: true, detail: question.text },
        ...items,
      )
    : vscode.window.showQuickPick(items, { title: withoutMarkup(question.text), ignoreFocusOut: true });
}
