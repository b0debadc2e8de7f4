import { join } from 'node:path';
import * as z from 'zod';
import { hasSwitch, valuesOf, withoutSwitches, withoutValued, withValue } from '../flags.js';
import { type CliDefinition, on } from '../headless/definition.js';
import { inEach, KEYCHAIN } from '../own-files.js';
import { GEMINI_FOLDERS, geminiSignedIn } from './gemini-sign-in.js';

const READING = ['read_file', 'read_many_files', 'list_directory', 'glob', 'grep_search'];
const EDITING = [...READING, 'write_file', 'replace'];
const WEB = ['google_web_search', 'web_fetch'];
const MODE: [string] = ['--approval-mode'];

/** An administrator's policy outranks whatever the user's or the project's settings allow. */
const only = (tools: string[]) =>
  `[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 998\n\n` +
  `[[rule]]\ntoolName = ${JSON.stringify(tools)}\ndecision = "allow"\npriority = 999\n`;

const count = z.number().optional();

export const gemini: CliDefinition = {
  name: 'gemini',
  title: 'Gemini CLI',
  package: '@google/gemini-cli',
  bypasses: ['-y'],
  setUp: {
    billing:
      'With a Code Assist licence, requests count against its daily allowance. With a paid API key or Vertex AI, tokens are billed.',
    tried: { version: '0.72.0', help: ['--help'], flags: ['--skip-trust', '--admin-policy'] },
    signIn:
      'It no longer serves personal Google accounts. Start gemini and choose a paid API key, or set GOOGLE_CLOUD_PROJECT for a Code Assist licence.',
    signedIn: geminiSignedIn,
  },
  own: {
    locations: [...GEMINI_FOLDERS, ...KEYCHAIN],
    guarded: inEach(GEMINI_FOLDERS, ['settings.json', '.env', 'GEMINI.md', 'extensions', 'policies', 'skills']),
    variables: /^(GEMINI_\w+|GOOGLE_(API_KEY|GENAI_\w+))$/,
  },
  effort: false,
  asksForSandbox: (args) => hasSwitch(args, '--sandbox', '-s'),
  settlesShell: (args) =>
    hasSwitch(args, '--yolo', '-y', '--sandbox', '-s') || valuesOf(args, ...MODE).includes('yolo'),

  confine(given, access, { scratch, web }) {
    const own = withoutSwitches(given, ['--yolo', '-y', '--skip-trust']);
    const args = [...own, '--skip-trust', '--include-directories', scratch];
    if (access === 'shell') return { args: withValue(args, MODE, 'yolo') };
    const policy = join(scratch, 'gemini-policy.toml');
    return {
      args: [...withValue(args, MODE, access === 'read' ? 'default' : 'auto_edit'), '--admin-policy', policy],
      files: { [policy]: only([...(access === 'read' ? READING : EDITING), ...(web ? WEB : [])]) },
    };
  },

  headless(given, { model, resume }) {
    // A bare -p asks for what piped input gives anyway.
    const own = withoutValued(given, ['--output-format', '-o']).filter(
      (word, at, all) => !(/^(-p|--prompt)$/.test(word) && (all[at + 1] ?? '-').startsWith('-')),
    );
    const args = withValue(withValue(own, ['--model', '-m'], model), ['--resume', '-r'], resume?.id);
    return { args: [...args, '--output-format', 'stream-json'] };
  },

  onLogLine(line, turn) {
    if (!/FatalSandboxError|(missing|invalid) sandbox command|failed to determine command for sandbox/i.test(line))
      return;
    const message = `could not start its sandbox (${line}). Install Docker or Podman, or leave --sandbox out.`;
    turn.failure = { kind: 'sandbox', message };
  },

  events: () => [
    on(z.object({ session_id: z.string() }), ({ session_id }, turn) => (turn.conversation = session_id)),
    on(z.object({ role: z.literal('assistant'), content: z.string() }), ({ content }, turn) => turn.sayMore(content)),
    on(z.object({ tool_name: z.string(), parameters: z.unknown() }), (use, turn) =>
      turn.uses(use.tool_name, use.parameters),
    ),
    on(
      z.object({
        type: z.literal('result'),
        status: z.string(),
        error: z.object({ message: z.string() }).optional(),
        stats: z.object({ input_tokens: count, cached: count, output_tokens: count }).optional(),
      }),
      ({ status, error, stats }, turn) => {
        turn.finished = status === 'success';
        turn.error = error?.message;
        if (stats) turn.spend({ ...stats, cached_tokens: stats.cached });
      },
    ),
  ],
};
