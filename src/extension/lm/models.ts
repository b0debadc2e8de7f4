// The editor's language models, as seats name them.
import * as vscode from 'vscode';
import { splitCommand } from '../../agents/command.js';
import { EDITOR_MODEL, type Progress } from '../../agents/editor-mailbox.js';
import { UsageError } from '../../model/errors.js';
import type { Model } from './conversation.js';

const justification = 'Adversarial Loop has this model build, review or judge the changes that you ask for.';

const nameOf = ({ vendor, id }: vscode.LanguageModelChat) => `${vendor}/${id}`;

/** The command that seats a model. */
export function commandOf(model: vscode.LanguageModelChat): string {
  const name = nameOf(model);
  return `${EDITOR_MODEL} ${/^[\w./:@+-]+$/.test(name) ? name : JSON.stringify(name)}`;
}

export async function findModel(name: string): Promise<vscode.LanguageModelChat | undefined> {
  const models = await vscode.lm.selectChatModels({ vendor: name.split('/')[0] });
  return models.find((model) => nameOf(model) === name);
}

/** The editor asks for consent at a model's first request, and that must follow something that the user did. */
export async function obtainConsent(commands: string[], access: vscode.LanguageModelAccessInformation): Promise<void> {
  for (const command of new Set(commands)) {
    const name = splitCommand(command).slice(1).join(' ');
    const model = await findModel(name);
    if (!model) throw new UsageError(`This window has no model "${name}".`, { option: 'devCmd' });
    if (access.canSendRequest(model)) continue;
    const cancellation = new vscode.CancellationTokenSource();
    try {
      const greeting = [vscode.LanguageModelChatMessage.User('Reply with OK.')];
      await model.sendRequest(greeting, { justification }, cancellation.token);
    } catch (error) {
      // Any other failure, such as a limit, is the run's to deal with.
      if (error instanceof vscode.LanguageModelError && error.code === 'NoPermissions')
        throw new UsageError(`No agent may run: Adversarial Loop was not allowed to use ${model.name}.`);
    } finally {
      cancellation.cancel();
    }
  }
}

export function asModel(
  chat: vscode.LanguageModelChat,
  token: vscode.CancellationToken,
  report: (progress: Progress) => void,
): Model {
  const { LanguageModelChatMessage: Message, LanguageModelTextPart: Text } = vscode;
  const { LanguageModelToolCallPart: ToolCall, LanguageModelToolResultPart: ToolResult } = vscode;
  return {
    name: chat.name,
    maxInputTokens: chat.maxInputTokens,
    countTokens: (text) => chat.countTokens(text, token),

    async ask(prompt, turns, tools) {
      if (token.isCancellationRequested) throw new vscode.CancellationError();
      const history = turns.flatMap(({ text, calls, results }) => [
        Message.Assistant([
          ...(text ? [new Text(text)] : []),
          ...calls.map(({ callId, name, input }) => new ToolCall(callId, name, input)),
        ]),
        Message.User(calls.map(({ callId }, index) => new ToolResult(callId, [new Text(results[index] ?? '')]))),
      ]);
      const options = { justification, tools: tools.length > 0 ? tools : undefined };
      report({ request: true });
      const response = await chat.sendRequest([Message.User(prompt), ...history], options, token);
      const calls: vscode.LanguageModelToolCallPart[] = [];
      let text = '';
      for await (const part of response.stream) {
        if (part instanceof ToolCall) calls.push(part);
        if (!(part instanceof Text)) continue;
        text += part.value;
        report({ output: part.value });
      }
      return { text, calls };
    },
  };
}
