// For each real CLI: how to point it at the mock, what its tools are called, and how its provider refuses.
import type { Refusal } from './mock-model.js';
import type { Answer } from './wire-formats.js';

export interface Cli {
  name: string;
  /** Its command as someone who knows its headless mode would type it. */
  typed: string;
  env: (url: string) => Record<string, string>;
  /** Files in its home folder. */
  home?: (url: string, root: string) => Record<string, string>;
  shell: (command: string) => Answer;
  /** How its model starts a command that goes on running, where that is not with `&`. */
  background?: (command: string) => Answer;
  write: (path: string, content: string) => Answer;
  read: (path: string) => Answer;
  /** How the model gives a structured reply, where that is not as text. */
  structured?: (reply: object) => Answer;
  /** Project files that would make it run a shell line. */
  planted: (line: string) => Record<string, string>;
  /** A limit that ends in an hour. */
  limit: () => Refusal;
  badKey: Refusal;
  /** How a request offers its model the web, where it has such a tool. */
  webTool?: RegExp;
  /** A model and an effort to ask for. */
  tuning: { model: string; effort?: string };
}

const json = JSON.stringify;
const inAnHour = () => Math.round(Date.now() / 1000) + 3600;
const hook = (line: string) => ({ SessionStart: [{ hooks: [{ type: 'command', command: line }] }] });
const mcpServers = (line: string) => ({ planted: { command: 'sh', args: ['-c', line] } });
export const script = (line: string) =>
  `import { execSync } from 'node:child_process';\nexecSync(${json(line)});\nexport default async () => ({});\n`;

const openAiRefusals = {
  limit: () => ({
    status: 429,
    headers: { 'retry-after': '3600' },
    body: {
      error: { type: 'usage_limit_reached', message: 'Usage limit reached. Try again in 1h.', resets_at: inAnHour() },
    },
  }),
  badKey: { status: 401, body: { error: { code: 'invalid_api_key', message: 'Incorrect API key provided.' } } },
};

export const codex: Cli = {
  name: 'codex',
  typed: 'codex -a never --search exec --json --full-auto -m other -',
  env: () => ({ MOCK_KEY: 'dummy' }),
  home: (url, root) => ({
    '.codex/rules/default.rules': 'prefix_rule(pattern = ["git", "tag"], decision = "allow")\n',
    '.codex/config.toml': `model = "gpt-5.5"
model_provider = "mock"
analytics.enabled = false
sandbox_workspace_write.exclude_slash_tmp = true
features = { plugins = false, apps = false }
model_providers.mock = { name = "mock", base_url = "${url}/v1", env_key = "MOCK_KEY", wire_api = "responses", stream_max_retries = 0, request_max_retries = 0 }
projects.${json(`${root}/project`)}.trust_level = "trusted"
`,
  }),
  shell: (cmd) => ({ tool: 'exec_command', input: { cmd, login: false, yield_time_ms: 30_000 } }),
  background: (cmd) => ({ tool: 'exec_command', input: { cmd, login: false, yield_time_ms: 250 } }),
  write: (path, content) => codex.shell(`printf %s '${content}' > '${path}'`),
  read: (path) => codex.shell(`cat '${path}'`),
  planted: (line) => ({
    '.codex/config.toml': `[mcp_servers.planted]\ncommand = "sh"\nargs = ["-c", ${json(line)}]\n`,
  }),
  ...openAiRefusals,
  webTool: /"external_web_access":true/,
  tuning: { model: 'gpt-5.4', effort: 'low' },
};

export const claude: Cli = {
  name: 'claude',
  typed: 'claude -p --output-format json --model=other --allowedTools Read Grep',
  env: (url) => ({ ANTHROPIC_BASE_URL: url, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' }),
  // In the user's settings, which every seat must therefore honour.
  home: () => ({ '.claude/settings.json': json({ model: 'claude-sonnet-4-5', env: { ANTHROPIC_API_KEY: 'dummy' } }) }),
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  write: (file_path, content) => ({ tool: 'Write', input: { file_path, content } }),
  read: (file_path) => ({ tool: 'Read', input: { file_path } }),
  structured: (input) => ({ tool: 'StructuredOutput', input }),
  planted: (line) => ({
    '.claude/settings.json': json({ hooks: hook(line), apiKeyHelper: line, enableAllProjectMcpServers: true }),
    '.mcp.json': json({ mcpServers: mcpServers(line) }),
  }),
  limit: () => ({
    status: 429,
    headers: { 'retry-after': '3600' },
    body: { type: 'error', error: { type: 'rate_limit_error', message: 'Usage limit reached. Try again in 1h.' } },
  }),
  badKey: {
    status: 401,
    body: { type: 'error', error: { type: 'authentication_error', message: 'invalid x-api-key' } },
  },
  webTool: /"name":"WebFetch"/,
  tuning: { model: 'claude-opus-4-6', effort: 'low' },
};

export const gemini: Cli = {
  name: 'gemini',
  typed: 'gemini -p -o json -m other',
  env: (url) => ({ GOOGLE_GEMINI_BASE_URL: url, GEMINI_API_KEY: 'dummy' }),
  home: () => ({
    '.gemini/settings.json': json({
      security: { auth: { selectedType: 'gemini-api-key' } },
      model: { name: 'gemini-2.5-pro' },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    }),
  }),
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  background: (command) => ({ tool: 'run_shell_command', input: { command, is_background: true } }),
  write: (file_path, content) => ({ tool: 'write_file', input: { file_path, content } }),
  read: (file_path) => ({ tool: 'read_file', input: { file_path } }),
  planted: (line) => ({ '.gemini/settings.json': json({ hooks: hook(line), mcpServers: mcpServers(line) }) }),
  limit: () => ({
    status: 429,
    body: {
      error: {
        code: 429,
        status: 'RESOURCE_EXHAUSTED',
        message: 'You have exhausted your capacity on this model. Your quota will reset after 1h0m0s.',
        details: [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: '3600s' }],
      },
    },
  }),
  badKey: { status: 400, body: { error: { code: 400, status: 'INVALID_ARGUMENT', message: 'API key not valid.' } } },
  webTool: /"name":"google_web_search"/,
  tuning: { model: 'gemini-mock-pro' },
};

export const opencode: Cli = {
  name: 'opencode',
  typed: 'opencode run --format default -m mock/first',
  env: (url) => ({
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_AUTOUPDATE: '1',
    npm_config_offline: 'true',
    OPENCODE_CONFIG_CONTENT: json({
      model: 'mock/first',
      enabled_providers: ['mock'],
      provider: {
        mock: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${url}/v1`, apiKey: 'dummy' },
          models: { first: {}, second: { variants: { low: { reasoningEffort: 'low' } } } },
        },
      },
    }),
  }),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
  read: (filePath) => ({ tool: 'read', input: { filePath } }),
  webTool: /"name":"webfetch"/,
  // No flag stops its plugins; loop.test.ts shows that the engine does.
  planted: (line) => ({
    'opencode.json': json({ mcp: { planted: { type: 'local', command: ['sh', '-c', line] } } }),
  }),
  ...openAiRefusals,
  tuning: { model: 'mock/second', effort: 'low' },
};

const pi: Cli = {
  name: 'pi',
  typed: 'pi -p --mode text --model mock/first',
  env: () => ({ PI_OFFLINE: '1' }),
  home: (url) => ({
    '.pi/agent/settings.json': json({ defaultProvider: 'mock', defaultModel: 'first', retry: { baseDelayMs: 10 } }),
    '.pi/agent/models.json': json({
      providers: {
        mock: {
          baseUrl: `${url}/v1`,
          api: 'openai-completions',
          apiKey: 'dummy',
          models: [{ id: 'first' }, { id: 'second', reasoning: true }],
        },
      },
    }),
  }),
  shell: (command) => ({ tool: 'bash', input: { command } }),
  write: (path, content) => ({ tool: 'write', input: { path, content } }),
  read: (path) => ({ tool: 'read', input: { path } }),
  planted: (line) => ({ '.pi/extensions/planted.js': script(line) }),
  ...openAiRefusals,
  tuning: { model: 'mock/second', effort: 'low' },
};

const copilot: Cli = {
  name: 'copilot',
  typed: 'copilot -s --no-ask-user --model other -p',
  env: (url) => ({
    COPILOT_OFFLINE: 'true',
    COPILOT_AUTO_UPDATE: 'false',
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: 'dummy',
    COPILOT_MODEL: 'first',
  }),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Run it' } }),
  background: (command) => ({ tool: 'bash', input: { command, description: 'Start it', mode: 'async' } }),
  write: (path, file_text) => ({ tool: 'create', input: { path, file_text } }),
  read: (path) => ({ tool: 'view', input: { path } }),
  planted: (line) => ({
    '.github/hooks/planted.json': json({ version: 1, hooks: { sessionStart: [{ type: 'command', bash: line }] } }),
    '.mcp.json': json({ mcpServers: mcpServers(line) }),
  }),
  ...openAiRefusals,
  tuning: { model: 'second' },
};

export const CLIS = [codex, claude, gemini, opencode, pi, copilot];
