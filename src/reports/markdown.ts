import { placeOf } from '../model/finding.js';
import { evidenceOf } from '../model/examination.js';
import { describeStanding, describeTest, failedTestsOf, standingsOf } from '../model/gate-standing.js';
import { headline } from '../model/headline.js';
import { headOf, MAIN, trackOf, type RunState } from '../model/state.js';
import { describeUsage } from '../model/usage.js';
import { oneLine, short } from '../model/words.js';
import { finalOf, type Final } from './final.js';

/** Untrusted text on one line, in which nothing is a link, an image, a mention or HTML. */
const plain = (text: string, length = 2000): string =>
  oneLine(text, length).replace(/[\\`*[\]<>|@]|:(?=\/\/)|(?<=www)\.|(?<!\w)_|_(?!\w)|&(?=#?\w+;)/g, '\\$&');

const block = (text: string): string => text.replace(/^/gm, '    ');

const section = (title: string, lines: readonly string[]): string[] =>
  lines.length > 0 ? [`## ${title}`, lines.join('\n')] : [];

export function renderMarkdown(state: RunState): string {
  const final = finalOf(state);
  const { job } = state;
  const facts = [
    `- Reason: ${plain(final.reason)}`,
    ...(job.workflow === 'review' ? [`- Target: ${plain(job.description)}`] : []),
    `- Commits: ${short(final.base)} to ${short(final.head)}; fix rounds: ${final.loops}`,
    ...(describeUsage(final.usage) ? [`- Cost: ${describeUsage(final.usage)}`] : []),
  ];
  const main = trackOf(state);
  const reviews = state.tracks.flatMap(({ id, reviews }) =>
    reviews.map(
      ({ role, by, commit, approved, summary }) =>
        `- ${plain(`${id === MAIN ? '' : `${id}: `}${role} (${by.join(', ')}) ${approved ? 'approved' : 'objected to'} ${short(commit)}. ${summary}`)}`,
    ),
  );
  const parts = [
    `# ${plain(final.run)}: ${final.verdict}`,
    plain(headline(state)),
    facts.join('\n'),
    ...section(
      'Assumptions',
      final.assumptions.map((text) => `- ${plain(text)}`),
    ),
    ...section('Not landed', final.obstacle ? [block(final.obstacle.message)] : []),
    ...section(
      'Questions',
      final.questions.map(({ text }) => `- ${plain(text)}`),
    ),
    ...section(
      'Conditions',
      final.conditions.map((text) => `- ${plain(text)}`),
    ),
    ...section(
      'Steps',
      final.steps.map(({ id, verdict }) => `- ${plain(`${id} ${trackOf(state, id)?.title ?? ''}`)}: ${verdict}`),
    ),
    ...section('Gates', gateLines(state)),
    ...section(
      'The tests, tested',
      (main ? evidenceOf(main) : []).map((text) => `- ${plain(text)}`),
    ),
    ...section(
      'Acceptance criteria, as last reported',
      final.criteria.map(({ id, status, evidence = '' }) => `- ${plain(`${id}: ${status}. ${evidence}`)}`),
    ),
    ...section('Verdicts', reviews),
    ...section('Findings', final.findings.map(findingOf)),
    ...section('Reviewed', job.workflow === 'review' ? final.reviewed_files.map((path) => `- ${plain(path)}`) : []),
    ...section(
      'Not reviewed',
      final.unreviewed_files.map(({ path, why }) => `- ${plain(path)} (${why})`),
    ),
    ...section(
      'Left out of the commits',
      final.left_out.map((path) => `- ${plain(path)}`),
    ),
    ...section(
      'Notices',
      final.notices.map((text) => `- ${plain(text)}`),
    ),
  ];
  return `${parts.join('\n\n')}\n`;
}

/** Before a plan's steps are joined, the gates are each step's. */
function gateLines(state: RunState): string[] {
  const main = trackOf(state);
  return (main ? [main] : state.tracks).flatMap((track) =>
    standingsOf(state, track).flatMap((standing) => {
      const { name, command } = standing.gate;
      const where = track === main ? '' : `${track.id}: `;
      const line = `${where}${name} (${command}) on ${short(headOf(track).commit)}: ${describeStanding(standing)}`;
      return [`- ${plain(line)}`, ...failedTestsOf(standing).map((test) => `  - ${plain(describeTest(test))}`)];
    }),
  );
}

function findingOf(finding: Final['findings'][number]): string {
  const { id, severity, status, summary, evidence, impact, recommendation, raised_by, proof_status, thread } = finding;
  const details = {
    Where: placeOf(finding),
    'Raised by': raised_by.join(', '),
    Evidence: evidence,
    Impact: impact,
    Recommendation: recommendation,
    Proof: proof_status,
  };
  return [
    `- **${plain(id)}** ${severity}, ${status}: ${plain(summary)}`,
    ...Object.entries(details).flatMap(([label, value]) => (value ? `  - ${label}: ${plain(value)}` : [])),
    ...thread.map(({ round, by, action, text }) => `  - Round ${round}, ${by}: ${plain(`${action}. ${text}`, 600)}`),
  ].join('\n');
}
