import { join } from 'node:path';
import * as z from 'zod';
import { readFailure } from '../failures.js';
import { askSignedIn } from '../ask.js';
import { hasSwitch, valuesOf, withoutSwitches, withoutValued, withValue } from '../flags.js';
import { type Access, type CliDefinition, on } from '../headless/definition.js';
import { parseJson } from '../headless/lines.js';
import { ANY_MODEL_KEY, inEach } from '../own-files.js';

const READING = { '*': 'deny', read: 'allow', grep: 'allow', glob: 'allow', list: 'allow' };
const PERMISSIONS: Record<Access, object> = {
  // A later rule wins, and a user's own rules come first, so the dangerous tools are named as well.
  read: { ...READING, edit: 'deny', bash: 'deny' },
  files: { ...READING, edit: 'allow', bash: 'deny' },
  shell: {},
};

const configuration = z.looseObject({ agent: z.record(z.string(), z.looseObject({})).optional() });

/** An agent's permissions outrank the general ones, so the user's default agent cannot serve. */
function withOwnAgent(inline: string | undefined, args: string[], permission: object): string {
  const given = configuration.safeParse(parseJson(inline || '{}')).data;
  if (!given) throw new Error('OPENCODE_CONFIG_CONTENT is not a JSON object');
  const name = valuesOf(args, '--agent').at(-1) ?? 'adversarial';
  const agent = { ...given.agent, [name]: { ...given.agent?.[name], mode: 'primary', permission } };
  return JSON.stringify({ ...given, agent, default_agent: name });
}

const part = <Shape extends z.ZodRawShape>(type: string, shape: Shape) =>
  z.object({ type: z.literal(type), part: z.object(shape) });
const count = z.number().default(0);

export const opencode: CliDefinition = {
  name: 'opencode',
  title: 'opencode',
  package: 'opencode-ai',
  bypasses: ['--auto'],
  setUp: {
    billing: 'Billed by the model provider that you connect it to.',
    tried: { version: '1.19.5', help: ['run', '--help'], flags: ['--variant', '--title', '--print-logs'] },
    signIn: 'Run: opencode auth login',
    // With none listed it may still have a provider in its configuration.
    signedIn: (launcher) =>
      askSignedIn([...launcher, 'auth', 'list'], { yes: /\b[1-9]\d* (credential|environment variable)/ }),
  },
  own: {
    locations: ['~/.local/share/opencode', '~/.local/state/opencode', '~/.config/opencode'],
    guarded: inEach(
      ['~/.config/opencode'],
      ['opencode.json', 'opencode.jsonc', 'AGENTS.md', 'plugins', 'tools', 'agents'],
    ),
    variables: ANY_MODEL_KEY,
  },
  effort: true,
  instructions: 'AGENTS.md',
  settlesShell: (args) => hasSwitch(args, '--auto', '--yolo', '--dangerously-skip-permissions'),

  confine(args, access, { scratch, env, web }) {
    const permission = {
      ...PERMISSIONS[access],
      ...(web && { webfetch: 'allow', websearch: 'allow' }),
      external_directory: { '*': access === 'shell' ? 'allow' : 'deny', [join(scratch, '*')]: 'allow' },
    };
    const inline = { ...process.env, ...env }.OPENCODE_CONFIG_CONTENT;
    return {
      args,
      env: {
        // Neither this nor --pure stops a project's plugins; those are the base commit's.
        OPENCODE_DISABLE_PROJECT_CONFIG: '1',
        OPENCODE_PERMISSION: JSON.stringify(permission),
        ...(access !== 'shell' && { OPENCODE_CONFIG_CONTENT: withOwnAgent(inline, args, permission) }),
      },
    };
  },

  headless(given, { model, effort, resume }) {
    let args = withoutValued(withoutSwitches(given, ['run', '--print-logs']), ['--format', '--log-level']);
    args = withValue(withValue(args, ['--model', '-m'], model), ['--variant'], effort);
    // Without a title it spends a model call on making one up.
    args = resume ? withValue(args, ['--session', '-s'], resume.id) : withValue(args, ['--title'], 'Adversarial Loop');
    return { args: ['run', '--format', 'json', '--print-logs', '--log-level', 'ERROR', ...args] };
  },

  // It sleeps through a limit, however long, and says so only in its log.
  onLogLine(line, turn) {
    const cause = /message="stream error".* small=false .*error\.error="(.*)"/.exec(line)?.[1];
    if (cause && readFailure('', cause).failure.kind === 'limit') turn.abandon(cause);
    else if (cause) turn.doing(cause);
  },

  events: () => [
    on(z.object({ sessionID: z.string() }), ({ sessionID }, turn) => (turn.conversation = sessionID)),
    on(part('text', { text: z.string() }), ({ part }, turn) => turn.say(part.text)),
    on(part('tool_use', { tool: z.string(), state: z.object({ input: z.unknown() }) }), ({ part }, turn) =>
      turn.uses(part.tool, part.state.input),
    ),
    on(
      part('step_finish', {
        reason: z.string(),
        cost: count,
        tokens: z.object({
          input: count,
          output: count,
          reasoning: count,
          cache: z.object({ read: count, write: count }),
        }),
      }),
      ({ part: { reason, cost, tokens } }, turn) => {
        turn.finished = reason !== 'tool-calls';
        turn.spend({
          input_tokens: tokens.input + tokens.cache.read + tokens.cache.write,
          cached_tokens: tokens.cache.read,
          output_tokens: tokens.output + tokens.reasoning,
          cost_usd: cost || undefined, // zero stands for a price that it does not know
        });
      },
    ),
    on(
      z.object({
        error: z.object({
          name: z.string(),
          data: z.object({ message: z.string().optional(), statusCode: z.number().optional() }).default({}),
        }),
      }),
      ({ error: { name, data } }, turn) =>
        (turn.error = `${data.statusCode ? `HTTP ${data.statusCode}` : name}: ${data.message ?? ''}`),
    ),
  ],
};
