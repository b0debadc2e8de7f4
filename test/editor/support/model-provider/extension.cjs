// A language model that replays answers.json from the folder SCRIPTED_MODEL, and logs each request beside it.
const { appendFileSync, readFileSync } = require('node:fs');
const { join } = require('node:path');
const vscode = require('vscode');

const file = (name) => join(process.env.SCRIPTED_MODEL, name);
const textOf = (parts) => parts.map((part) => part.value ?? textOf(part.content ?? [])).join('');

const model = {
  ...{ id: 'replay', name: 'Replay', family: 'replay', version: '1', maxInputTokens: 50_000, maxOutputTokens: 4000 },
  capabilities: { toolCalling: true },
};

async function respond(_, messages, { tools = [] }, progress, token) {
  if (tools.length === 0) return progress.report(new vscode.LanguageModelTextPart('OK'));
  const asked = readFileSync(file('requests.jsonl'), 'utf8').split('\n').length - 1;
  const request = { tools: tools.map(({ name }) => name), last: textOf(messages.at(-1).content) };
  appendFileSync(file('requests.jsonl'), `${JSON.stringify(request)}\n`);

  const { hang, error, calls = [], reply } = JSON.parse(readFileSync(file('answers.json'), 'utf8'))[asked];
  if (error) throw Object.assign(new Error('Sorry.'), { name: error });
  if (hang) await new Promise((resolve) => token.onCancellationRequested(resolve));
  for (const [index, [name, input]] of calls.entries())
    progress.report(new vscode.LanguageModelToolCallPart(`${asked}-${index}`, name, input));
  if (reply) progress.report(new vscode.LanguageModelTextPart(JSON.stringify(reply)));
}

exports.activate = () =>
  vscode.lm.registerLanguageModelChatProvider('scripted', {
    provideLanguageModelChatInformation: () => [model],
    provideLanguageModelChatResponse: respond,
    provideTokenCount: async (_, text) => Math.ceil((text.content ? textOf(text.content) : text).length / 4),
  });
