// What a run answers to a comment or a failed check.
import type { Finding } from '../../model/finding.js';
import type { RunState } from '../../model/state.js';
import { short } from '../../model/words.js';
import { asLine, fitted } from './text.js';

export function answerInThread({ landings }: RunState, finding: Finding): string {
  const { status, thread, seq } = finding;
  const pushed = landings.findLast((landing) => landing.seq > seq);
  const ofFixer = thread.findLast(({ by, action }) => by === 'fixer' && action !== 'replied')?.text;
  const ofLastSpeaker = thread.findLast(({ text }) => text)?.text;
  const [opening, reason] =
    status === 'resolved' && pushed
      ? [`Fixed in ${short(pushed.after)}.`, ofFixer]
      : status === 'dismissed'
        ? ['Set aside.', ofLastSpeaker]
        : ['Not changed.', ofFixer ?? ofLastSpeaker];
  return `${opening} ${asLine(reason ?? '', 2000)}`.trim();
}

/** Checks and comments that have no thread are answered together, so that people get one notification. */
export function answersInOne(state: RunState, findings: readonly Finding[]): string {
  return fitted(findings.map((finding) => `> ${asLine(finding.summary)}\n\n${answerInThread(state, finding)}`));
}
