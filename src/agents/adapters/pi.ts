import { join } from 'node:path';
import * as z from 'zod';
import { askSignedIn } from '../ask.js';
import { hasSwitch, withoutSwitches, withoutValued, withValue } from '../flags.js';
import { type CliDefinition, on } from '../headless/definition.js';
import { ANY_MODEL_KEY, inEach } from '../own-files.js';

const FOLDERS = ['~/.pi/agent', '$PI_CODING_AGENT_DIR'];
const READING = 'read,grep,find,ls';

/** Its file tools write anywhere, so an extension holds them to the worktree. */
const FENCE = String.raw`import { existsSync, realpathSync } from 'node:fs';
import { dirname, resolve, sep } from 'node:path';
const real = (path) => (existsSync(path) ? realpathSync(path) : real(dirname(path)));
const inside = (path) => !/^(@|~|file:)/.test(path) && (real(resolve(path)) + sep).startsWith(real('.') + sep);
export default (pi) =>
  pi.on('tool_call', ({ toolName, input }) => {
    if (/^(write|edit)$/.test(toolName) && !inside(input.path)) return { block: true, reason: 'Outside the project.' };
  });
`;

const count = z.number().default(0);

export const pi: CliDefinition = {
  name: 'pi',
  title: 'pi',
  package: '@earendil-works/pi-coding-agent',
  isAt: (path) => path !== '/usr/bin/pi', // Debian's prints digits
  bypasses: ['-a', '--approve'],
  setUp: {
    billing: 'Billed by the model provider that you connect it to.',
    tried: { version: '1.11.0', help: ['--help'], flags: ['--no-approve', '--no-mcp', '--no-skills'] },
    signIn: 'Start pi and type /login.',
    signedIn: (launcher, args) =>
      hasSwitch(args, '--api-key', '--agent-dir', '--extension', '-e')
        ? 'unknown'
        : askSignedIn([...launcher, '--offline', '--list-models'], {
            yes: /^provider +model/m,
            no: /No models available/,
          }),
  },
  own: {
    locations: FOLDERS,
    guarded: inEach(FOLDERS, ['settings.json', 'models.json', 'mcp.json', 'AGENTS.md', 'extensions', 'skills']),
    variables: ANY_MODEL_KEY,
  },
  effort: true,
  settlesShell: () => false,

  confine(given, access, { scratch }) {
    const args = [...withoutSwitches(given, ['--approve', '-a']), '--no-approve'];
    if (access === 'shell') return { args };
    const limited = [...withoutValued(args, ['--tools', '-t']), '--no-mcp', '--tools'];
    if (access === 'read') return { args: [...limited, READING, '--no-skills'] };
    const fence = join(scratch, 'pi-fence.js');
    return { args: [...limited, `${READING},edit,write`, '--extension', fence], files: { [fence]: FENCE } };
  },

  headless(given, { model, effort, resume }) {
    let args = withoutValued(withoutSwitches(given, ['--print', '-p']), ['--mode']);
    args = withValue(withValue(args, ['--model'], model), ['--thinking'], effort);
    return { args: ['--print', '--mode', 'json', ...withValue(args, ['--session'], resume?.id)] };
  },

  events: () => [
    on(z.object({ type: z.literal('session'), id: z.string() }), ({ id }, turn) => (turn.conversation = id)),
    on(z.object({ type: z.literal('tool_execution_start'), toolName: z.string(), args: z.unknown() }), (use, turn) =>
      turn.uses(use.toolName, use.args),
    ),
    on(
      z.object({
        type: z.literal('message_end'),
        message: z.object({
          role: z.literal('assistant'),
          content: z.array(z.object({ text: z.string().default('') })),
          stopReason: z.string(),
          errorMessage: z.string().optional(),
          usage: z.object({
            input: count,
            output: count,
            cacheRead: count,
            cacheWrite: count,
            cost: z.object({ total: count }),
          }),
        }),
      }),
      // It exits 0 after an error, and may succeed on a later try, so the last message decides.
      ({ message: { content, stopReason, errorMessage, usage } }, turn) => {
        turn.say(content.map(({ text }) => text).join(''));
        turn.finished = stopReason === 'stop' || stopReason === 'length';
        turn.error = errorMessage;
        turn.spend({
          input_tokens: usage.input + usage.cacheRead + usage.cacheWrite,
          cached_tokens: usage.cacheRead,
          output_tokens: usage.output,
          cost_usd: usage.cost.total || undefined, // zero stands for a price that it does not know
        });
      },
    ),
  ],
};
