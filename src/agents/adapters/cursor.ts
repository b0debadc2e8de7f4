import * as z from 'zod';
import { askSignedIn } from '../ask.js';
import { hasSwitch, valuesOf, withoutSwitches, withoutValued, withValue } from '../flags.js';
import { type CliDefinition, on } from '../headless/definition.js';
import { inEach, KEYCHAIN } from '../own-files.js';

const FORCE = ['--force', '-f', '--yolo'];

const asksForSandbox = (args: readonly string[]) => valuesOf(args, '--sandbox').includes('enabled');

export const cursor: CliDefinition = {
  name: 'cursor',
  title: 'Cursor',
  programs: ['cursor-agent', 'agent'],
  isAt: (path) => /cursor-agent/i.test(path),
  bypasses: ['-f', '--force'],
  setUp: {
    billing: "Counts against your Cursor plan's usage, as in the editor.",
    install: 'curl https://cursor.com/install -fsS | bash',
    signIn: 'Run: agent login',
    signedIn: (launcher, args) =>
      process.env.CURSOR_API_KEY || hasSwitch(args, '--api-key')
        ? 'yes'
        : askSignedIn([...launcher, 'status'], { yes: /logged in/i, no: /not (logged in|authenticated)/i }),
  },
  own: {
    locations: ['~/.cursor', '~/.config/cursor', '$CURSOR_CONFIG_DIR', ...KEYCHAIN],
    guarded: inEach(['~/.cursor'], ['mcp.json', 'hooks.json', 'extensions', 'rules', 'skills']),
    variables: /^CURSOR_\w+$/,
  },
  effort: false,
  asksForSandbox,
  // Without --force it only proposes edits, and with --force it runs commands.
  editsOnlyOver: 'acp',
  settlesShell: (args) => hasSwitch(args, ...FORCE) || asksForSandbox(args),

  confine(args, access) {
    if (access === 'read') return { args: withValue(args, ['--mode'], 'ask') };
    if (access === 'files') return { args };
    return { args: [...withoutSwitches(args, FORCE), '--force'] };
  },

  headless(given, { model, resume }) {
    const own = withoutValued(withoutSwitches(given, ['--print', '-p', '--trust']), ['--output-format']);
    const args = withValue(withValue(own, ['--model'], model), ['--resume'], resume?.id);
    return { args: ['--print', '--trust', '--output-format', 'stream-json', ...args] };
  },

  events: () => [
    on(z.object({ session_id: z.string() }), ({ session_id }, turn) => (turn.conversation = session_id)),
    on(
      z.object({
        type: z.literal('assistant'),
        message: z.object({ content: z.array(z.object({ text: z.string() })) }),
      }),
      ({ message }, turn) => turn.sayMore(message.content.map(({ text }) => text).join('')),
    ),
    on(
      z.object({ subtype: z.literal('started'), tool_call: z.record(z.string(), z.unknown()) }),
      ({ tool_call }, turn) => {
        const [name = 'tool', use] = Object.entries(tool_call)[0] ?? [];
        turn.uses(name.replace(/ToolCall$/, ''), z.object({ args: z.unknown() }).safeParse(use).data?.args);
      },
    ),
    // Its `result` joins all that it said, so that is read only as an error.
    on(z.object({ type: z.literal('result'), is_error: z.boolean(), result: z.string() }), (end, turn) => {
      turn.finished = !end.is_error;
      if (end.is_error) turn.error = end.result;
    }),
  ],
};
