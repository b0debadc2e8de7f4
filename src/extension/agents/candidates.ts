// What the user can pick for a job: installed agents, the editor's models, a command, or an agent to install.
import { homedir } from 'node:os';
import * as vscode from 'vscode';
import { splitCommand } from '../../agents/command.js';
import { diagnoseAgents, type AgentDiagnosis } from '../../agents/diagnose.js';
import { isRunnable } from '../../agents/installed.js';
import { messageOf } from '../../model/errors.js';
import { commandOf } from '../lm/models.js';
import { notify, runCommand } from '../messages.js';
import { withoutMarkup } from '../without-markup.js';

export interface Candidate extends vscode.QuickPickItem {
  /** Gives the agent's command; nothing ends the choosing. */
  choose?: () => string | undefined | Thenable<string | undefined>;
}

const group = (label: string, items: Candidate[]) => [{ label, kind: vscode.QuickPickItemKind.Separator }, ...items];

export async function findCandidates(): Promise<{ usable: Candidate[]; unusable: Candidate[] }> {
  const [agents, models] = await Promise.all([diagnoseAgents(), vscode.lm.selectChatModels()]);
  const installed = agents.filter((agent) => agent.installed);
  return {
    usable: [
      ...group('Installed', installed.filter(({ obstacle }) => !obstacle).map(readyAgent)),
      ...group("The editor's models", models.map(editorModel)),
      ...group('Other', [ANOTHER_COMMAND]),
    ],
    unusable: [
      ...group('Not ready', installed.filter(({ obstacle }) => obstacle).map(unreadyAgent)),
      ...group('Not installed', agents.filter((agent) => !agent.installed).map(missingAgent)),
    ],
  };
}

const readyAgent = ({ title, version, signedIn, billing, command }: AgentDiagnosis): Candidate => ({
  label: title,
  description: [version, signedIn === 'yes' && 'signed in'].filter(Boolean).join(' · '),
  detail: withoutMarkup(billing),
  choose: () => command,
});

const editorModel = (model: vscode.LanguageModelChat): Candidate => ({
  label: withoutMarkup(model.name),
  description: withoutMarkup(`${model.vendor} · ${model.maxInputTokens.toLocaleString('en-US')} tokens of input`),
  detail:
    'It can read and edit files, but cannot run commands. Each of its turns is a request that its provider may bill, and one job can take hundreds.',
  choose: () => commandOf(model),
});

const ANOTHER_COMMAND: Candidate = {
  label: 'Another command…',
  detail: 'Any program that reads a prompt on stdin, or a known agent with arguments of your own.',
  choose: async () => {
    const prompt = 'The program and its arguments. No shell runs, so pipes and variables do not work.';
    const options = { title: 'Agent command', prompt, validateInput: whyUnusable, ignoreFocusOut: true };
    return (await vscode.window.showInputBox(options))?.trim();
  },
};

function whyUnusable(command: string): string | undefined {
  if (!command.trim()) return 'Type a command, or press Escape to cancel.';
  try {
    const words = splitCommand(command);
    // The command is saved for every project, so it cannot lean on the folder of one.
    if (isRunnable(words, homedir())) return undefined;
    return withoutMarkup(`The program "${words[0] ?? ''}" was not found. Give its full path, or put it on PATH.`);
  } catch (error) {
    return withoutMarkup(messageOf(error));
  }
}

const CHOOSE_AGAIN = { 'Choose agents': () => runCommand('chooseAgents') };

const unreadyAgent = ({ title, obstacle = '' }: AgentDiagnosis): Candidate => ({
  label: `$(warning) ${title}`,
  detail: withoutMarkup(obstacle),
  choose() {
    notify('warning', `${obstacle} Then choose it again.`, CHOOSE_AGAIN);
    return undefined;
  },
});

const missingAgent = ({ title, install, command, billing }: AgentDiagnosis): Candidate => ({
  label: `$(cloud-download) ${title}`,
  description: 'Install it…',
  detail: billing,
  choose() {
    const steps = `Press Enter in the terminal to install ${title}. Run "${command}" there to sign in. Then choose it again.`;
    const terminal = vscode.window.createTerminal({ name: `Install ${title}`, message: steps });
    // Typed but not entered: installing is the user's decision.
    terminal.sendText(install, false);
    terminal.show();
    notify('info', steps, CHOOSE_AGAIN);
    return undefined;
  },
});
