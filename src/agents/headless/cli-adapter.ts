// Runs one turn of a CLI that prints JSON Lines, as its definition describes it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { messageOf } from '../../model/errors.js';
import { startChild } from '../../process/child.js';
import { Tail } from '../../process/tail.js';
import type { Adapter, AgentCall, AgentResult } from '../adapter.js';
import { accessOf, argsOf, launcherOf, NO_SHELL, permittedArgs, withFiles } from './access.js';
import { inOneFolder, ownShare } from './conversation.js';
import type { CliDefinition, Launch } from './definition.js';
import { Lines, parseJson } from './lines.js';
import { Turn } from './turn.js';

export function cliAdapter(cli: CliDefinition): Adapter {
  return {
    name: cli.name,
    own: cli.own,
    abilities: (words) => ({
      rights: cli.asksFor?.(argsOf(words)) === 'reading' ? ['read'] : ['read', 'run', 'edit'],
      unsandboxed: !cli.settlesShell(argsOf(words)),
      confinable: !cli.asksForSandbox?.(argsOf(words)),
      resumes: true,
      tunable: { model: true, effort: cli.effort },
    }),
    asksToWrite: (words) => cli.asksFor?.(argsOf(words)) === 'writing',
    call: (call) => (cli.resumesElsewhere ? launch(cli, call) : inOneFolder(call, (here) => launch(cli, here))),
  };
}

async function launch(cli: CliDefinition, call: AgentCall): Promise<AgentResult> {
  const given = permittedArgs(call);
  const access = accessOf(call, cli.settlesShell(given));
  if (!access) return NO_SHELL;
  try {
    const confined = { ownSandbox: cli.asksForSandbox?.(given), ...cli.confine(given, access, call) };
    const failure = confined.ownSandbox && (await cli.checkSandbox?.(launcherOf(call.words), confined.args, call.env));
    if (failure) return { reply: '', failure };
    const { args, files } = cli.headless(confined.args, call);
    return await withFiles({ ...confined.files, ...files }, () => run(cli, call, { ...confined, args }));
  } catch (error) {
    return { reply: '', failure: { kind: 'other', message: `could not be started (${messageOf(error)})` } };
  }
}

async function run(cli: CliDefinition, call: AgentCall, { args, env, ownSandbox }: Launch): Promise<AgentResult> {
  const turn = new Turn(call);
  if (call.signal.aborted) return turn.result();
  const listeners = cli.events();
  const log = new Tail(4000);
  const note = (line: string) => {
    log.add(Buffer.from(`${line}\n`));
    cli.onLogLine?.(line, turn);
  };
  const hear = (line: string) => {
    const event = parseJson(line);
    if (event === undefined) note(line);
    else for (const listener of listeners) listener(event, turn);
  };
  // A line too long to read may have been the reply, so an earlier message must not pass for it.
  const lines = { stdout: new Lines(hear, () => turn.say('')), stderr: new Lines(note) };
  const prompt = call.prompt + pointerTo(cli.instructions, call);
  const exit = await startChild({
    command: [...launcherOf(call.words), ...args],
    cwd: call.cwd,
    env: { ...call.env, ...env },
    input: cli.input?.(prompt) ?? prompt,
    signal: turn.signal,
    sandbox: ownSandbox ? undefined : call.sandbox,
    childRegistry: call.childRegistry,
    onOutput(chunk, stream) {
      call.onOutput(chunk);
      lines[stream].add(chunk);
    },
  }).exit;
  lines.stdout.flush();
  lines.stderr.flush();
  await cli.afterExit?.(turn, call);
  turn.usage &&= ownShare(turn.usage, cli.cumulative ?? [], call.resume?.usage);
  return turn.result(exit.failure, log.text());
}

function pointerTo(instructions: string | undefined, { cwd, resume }: AgentCall): string {
  if (!instructions || resume || !existsSync(join(cwd, instructions))) return '';
  return `\n\nThe project's conventions are in ${instructions}. Read it before you start.\n`;
}
