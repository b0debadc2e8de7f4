import { headingOf } from '../agents/prompt.js';
import { isOpen, type Finding, type Remark, type RemarkAction } from '../model/finding.js';
import { Halt } from '../model/outcome.js';
import { readValidation } from '../model/readings.js';
import { isSeated } from '../model/seating.js';
import { headOf, roundOf, type Track } from '../model/state.js';
import { counted, oneLine } from '../model/words.js';
import { hashOf } from '../store/hash.js';
import { answerOrPause } from './ask.js';
import { callAgent } from './call/call.js';
import { stepKeyOf } from './call/spec.js';
import { panelOf } from './critique.js';
import { allFinished, type Run } from './run.js';
import { background, findingsSection, intent, language } from './sections.js';

/** Has findings tested by the validator, or else each by a member of the panel that did not raise it. */
export async function validate(run: Run, track: Track, findings: readonly Finding[]): Promise<void> {
  const remarks = isSeated(run.state.settings, 'validator')
    ? await byValidator(run, track, findings)
    : await byPanel(run, track, findings);
  const open = new Set(track.findings.filter(isOpen).map(({ id }) => id));
  run.record({ type: 'remarked', track: track.id, remarks: remarks.filter(({ finding }) => open.has(finding)) });
}

const unchecked = (findings: readonly Finding[], action: RemarkAction, text: string, triage: 'fix' | 'ask'): Remark[] =>
  findings.map(({ id, structural }) => ({
    finding: id,
    by: 'engine',
    action,
    text,
    triage: structural ? 'ask' : triage,
  }));

async function byValidator(run: Run, track: Track, findings: readonly Finding[]): Promise<Remark[]> {
  const remarks = await twice(run, track, findings);
  if (!remarks) run.notice('The validator failed twice, so its findings go to you as unclear.');
  return remarks ?? unchecked(findings, 'unclear', 'The validator failed twice.', 'ask');
}

async function byPanel(run: Run, track: Track, findings: readonly Finding[]): Promise<Remark[]> {
  const panel = panelOf(run.state.settings);
  const checkerOf = ({ members = [], round }: Finding) =>
    // After the first review, findings are the verifier's, which is the first member.
    round > 0 ? panel[1] : panel.find(({ name = '' }) => !members.includes(name));
  const checks = panel.map(async (member) => {
    const share = findings.filter((finding) => checkerOf(finding) === member);
    const remarks = share.length > 0 ? await twice(run, track, share, member.command) : [];
    if (!remarks)
      run.notice(`${member.name ?? ''} failed twice to check the others' findings, so they stand as raised.`);
    return remarks ?? unchecked(share, 'not checked', 'The member that was to check it failed twice.', 'fix');
  });
  const agreed = findings.filter((finding) => !checkerOf(finding));
  return [
    ...(await allFinished(checks)).flat(),
    ...unchecked(agreed, 'agreed', 'Every member of the panel raised it.', 'fix'),
  ];
}

/** Undefined after two failures. */
async function twice(
  run: Run,
  track: Track,
  findings: readonly Finding[],
  command?: string,
): Promise<Remark[] | undefined> {
  for (let tries = 0; tries < 2; tries++) {
    try {
      const { reply } = await callAgent(run, {
        role: 'validator',
        kind: 'validation',
        track,
        round: roundOf(track),
        at: headOf(track),
        key: command,
        findings,
        command,
        sections: [
          language(run.state),
          background(track),
          intent(run.state),
          findingsSection('Findings to test', findings),
        ],
        diff: {},
      });
      return readValidation(reply, findings);
    } catch (error) {
      if (!(error instanceof Halt) || !['ERROR', 'NOT_VERIFIED'].includes(error.outcome.verdict)) throw error;
      if (error.outcome.verdict === 'NOT_VERIFIED') break; // that took two tries already
    }
  }
  return undefined;
}

/** One question for all the fixes that are risky, structural or in doubt. */
export function signOff(run: Run, track: Track, findings: readonly Finding[]): void {
  const ids = findings.map(({ id }) => id);
  const answer = answerOrPause(run, {
    id: `sign-off-${hashOf(stepKeyOf(track), track.roundsStart.seq, ids).slice(0, 6)}`,
    text: `Fixing ${counted(ids.length, 'finding')} may be risky, or may not be needed:\n${findings.map((it) => oneLine(headingOf(it), 200)).join('\n')}`,
    choices: [
      { id: 'leave', label: 'Leave them open, unfixed' },
      { id: 'fix', label: 'Fix them', takes: 'findings' },
    ],
    recommended: 'leave',
    findings: ids,
  });
  const chosen = answer.choice === 'fix' ? (answer.findings ?? ids) : [];
  run.record({ type: 'remarked', track: track.id, remarks: ids.map((id) => triaged(id, chosen.includes(id))) });
}

export const triaged = (finding: string, fix: boolean): Remark => ({
  finding,
  by: 'user',
  text: '',
  ...(fix ? { action: 'to be fixed', triage: 'fix' } : { action: 'left open', triage: 'leave' }),
});
