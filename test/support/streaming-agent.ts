import { isWindows } from '../../src/process/platform.js';
import type { Project } from './project.js';

/** Seats for the scripted agent in the dress of Claude Code, with conversations and a cost of $0.25 a call. */
export function streamingAgent(project: Project): string[] {
  const words = project.agent('claude').slice(1, -1).split('" "');
  const script = project.write(
    '../bin/claude',
    `#!/usr/bin/env node
const args = process.argv.slice(2);
if (!args.includes('-p')) process.exit(); // a question about its version or its sign-in
const [node, ...words] = ${JSON.stringify(words)};
const { stdout, status } = require('child_process').spawnSync(node, [...words, ...args], { stdio: ['inherit', 'pipe', 'inherit'] });
const resumed = args.includes('--resume') && args[args.indexOf('--resume') + 1];
const session_id = resumed || 'of-' + process.env.ADVERSARIAL_ROLE;
const usage = { input_tokens: 100, output_tokens: 10 };
if (status === 0) console.log(JSON.stringify({ type: 'result', subtype: 'success', session_id, result: String(stdout), usage, total_cost_usd: resumed ? 0.5 : 0.25 }));
process.exitCode = status;
`,
    0o755,
  );
  const shim = project.write('../bin/claude.cmd', '@node "%~dp0claude" %*\r\n');
  const command = `"${isWindows ? shim : script}"`;
  // It logs its calls beside the repository, and must not be asked about a shell where there is no sandbox.
  return ['--dev-cmd', command, '--review-cmd', command, '--confinement', 'none'];
}
