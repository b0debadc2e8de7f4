// Any agent that speaks the Agent Client Protocol. A known CLI is also held by its own flags.
import { Readable, Writable } from 'node:stream';
import type { RequestError } from '@agentclientprotocol/sdk';
import { messageOf } from '../../model/errors.js';
import { startChild } from '../../process/child.js';
import { Tail } from '../../process/tail.js';
import type { Adapter, AgentCall, AgentResult } from '../adapter.js';
import { accessOf, argsOf, launcherOf, NO_SHELL, permittedArgs, withFiles } from '../headless/access.js';
import { inOneFolder, ownShare } from '../headless/conversation.js';
import type { Access, CliDefinition, Launch } from '../headless/definition.js';
import { MAX_LINE_BYTES } from '../headless/lines.js';
import { Turn } from '../headless/turn.js';
import { converse } from './acp-session.js';

const AUTHENTICATION_REQUIRED = -32000;
const SAVING_MS = 2000;

const withoutPrefix = (words: readonly string[]) => words.slice(words[0] === 'acp' ? 1 : 0);

export function acpAdapter(cli?: CliDefinition): Adapter {
  async function launch(call: AgentCall): Promise<AgentResult> {
    const given = permittedArgs(call);
    const access = accessOf(call, cli?.settlesShell(given) ?? false);
    if (!access) return NO_SHELL;
    const confined: Launch = {
      args: given,
      ownSandbox: cli?.asksForSandbox?.(given),
      ...cli?.confine(given, access, call),
    };
    return withFiles(confined.files ?? {}, () => run(call, access, confined));
  }
  return {
    name: cli?.name ?? 'acp',
    own: cli?.own,
    abilities: (words) => ({
      rights: ['read', 'run', 'edit'],
      unsandboxed: !cli?.settlesShell(argsOf(withoutPrefix(words))),
      confinable: !cli?.asksForSandbox?.(argsOf(withoutPrefix(words))),
      resumes: true,
      tunable: { model: true, effort: true },
    }),
    call: (call) => inOneFolder({ ...call, words: withoutPrefix(call.words) }, launch),
  };
}

async function run(call: AgentCall, access: Access, { args, env, ownSandbox }: Launch): Promise<AgentResult> {
  const sdk = await import('@agentclientprotocol/sdk');
  const turn = new Turn(call);
  if (call.signal.aborted) return turn.result();
  const log = new Tail(4000);
  const child = startChild({
    command: [...launcherOf(call.words), ...args],
    cwd: call.cwd,
    env: { ...call.env, ...env },
    signal: turn.signal,
    sandbox: ownSandbox ? undefined : call.sandbox,
    childRegistry: call.childRegistry,
    onOutput(chunk, stream) {
      call.onOutput(chunk);
      if (stream === 'stderr') log.add(chunk);
    },
  });
  const output = Readable.toWeb(child.stdout) as ReadableStream<Uint8Array>;
  const stream = sdk.ndJsonStream(Writable.toWeb(child.stdin), output, { maxMessageBytes: MAX_LINE_BYTES });
  const talk = converse(sdk, stream, call, access, turn).catch((error: unknown) => {
    if (error instanceof sdk.RequestError) turn.error = describe(error);
    else log.add(Buffer.from(`\n${messageOf(error)}`));
  });
  await Promise.race([talk, child.exit]);
  // The end of its input asks it to save the conversation and leave.
  child.stdin.end();
  const impatience = setTimeout(child.end, SAVING_MS);
  const exit = await child.exit;
  clearTimeout(impatience);
  turn.usage &&= ownShare(turn.usage, ['cost_usd'], call.resume?.usage);
  return turn.result(turn.finished ? undefined : exit.failure, log.text());
}

function describe({ code, message, data }: RequestError): string {
  const details = data === undefined ? '' : ` ${JSON.stringify(data)}`;
  if (code === AUTHENTICATION_REQUIRED) return `Authentication required: ${message}`;
  return (code > 0 ? `HTTP ${code}: ` : '') + message + details;
}
