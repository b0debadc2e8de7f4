import { join, resolve } from 'node:path';
import * as z from 'zod';
import { isWindows } from '../../process/platform.js';
import { packageCaches } from '../../process/sandbox/caches.js';
import { statsOf, textIn } from '../../store/files.js';
import type { AgentCall } from '../adapter.js';
import { hasSwitch, valuesOf, withoutSwitches, withoutValued, withValue } from '../flags.js';
import type { Access, CliDefinition } from '../headless/definition.js';
import { ANY_MODEL_KEY, inEach, KEYCHAIN } from '../own-files.js';
import { codexEvents } from './codex-events.js';
import { codexSandboxFault, sandboxFailure } from './codex-sandbox.js';
import { askCodex } from './codex-server.js';

const FOLDERS = ['~/.codex', '$CODEX_HOME'];
const SANDBOX = ['--sandbox', '-s'];
const CONFIG = ['--config', '-c'];
const UNCONFINED = 'danger-full-access';
const SANDBOX_KEY = /^sandbox_mode\s*=\s*["']?([\w-]+)/;
const BYPASS = ['--yolo', '--dangerously-bypass-approvals-and-sandbox'];
const ASKS: Record<string, 'reading' | 'writing'> = { 'read-only': 'reading', 'workspace-write': 'writing' };

function sandboxIn(args: readonly string[]): string | undefined {
  if (hasSwitch(args, ...BYPASS)) return UNCONFINED;
  if (hasSwitch(args, '--full-auto', '--approve-for-me')) return 'workspace-write';
  const configured = valuesOf(args, ...CONFIG).flatMap((pair) => SANDBOX_KEY.exec(pair)?.[1] ?? []);
  return [...configured, ...valuesOf(args, ...SANDBOX)].at(-1);
}

/** Its commands run in our sandbox where there is one: that also hides the user's keys, and is what the gates run in. */
function modeFor(args: readonly string[], access: Access, { sandbox }: AgentCall): string {
  if (access === 'read') return 'read-only';
  return sandbox ? UNCONFINED : (sandboxIn(args) ?? 'workspace-write');
}

/** What a developer's work writes to outside the worktree: its throwaway repository, and the package caches. */
function foldersToOpen({ cwd, checkout = cwd }: AgentCall): string[] {
  const gitFolder = statsOf(join(cwd, '.git'))?.isFile() && /^gitdir: (.+)/.exec(textIn(join(cwd, '.git')) ?? '')?.[1];
  // Windows would give each file in a cache new permissions.
  const caches = isWindows ? [] : packageCaches([cwd]).filter((cache) => !checkout.startsWith(join(cache, '/')));
  return [...(gitFolder ? [resolve(cwd, gitFolder)] : []), ...caches];
}

const choosesProvider = (launcher: readonly string[], args: readonly string[]) =>
  hasSwitch(args, '--oss', '--profile', '-p') ||
  [...launcher, ...args].some((word) => /model_provider|API_KEY=/.test(word));

export const codex: CliDefinition = {
  name: 'codex',
  title: 'Codex',
  package: '@openai/codex',
  extension: { id: 'openai.chatgpt', folder: 'bin' },
  setUp: {
    billing:
      "With a ChatGPT sign-in, codex exec counts against the plan's Codex limits. With an API key, tokens are billed at API rates.",
    tried: { version: '0.177.4', help: ['exec', '--help'], flags: ['--ignore-rules', '--output-schema'] },
    signIn: 'Run: codex login',
    // `codex login status` says no when another provider needs no sign-in.
    async signedIn(launcher, args) {
      if (process.env.CODEX_API_KEY) return 'yes';
      if (choosesProvider(launcher, args)) return 'unknown';
      const answer = z.object({ account: z.unknown(), requiresOpenaiAuth: z.boolean() });
      const state = await askCodex(launcher, { method: 'account/read', params: {} }, answer);
      if (state?.account) return 'yes';
      return state?.requiresOpenaiAuth ? 'no' : 'unknown';
    },
  },
  own: {
    locations: [...FOLDERS, ...KEYCHAIN],
    guarded: inEach(FOLDERS, ['config.toml', 'hooks.json', 'AGENTS.md', 'rules', 'prompts']),
    variables: ANY_MODEL_KEY,
  },
  effort: true,
  instructions: 'AGENTS.md',
  cumulative: ['input_tokens', 'cached_tokens', 'output_tokens'],
  resumesElsewhere: true,
  settlesShell: () => true,
  asksFor: (args) => ASKS[sandboxIn(args) ?? ''],

  async checkSandbox(launcher, args, env) {
    if (sandboxIn(args) === UNCONFINED) return undefined;
    const fault = await codexSandboxFault(launcher, env);
    return fault ? sandboxFailure(fault) : undefined;
  },

  confine(given, access, call) {
    const { cwd, rights, web } = call;
    const mode = modeFor(given, access, call);
    const valued = withoutValued(given, [...SANDBOX, '--ask-for-approval', '-a']);
    const settings = [
      'approval_policy=never',
      // A trusted project's configuration may start MCP servers, which run outside the sandbox.
      `projects={${JSON.stringify(cwd)}={trust_level="untrusted"}}`,
      // Tests listen on loopback.
      ...(mode === 'workspace-write' ? ['sandbox_workspace_write.network_access=true'] : []),
      ...(rights === 'edit' ? [] : ['skills.include_instructions=false']),
      ...(web ? ['web_search="live"'] : []),
    ];
    const own = withoutSwitches(withoutValued(valued, CONFIG, SANDBOX_KEY), ['--full-auto', '--approve-for-me']);
    // A command that one of the user's rules allows runs outside the sandbox.
    const strict = rights === 'edit' || own.includes('--ignore-rules') ? [] : ['--ignore-rules'];
    const opened = mode === 'workspace-write' ? foldersToOpen(call).flatMap((folder) => ['--add-dir', folder]) : [];
    return {
      args: [...settings.flatMap((pair) => ['-c', pair]), '-s', mode, ...opened, ...strict, ...own],
      ownSandbox: mode !== UNCONFINED,
    };
  },

  headless(given, { cwd, scratch, model, effort, replySchema, resume }) {
    const schemaFile = join(scratch, 'reply-schema.json');
    const subcommand = given.findIndex((word) => word === 'exec' || word === 'e');
    const own = withoutSwitches(subcommand < 0 ? given : given.toSpliced(subcommand, 1), ['--json', '--search', '-']);
    // Unless told its folder, it resumes in the one where the conversation began.
    const placed = withValue(own, ['--cd', '-C'], resolve(cwd, valuesOf(own, '--cd', '-C').at(-1) ?? '.'));
    const tuned = withValue(placed, ['--model', '-m'], model);
    return {
      args: [
        ...(hasSwitch(given, '--search') ? ['--search'] : []),
        'exec',
        '--json',
        '-c',
        'features.unbounded_connection_retries=false',
        ...withValue(tuned, ['--output-schema'], replySchema && schemaFile),
        ...(effort ? ['-c', `model_reasoning_effort=${JSON.stringify(effort)}`] : []),
        ...(resume ? ['resume', resume.id, '-'] : []),
      ],
      files: replySchema && { [schemaFile]: JSON.stringify(replySchema) },
    };
  },

  events: codexEvents,
};
