// The roles that edit: the first draft, and each round of fixes.
import { commitStyleSection } from './landing/wording.js';
import { describeFinding, type Section } from '../agents/prompt.js';
import { differences, withEntries } from '../git/trees.js';
import { isAtLeast, rank, type Finding, type Remark } from '../model/finding.js';
import { type CodeVersion } from '../model/job.js';
import { outcome } from '../model/outcome.js';
import { entryFor } from '../model/readings.js';
import type { Reply } from '../model/replies.js';
import { headOf, roundOf, type Track } from '../model/state.js';
import { isDocument, traitsOf } from '../model/track-kinds.js';
import { oneLine } from '../model/words.js';
import { maskSecrets } from '../project/secrets.js';
import { callAgent } from './call/call.js';
import { documentPathOf } from './document-checks.js';
import { finishCommit } from './gates/finish.js';
import { gateFailures } from './gates/sections.js';
import { withProofs } from './proofs/keep.js';
import { otherSides } from './other-sides.js';
import { revise, type NewRevision } from './revise.js';
import type { Run } from './run.js';
import { background, findingsSection, gateCommands, intent, leftOutSection, startingFolder } from './sections.js';

export async function build(run: Run, track: Track, meanwhile: () => void): Promise<void> {
  const at = track.base;
  const role = traitsOf(track).builder;
  const message = `Build: ${oneLine(track.title, 60)}`;
  const { reply, leftOut, ...called } = await callAgent(run, {
    role,
    kind: 'edit',
    track,
    round: 0,
    at,
    key: track.roundsStart.seq,
    converse: true,
    meanwhile,
    sections: [
      background(track),
      startingFolder(run.state),
      ...brieflyFor(run, track),
      await commitStyleSection(run, track),
    ],
    edit: {
      wanted: documentNames(run, track),
      message,
      shape: (tree) => keepDocumentOnly(run, track, at, tree),
    },
  });
  const version = await finishCommit(run, track, { parent: at, version: called.version, message });
  const unchanged = version.tree === at.tree && !traitsOf(track).mayBeEmpty;
  const dropped = leftOut.length > 0 ? ` It left only files that are never committed: ${leftOut.join(', ')}.` : '';
  const ended =
    reply.blocked !== undefined
      ? outcome('REJECT', 'BLOCKED', `The ${role} gave up: ${reply.blocked}`)
      : unchanged &&
        outcome(
          'REJECT',
          'EMPTY_DIFF',
          `The ${role} changed nothing.${dropped} It said: "${oneLine(reply.summary, 300)}"`,
        );
  const settled = ended ? [{ type: 'settled' as const, track: track.id, outcome: ended }] : [];
  if (version.tree === at.tree && ended) run.record(...settled);
  else await revise(run, track, [{ kind: 'build', round: 0, version, leftOut, ...accountIn(reply) }], settled);
}

export async function fix(run: Run, track: Track, findings: readonly Finding[]): Promise<void> {
  const round = roundOf(track) + 1;
  const role = traitsOf(track).fixer;
  warnIfNoProgress(run, track, findings);
  // Fixes to the user's own work are one commit each, so that each can be judged and taken back alone.
  const batches =
    traitsOf(track).isUsersWork && findings.length > 0 ? rank(findings).map((it) => [it]) : [rank(findings)];
  const revisions: NewRevision[] = [];
  let head = headOf(track);
  for (const batch of batches) {
    const at = await withProofs(run, head, batch);
    const [only] = batch;
    const subject = traitsOf(track).isUsersWork
      ? only
        ? `Fix ${only.id}: ${only.summary}`
        : 'Make the gates pass'
      : `Fix, round ${round}`;
    const message = oneLine(maskSecrets(subject), 100);
    const { reply, leftOut, ...called } = await callAgent(run, {
      role,
      kind: 'edit',
      track,
      round,
      at,
      key: track.roundsStart.seq,
      findings: batch,
      converse: true,
      sections: [
        background(track),
        intent(run.state),
        ...brieflyFor(run, track),
        whereToLook(track),
        leftOutSection(track),
        await commitStyleSection(run, track),
        findingsSection('Findings to deal with', batch),
        ...(await otherSides(run, track, batch)),
        ...gateFailures(run.state, track),
      ],
      edit: {
        message,
        parent: head,
        wanted: documentNames(run, track),
        shape: (tree) => keepDocumentOnly(run, track, at, tree),
      },
    });
    const sent = [...new Set([...batch, ...sentBefore(track, revisions)])];
    const version = await finishCommit(run, track, { parent: head, version: called.version, message, sent });
    const remarks = batch.flatMap(({ id }): Remark[] => {
      const response =
        entryFor(reply.responses, id) ??
        (reply.blocked === undefined ? undefined : { action: 'gave up' as const, reason: reply.blocked });
      // A free-text reply still has to reach whoever judges the finding.
      return [
        {
          finding: id,
          by: role,
          action: response?.action ?? 'replied',
          text: response?.reason ?? oneLine(reply.summary, 500),
        },
      ];
    });
    revisions.push({ kind: 'fix', round, version, leftOut, remarks, ...accountIn(reply) });
    head = version;
  }
  await revise(run, track, revisions);
}

/** What a revision keeps of its author's reply. */
const accountIn = ({ summary, blocked, commit, assumptions, behaviour }: Reply<'edit'>) => ({
  summary: blocked ?? summary,
  commitMessage: commit,
  assumptions,
  behaviour,
});

/** Findings whose proofs are in the tree already: those of earlier rounds, and of this round's earlier commits. */
function sentBefore(track: Track, revisions: readonly NewRevision[]): Finding[] {
  const now = new Set(revisions.flatMap(({ remarks = [] }) => remarks.map(({ finding }) => finding)));
  return track.findings.filter(({ id, thread }) => now.has(id) || thread.some(({ by }) => by === 'fixer'));
}

const documentNames = ({ state }: Run, track: Track): string[] =>
  isDocument(track) ? [documentPathOf(state, track), `${track.kind}.md`] : [];

/** A writer's other edits are dropped. One that used the usual name in place of the given one is understood. */
async function keepDocumentOnly(run: Run, track: Track, at: CodeVersion, tree: string): Promise<string> {
  if (!isDocument(track)) return tree;
  const path = documentPathOf(run.state, track);
  const written = (await differences(run.repository, at.tree, tree)).filter(({ mode }) => mode.startsWith('100'));
  const document = written.find((it) => it.path === path) ?? written.find((it) => it.path === `${track.kind}.md`);
  return withEntries(run.repository, at.tree, document ? [{ ...document, path }] : []);
}

function brieflyFor(run: Run, track: Track): Section[] {
  if (!isDocument(track)) return [gateCommands(run.state, track)];
  const { job } = run.state;
  const findings = job.workflow === 'plan' ? job.findings.map(describeFinding).join('\n\n') : '';
  return [
    { title: 'The document', says: `Write it to ${documentPathOf(run.state, track)} in your working directory.` },
    { title: 'Findings that the plan must deal with, each named by its id in a step', data: findings },
  ];
}

const whereToLook = (track: Track): Section => ({
  title: 'The change so far',
  says: `It is in your working directory. "git diff ${track.base.commit}" shows it.`,
});

function warnIfNoProgress(run: Run, track: Track, open: readonly Finding[]): void {
  const [first] = rank(track.findings.filter(({ round }) => round === 0));
  if (roundOf(track) < 2 || !first || !open.some(({ severity }) => isAtLeast(severity, first.severity))) return;
  run.notice(
    `Rounds go by and severity does not fall: a ${first.severity} finding is still open. The task may need your attention.`,
  );
}
