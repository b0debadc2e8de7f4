// Shows what can take a seat, and saves the user's seating for the editor and the command line alike.
import * as vscode from 'vscode';
import { diagnoseAgents, type AgentDiagnosis } from '../../agents/diagnose.js';
import { saveSeating } from '../../client/seating.js';
import { withoutMarkup } from '../without-markup.js';
import { commandOf } from '../lm/models.js';
import { askText, notify, runCommand, showLine } from '../messages.js';
import { configuration } from '../settings.js';

interface Item extends vscode.QuickPickItem {
  /** Gives the seat's command; nothing ends the choosing. */
  choose?: () => string | undefined | Promise<string | undefined>;
}

const SEATS = [
  ['devCmd', 'Who builds and fixes?'],
  ['reviewCmd', 'Who reviews? Another agent than the builder has other blind spots'],
  ['arbiterCmd', 'Who settles what is left after the last round?'],
] as const;

const NO_ARBITER: Item = { label: 'Nobody', detail: 'What is left open rejects the run.', choose: () => '' };

export async function chooseAgents(): Promise<void> {
  const found = candidates();
  const commands: string[] = [];
  for (const [seat, placeHolder] of SEATS) {
    const items = found.then((all) =>
      seat === 'arbiterCmd' ? [...all.usable, NO_ARBITER] : [...all.usable, ...all.missing],
    );
    const title = `Choose agents (${commands.length + 1}/${SEATS.length})`;
    const command = await (
      await vscode.window.showQuickPick(items, { title, placeHolder, ignoreFocusOut: true })
    )?.choose?.();
    if (command === undefined) return;
    commands.push(command);
  }
  const [devCmd, reviewCmd = '', arbiterCmd] = commands;
  const file = await saveSeating({ devCmd, reviewCmd: [reviewCmd], arbiterCmd });
  // These settings would beat what was just saved.
  for (const [seat] of SEATS)
    if (configuration().inspect(seat)?.globalValue !== undefined) await configuration().update(seat, undefined, true);
  await runCommand('refreshProviders');
  notify('info', 'The seating is saved, for the editor and the command line.', {
    'Start a loop': () => runCommand('start'),
    'Open file': () => showLine(vscode.Uri.file(file)),
  });
}

async function candidates(): Promise<{ usable: Item[]; missing: Item[] }> {
  const [agents, models] = await Promise.all([diagnoseAgents(), vscode.lm.selectChatModels()]);
  const group = (label: string, items: Item[]) => [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items];
  const other: Item = {
    label: 'Another command…',
    detail: 'Any program that reads a prompt on stdin, or a known agent with arguments of your own.',
    choose: () =>
      askText('Agent command', 'It is split into words as a shell would; no shell runs.', 'codex --model NAME'),
  };
  return {
    usable: [
      ...group('Installed', agents.filter(({ installed }) => installed).map(installedItem)),
      ...group("The editor's models", models.map(modelItem)),
      ...group('Other', [other]),
    ],
    missing: group('Not installed', agents.filter(({ installed }) => !installed).map(missingItem)),
  };
}

function installedItem({ title, version, signedIn, sandbox, billing, command }: AgentDiagnosis): Item {
  const sign = { yes: 'signed in', no: '$(warning) not signed in', unknown: 'sign-in unknown' }[signedIn];
  return {
    label: title,
    description: [version, sign, sandbox.works ? 'sandboxed' : 'no sandbox'].filter(Boolean).join(' · '),
    detail: withoutMarkup(sandbox.works ? billing : `${billing} ${sandbox.detail}`),
    choose: () => command,
  };
}

const modelItem = (model: vscode.LanguageModelChat): Item => ({
  label: withoutMarkup(model.name),
  description: withoutMarkup(`${model.vendor} · ${model.maxInputTokens.toLocaleString('en-US')} tokens of input`),
  detail: 'Reads and edits only in the worktree, and runs no command. Its provider bills it.',
  choose: () => commandOf(model),
});

const missingItem = ({ title, install, billing }: AgentDiagnosis): Item => ({
  label: `$(cloud-download) ${title}`,
  description: install,
  detail: billing,
  choose() {
    // Typed but not entered: installing is the user's decision.
    const terminal = vscode.window.createTerminal(`Install ${title}`);
    terminal.sendText(install, false);
    terminal.show();
    return undefined;
  },
});
