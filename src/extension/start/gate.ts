// The list of a project's gates. What the user changes there is kept in the editor's state, where a repository cannot
// plant a command.
import * as vscode from 'vscode';
import { readSetUp } from '../../client/set-up.js';
import { describeTrial, type GateTrial, tryGates } from '../../client/try-gates.js';
import { flagsSchema, splitGate } from '../../model/flags.js';
import type { Gate, Settings, SkippedCheck } from '../../model/settings.js';
import { oneLine } from '../../model/words.js';
import { editorOptions } from '../flags.js';
import type { Services } from '../services.js';
import { withoutMarkup } from '../without-markup.js';
import { changedGates, saveChangedGates } from './changed-gates.js';
import { pickWorkdir } from './where.js';

type Row = vscode.QuickPickItem & { act?: () => unknown };

const ICONS: Record<GateTrial['result'], string> = {
  passed: '$(pass)',
  failed: '$(error)',
  'not run': '$(circle-slash)',
};

const shown = (text: string): string => withoutMarkup(oneLine(text, 200));

class GateList {
  private trials: GateTrial[] = [];

  constructor(
    private readonly services: Services,
    private readonly workdir: string,
  ) {}

  /** Comes back to the list after each change, until the user closes it. */
  async show(): Promise<void> {
    for (;;) {
      const rows = readSetUp(this.workdir, 'loop', editorOptions(this.services, this.workdir)).then(({ settings }) =>
        this.rowsOf(settings),
      );
      const placeHolder = 'A change must pass all of these. Pick one to change or remove it.';
      const picked = await vscode.window.showQuickPick(rows, { title: 'Gates', placeHolder, ignoreFocusOut: true });
      if (!picked?.act) return;
      await picked.act();
    }
  }

  private rowsOf(settings: Settings): Row[] {
    const failed = this.trials.filter(({ result }) => result !== 'passed');
    const hasChanges = changedGates(this.services, this.workdir).length > 0;
    const rows: (Row | false)[] = [
      ...settings.gates.map((gate) => this.gateRow(gate)),
      ...(settings.skippedChecks ?? []).map((check) => this.skippedRow(check)),
      { label: '', kind: vscode.QuickPickItemKind.Separator },
      settings.gates.length > 0 && {
        label: '$(play) Run them on the current commit',
        act: () => this.tryAll(settings),
      },
      failed.length > 0 && { label: '$(output) Show why they failed', act: () => showOutputs(failed) },
      { label: '$(add) Add a gate…', act: () => this.add(settings) },
      hasChanges && {
        label: '$(discard) Undo my changes to this list',
        act: () => saveChangedGates(this.services, this.workdir, []),
      },
      { label: '$(check) Done' },
    ];
    return rows.filter((row) => row !== false);
  }

  private gateRow({ name, command, foundIn }: Gate): Row {
    const trial = this.trials.find((it) => it.name === name && it.command === command);
    return {
      label: `${trial ? ICONS[trial.result] : '$(beaker)'} ${shown(name)}`,
      description: shown(command),
      detail: shown([trial && describeTrial(trial), foundIn && `found in ${foundIn}`].filter(Boolean).join(' · ')),
      act: () => this.change(name, command),
    };
  }

  private skippedRow({ name, step, why }: SkippedCheck): Row {
    return {
      label: `$(circle-slash) ${shown(name)}`,
      description: shown(step),
      detail: shown(`Not run: it ${why}`),
      act: () => this.change(name, ''),
    };
  }

  private async change(name: string, value: string): Promise<void> {
    const prompt = 'A shell line that a change must pass. Leave it empty to remove the gate.';
    const line = await vscode.window.showInputBox({ title: `The ${name} gate`, prompt, value, ignoreFocusOut: true });
    if (line === undefined) return;
    const others = changedGates(this.services, this.workdir).filter((it) => splitGate(it).name !== name);
    await saveChangedGates(this.services, this.workdir, [...others, `${name}=${line.trim()}`]);
  }

  private async add({ gates }: Settings): Promise<void> {
    const name = await vscode.window.showInputBox({
      title: 'Name of the gate',
      value: gates.some((gate) => gate.name === 'test') ? '' : 'test',
      ignoreFocusOut: true,
      validateInput: (text) =>
        flagsSchema.safeParse({ gate: [`${text}=`] }).success && !text.includes('=')
          ? undefined
          : 'Type one word, such as lint.',
    });
    if (name !== undefined) await this.change(name.trim(), '');
  }

  private async tryAll(settings: Settings): Promise<void> {
    const options = { location: vscode.ProgressLocation.Notification, title: 'Running the gates', cancellable: true };
    this.trials = [];
    await vscode.window.withProgress(options, async (progress, token) => {
      const stopper = new AbortController();
      token.onCancellationRequested(() => stopper.abort());
      const onTrial = (trial: GateTrial) => {
        this.trials.push(trial);
        progress.report({
          message: shown(`${trial.name} ${describeTrial(trial)}`),
          increment: 100 / settings.gates.length,
        });
      };
      await tryGates(this.workdir, settings, { signal: stopper.signal, confirm, onTrial }).catch((error: unknown) => {
        if (!stopper.signal.aborted) throw error;
      });
    });
  }
}

async function confirm(commands: string[]): Promise<boolean> {
  const options = { modal: true, detail: commands.join('\n') };
  return (
    (await vscode.window.showWarningMessage(
      "Allow what this repository's configuration asks for?",
      options,
      'Allow',
    )) === 'Allow'
  );
}

async function showOutputs(trials: readonly GateTrial[]): Promise<void> {
  const content = trials.map(({ name, command, output }) => `The ${name} gate: ${command}\n\n${output}\n`).join('\n\n');
  await vscode.window.showTextDocument(await vscode.workspace.openTextDocument({ content, language: 'log' }));
}

export async function showGates(services: Services, folder?: string): Promise<void> {
  const workdir = folder ?? (await pickWorkdir(services));
  if (workdir) await new GateList(services, workdir).show();
}
