// The GitHub Action's one step: from its inputs to a command line, and from the run's report to its outputs.
import { appendFileSync, existsSync, mkdtempSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { execaSync } from 'execa';
import { whyNotAllowed } from './guard.mjs';

const { env } = process;
const CLI = fileURLToPath(new URL('../../dist/node/cli.js', import.meta.url));
const [issue, pullRequest] = [env.ISSUE?.trim(), env.PULL_REQUEST?.trim()];
const task = env.TASK?.trim() || 'review';

/** Reasons to wait for a person's Accept. Nobody can give that on a runner, and a pull request waits for a person anyway. */
const HOLDS = ['UNCHECKED', 'GATE_MISSING', 'GATE_DROPPED'];

function refuse(message) {
  console.error(message);
  process.exit(2);
}

/** One flag for each line of the input. */
const flags = (name, input = '') =>
  input
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .map((value) => `--${name}=${value}`);

function commandOf() {
  if (![issue, pullRequest].every((number) => !number || /^\d+$/.test(number)))
    refuse('The inputs "issue" and "pull-request" take a number.');
  const fixing = ['--yes', ...flags('dev-cmd', env.DEV_CMD)];
  if (task === 'review')
    return ['review', ...(pullRequest ? [`--pr=${pullRequest}`, '--post'] : flags('base', env.BASE))];
  if (task === 'build' && issue) return ['run', `--issue=${issue}`, '--pr', ...fixing];
  if (task === 'follow' && pullRequest) return ['follow', pullRequest, ...fixing];
  return refuse('The input "task" must be "review", "build" with an "issue", or "follow" with a "pull-request".');
}

const command = commandOf();
const usesForge = task === 'build' || Boolean(pullRequest);
const objection = usesForge ? await whyNotAllowed(task, { issue, pullRequest }) : undefined;
if (objection) refuse(objection);

const feature = task === 'build' ? `issue-${issue}` : 'review';
const out = mkdtempSync(join(env.RUNNER_TEMP, 'adversarial-'));
const reports = join(out, feature);
const reportFile = join(reports, 'final.json');
const readReport = () => (existsSync(reportFile) ? JSON.parse(readFileSync(reportFile, 'utf8')) : undefined);
const adversarial = (...args) =>
  execaSync(process.execPath, [CLI, ...args, '--ci'], {
    env: usesForge ? {} : { GH_TOKEN: undefined },
    stdio: 'inherit',
    reject: false,
  }).exitCode ?? 1;

process.exitCode = adversarial(
  ...command,
  ...['--sarif', '--html', `--feature=${feature}`, `--out=${out}`],
  ...flags('review-cmd', env.REVIEW_CMD),
  ...flags('validator-cmd', env.VALIDATOR_CMD),
  ...flags('lens', env.LENSES),
  ...flags('fail-on', env.FAIL_ON),
  ...flags('max-cost', env.MAX_COST),
);
if (HOLDS.includes(readReport()?.obstacle?.code)) process.exitCode = adversarial('accept', readReport().run);

const report = readReport();
if (report) {
  const outputs = { verdict: report.verdict, reports, 'pull-request': report.pull_request ?? '' };
  for (const [name, value] of Object.entries(outputs)) appendFileSync(env.GITHUB_OUTPUT, `${name}=${value}\n`);
}
