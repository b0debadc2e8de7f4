import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod';
import { hasSwitch, withoutListed, withoutSwitches, withoutValued, withValue } from '../flags.js';
import { type CliDefinition, on } from '../headless/definition.js';
import { parseJson } from '../headless/lines.js';
import { inEach, KEYCHAIN } from '../own-files.js';

const FOLDERS = ['~/.copilot', '$COPILOT_HOME'];
const READING = 'view,grep,rg,glob';
/** After its reply it waits for commands in the background, and a server never ends. */
const NO_LONG_WAIT = { COPILOT_TASK_WAIT_TIMEOUT_SECONDS: '30' };
const usageFile = (scratch: string) => join(scratch, 'copilot-usage.json');

const event = <Shape extends z.ZodRawShape>(type: string, shape: Shape) =>
  z.object({ type: z.literal(type), data: z.object(shape) });
const tokens = z.object({ inputTokens: z.number(), outputTokens: z.number(), cacheReadTokens: z.number() });
const usageReport = z.object({ modelMetrics: z.record(z.string(), z.object({ usage: tokens })) });

export const copilot: CliDefinition = {
  name: 'copilot',
  title: 'GitHub Copilot CLI',
  package: '@github/copilot',
  // VS Code puts a stub on its terminal's PATH, which offers to install the real one.
  isAt: (path) => !/[\\/]copilotCli[\\/]/i.test(path),
  setUp: {
    billing:
      "Uses your Copilot plan's AI credits, or premium requests on older plans. With your own provider, that provider bills you.",
    tried: {
      version: '1.0.102',
      help: ['--help'],
      flags: ['--usage-output-file', '--available-tools', '--no-ask-user'],
    },
    signIn: 'Run: copilot login',
  },
  own: {
    locations: [...FOLDERS, ...KEYCHAIN],
    guarded: inEach(FOLDERS, [
      'settings.json',
      'mcp-config.json',
      'copilot-instructions.md',
      'hooks',
      'agents',
      'skills',
    ]),
    variables: /^COPILOT_\w+$/,
  },
  effort: true,
  asksForSandbox: (args) => hasSwitch(args, '--sandbox'),
  cumulative: ['input_tokens', 'cached_tokens', 'output_tokens'],
  settlesShell: (args) => hasSwitch(args, '--yolo', '--allow-all', '--allow-all-tools', '--sandbox'),

  confine(given, access, { scratch, web }) {
    const args = [...withoutSwitches(given, ['--allow-all-tools']), '--add-dir', scratch];
    if (access === 'shell') return { args: [...args, '--allow-all-tools'], env: NO_LONG_WAIT };
    const reading = web ? `${READING},web_fetch,web_search` : READING;
    const limits =
      access === 'read'
        ? [`--available-tools=${reading}`, '--deny-tool=write', ...(web ? ['--allow-all-urls'] : [])]
        : [`--available-tools=${READING},create,edit,apply_patch`, '--allow-tool=write'];
    return { args: [...withoutListed(args, ['--available-tools']), ...limits, '--deny-tool=shell'] };
  },

  headless(given, { scratch, model, effort, resume }) {
    // With -p it would not read its prompt from stdin.
    let args = withoutListed(withoutValued(given, ['--output-format']), ['--prompt', '-p', '--no-ask-user']);
    args = withValue(withValue(args, ['--model'], model), ['--reasoning-effort', '--effort'], effort);
    args = withValue(args, ['--usage-output-file'], usageFile(scratch));
    return {
      args: [...args, '--no-ask-user', '--output-format', 'json', ...(resume ? [`--resume=${resume.id}`] : [])],
    };
  },

  events: () => [
    on(event('assistant.message', { content: z.string() }), ({ data }, turn) => turn.say(data.content)),
    on(event('tool.execution_start', { toolName: z.string(), arguments: z.unknown() }), ({ data }, turn) =>
      turn.uses(data.toolName, data.arguments),
    ),
    on(
      event('session.error', { message: z.string(), statusCode: z.number().optional() }),
      ({ data }, turn) => (turn.error = (data.statusCode ? `HTTP ${data.statusCode}: ` : '') + data.message),
    ),
    on(z.object({ type: z.literal('result'), sessionId: z.string() }), ({ sessionId }, turn) => {
      turn.conversation = sessionId;
      turn.finished = true;
    }),
  ],

  async afterExit(turn, { scratch }) {
    const report = usageReport.safeParse(parseJson(await readFile(usageFile(scratch), 'utf8').catch(() => '')));
    for (const { usage } of Object.values(report.data?.modelMetrics ?? {})) {
      turn.spend({
        input_tokens: usage.inputTokens,
        cached_tokens: usage.cacheReadTokens,
        output_tokens: usage.outputTokens,
      });
    }
  },
};
