import { askSignedIn } from '../ask.js';
import { hasSwitch, withoutListed, withoutSwitches, withoutValued, withValue } from '../flags.js';
import type { CliDefinition } from '../headless/definition.js';
import { inEach, KEYCHAIN } from '../own-files.js';
import { claudeEvents } from './claude-events.js';
import { projectSettings } from './claude-project.js';
import { withSettings } from './claude-settings.js';

const FORMATS = ['--input-format', '--output-format'];
const FOLDERS = ['~/.claude', '$CLAUDE_CONFIG_DIR'];

const withTools = (args: string[], tools: string) => [...withoutListed(args, ['--tools']), '--tools', tools];

export const claude: CliDefinition = {
  name: 'claude',
  title: 'Claude Code',
  package: '@anthropic-ai/claude-code',
  extension: { id: 'anthropic.claude-code', folder: 'resources/native-binary' },
  setUp: {
    billing:
      "With a subscription, claude -p counts against the plan's limits; Anthropic announced a separate credit for it in 2026 and then paused that, so check your plan. " +
      'With ANTHROPIC_API_KEY set, tokens are billed at API rates.',
    tried: { version: '2.1.358', help: ['--help'], flags: ['--safe-mode', '--json-schema', '--effort'] },
    signIn: 'Start claude and type /login.',
    signedIn: (launcher, args) =>
      hasSwitch(args, '--settings')
        ? 'unknown'
        : askSignedIn([...launcher, 'auth', 'status'], { yes: /"loggedIn": ?true/, no: /"loggedIn": ?false/ }),
    inProject(checkout, args) {
      const { routing, obstacle } = projectSettings(args, checkout, checkout);
      return { obstacle, signsIn: routing.apiKeyHelper !== undefined || Object.keys(routing.env).length > 0 };
    },
  },
  own: {
    locations: [...FOLDERS, ...KEYCHAIN],
    guarded: [
      '~/.claude.json',
      ...inEach(FOLDERS, ['settings.json', 'CLAUDE.md', 'hooks', 'plugins', 'skills', 'agents', 'commands', 'local']),
    ],
    variables: /^(ANTHROPIC|CLAUDE)_\w+$|^AWS_BEARER_TOKEN_BEDROCK$/,
  },
  effort: true,
  instructions: 'CLAUDE.md',
  cumulative: ['cost_usd'],
  resumesElsewhere: true,
  settlesShell: (args) => hasSwitch(args, '--dangerously-skip-permissions'),

  confine(given, access, call) {
    // Not --restricted, which also drops the user's own settings, and with them a key or a gateway.
    const ownSources = call.rights === 'edit' && hasSwitch(given, '--setting-sources');
    const trusted = ownSources ? given : withValue(given, ['--setting-sources'], 'user');
    const args = [...withoutSwitches(trusted, ['--strict-mcp-config']), '--strict-mcp-config'];
    if (call.rights !== 'edit') args.push('--safe-mode');
    if (access === 'read') {
      const asking = withValue(args, ['--permission-mode'], 'dontAsk');
      const web = call.web ? ['WebSearch', 'WebFetch'] : [];
      const reading = withTools(asking, ['Read', 'Grep', 'Glob', ...web].join());
      const allowed = web.flatMap((tool) => ['--allowedTools', tool]);
      return withSettings([...reading, ...allowed, '--add-dir', call.scratch], call);
    }
    const chosen = call.rights === 'edit' && hasSwitch(args, '--permission-mode', '--dangerously-skip-permissions');
    const editing = chosen ? args : withValue(args, ['--permission-mode'], 'acceptEdits');
    if (access === 'files') {
      return withSettings([...withTools(editing, 'Read,Grep,Glob,Edit,Write'), '--allowedTools', 'Read'], call);
    }
    return withSettings([...editing, '--allowedTools', 'Read,Bash,PowerShell'], call);
  },

  headless(given, { model, effort, replySchema, resume }) {
    let args = withoutValued(withoutSwitches(given, ['-p', '--print', '--verbose']), FORMATS);
    args = withValue(withValue(args, ['--model'], model), ['--effort'], effort);
    args = withValue(args, ['--json-schema'], replySchema && JSON.stringify(replySchema));
    return {
      args: [
        '-p',
        '--verbose',
        ...FORMATS.flatMap((flag) => [flag, 'stream-json']),
        ...withValue(args, ['--resume'], resume?.id),
      ],
    };
  },

  // In a bare prompt, any @path that a diff happens to hold would attach that file, wherever it is.
  input: (content) =>
    `${JSON.stringify({ type: 'user', message: { role: 'user', content }, client_composed: true })}\n`,

  events: claudeEvents,
};
