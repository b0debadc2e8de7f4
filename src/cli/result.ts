// How a run ended, on stdout: the verdict, the findings, and the next command to type.
import { describePullRequest } from './pull-request.js';
import { isOpen, placeOf, rank, type Finding } from '../model/finding.js';
import { headline } from '../model/headline.js';
import { obstacleOf, outcomeOf } from '../model/life.js';
import { isApproved } from '../model/outcome.js';
import type { Question } from '../model/question.js';
import { describeSkipped, skippedChecksOf } from '../model/skipped-checks.js';
import { findingsOf, openQuestions, trackOf, type RunState } from '../model/state.js';
import { statusOf } from '../model/status.js';
import { describeUsage } from '../model/usage.js';
import { listed, oneLine } from '../model/words.js';
import { finalOf, type Final } from '../reports/final.js';
import { masked } from '../reports/masked.js';
import { describeGates } from './gates.js';
import { nextCommands } from './next-commands.js';
import { choiceLines } from './prompt.js';
import { indented, withoutControls, paint, print, printJson, table } from './style.js';

export function printResult(
  unmasked: RunState,
  options: { json?: boolean; showCosts?: boolean; interrupted?: boolean },
): void {
  const state = masked(unmasked);
  const final = finalOf(state);
  const out = options.json ? process.stderr : process.stdout;
  const { job } = state;
  const outcome = outcomeOf(state);
  const obstacle = obstacleOf(state);
  const label = outcome?.verdict ?? (options.interrupted ? 'INTERRUPTED' : statusOf(state).toUpperCase());
  const colour =
    isApproved(outcome) && !obstacle ? 'green' : outcome?.verdict === 'PAUSED' || !outcome ? 'yellow' : 'red';
  const unchecked = final.criteria.filter(({ status }) => status === 'unchecked').map(({ id }) => id);
  const unread = final.unreviewed_files.map(({ path, why }) => `${path} (${why})`);
  const facts = [
    job.workflow === 'review' && `Target: ${job.description}`,
    job.workflow === 'review' && final.reviewed_files.length > 0 && `Reviewed: ${listed(final.reviewed_files)}`,
    unread.length > 0 && `Not reviewed: ${listed(unread)}`,
    ...skippedChecksOf(state).map((check) => `Not run: ${describeSkipped(check)}`),
    unchecked.length > 0 && `Criteria that nobody checked: ${listed(unchecked)}`,
    final.left_out.length > 0 && `Left out of the commits: ${listed(final.left_out)}`,
    state.unconfined,
    ...describePullRequest(state),
    'output' in job && `Document: ${job.output}`,
    describeUsage(final.usage) && `Cost: ${describeUsage(final.usage)}`,
    outcome && `Reports: ${final.artifacts_dir}`,
  ];
  const parts = [
    `${paint(out, colour, paint(out, 'bold', label))} ${state.id}: ${withoutControls(options.interrupted ? 'Its worker died.' : headline(state))}`,
    obstacle && indented(obstacle.message),
    bullets('Assumptions', final.assumptions),
    bullets('Conditions', final.conditions),
    final.steps.length > 0 &&
      indented(
        table(
          final.steps.map(({ id, verdict }) => [
            id,
            outcome ? verdict : (trackOf(state, id)?.outcome?.verdict ?? ''),
            oneLine(state.steps.find((it) => it.id === id)?.title ?? '', 70),
          ]),
        ),
      ),
    ...describeGates(state),
    rank(findingsOf(state))
      .map((finding) => describeFinding(finding, out))
      .join('\n'),
    ...openQuestions(state).map(describeQuestion),
    (options.showCosts ?? state.settings.showCosts) && costs(final.usage),
    withoutControls(facts.filter(Boolean).join('\n')),
    table(
      nextCommands(state, options.interrupted ? 'interrupted' : statusOf(state)).map(([command, why], index) => [
        index === 0 ? 'Next:' : '',
        `adversarial ${command}`,
        paint(out, 'dim', why),
      ]),
    ),
  ];
  print(`\n${parts.filter(Boolean).join('\n\n')}`, out);
  if (options.json) printJson(final);
}

const bullets = (title: string, items: readonly string[]): string =>
  items.length > 0 ? `${title}:\n${indented(items.map((it) => `- ${it}`).join('\n'))}` : '';

function describeFinding(finding: Finding, out: NodeJS.WriteStream): string {
  const { id, severity, status, summary, evidence, raisedBy, proofStatus } = finding;
  const tags = [
    severity,
    status,
    proofStatus && `proof ${proofStatus.replace('_', ' ')}`,
    raisedBy.length > 1 && `${raisedBy.length} agree`,
  ]
    .filter(Boolean)
    .join(', ');
  const line = `  ${withoutControls(id)} ${paint(out, isOpen(finding) ? 'red' : 'dim', `[${tags}]`)} ${oneLine(`${placeOf(finding)} ${summary}`, 300)}`;
  return isOpen(finding) && evidence ? `${line}\n${indented(oneLine(evidence, 400), '      ')}` : line;
}

const describeQuestion = (question: Question): string =>
  `Question ${question.id}: ${withoutControls(question.text)}\n${indented(choiceLines(question).join('\n'))}`;

function costs({ calls, phases, ...total }: Final['usage']): string {
  const known = (usage: Parameters<typeof describeUsage>[0]) => describeUsage(usage) || 'not reported';
  return table([
    ['CALL', 'AGENT', 'ROUND', 'SECONDS', 'USAGE'],
    ...calls.map((call) => [
      `${call.step ? `${call.step} ` : ''}${call.role}`,
      oneLine(call.agent),
      String(call.round),
      call.seconds.toFixed(1),
      known(call),
    ]),
    ...Object.entries(phases).map(([phase, usage]) => [`all ${phase}`, '', '', '', known(usage)]),
    ['total', '', '', '', known(total)],
  ]);
}
