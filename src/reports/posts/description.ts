// The text of a pull request that a run opens.
import { assumptionsOf } from '../../model/assumptions.js';
import { placeOf, rank } from '../../model/finding.js';
import { gatesOf, lastResult } from '../../model/gates.js';
import { reasonsToWait } from '../../model/holds.js';
import { findingsOf, headOf, trackOf, type RunState } from '../../model/state.js';
import { fillTemplate } from './template.js';
import { asLine, asList, asText, fitted } from './text.js';

const LISTED_FINDINGS = 50;

/** `commitBody` is the body of the commit that landed. */
export function describePullRequest(state: RunState, commitBody: string, template?: string): string {
  const { issue } = state.origin;
  const isWhole = !state.landings.at(-1)?.partial;
  const summary = commitBody.replace(/^(Closes #\d+|Adversarial-Loop: .*)$/gm, '').trim();
  const assumptions = assumptionsOf(state).map((text) => asLine(text, 500));
  const parts = {
    summary: fitted([asText(summary || (trackOf(state)?.title ?? ''), 10_000), asList('Assumptions', assumptions)]),
    issue: issue ? `${isWhole ? 'Closes' : 'A part of'} #${issue.number}` : '',
    checks: checksOf(state),
  };
  return fitted(fillTemplate(template ?? '', parts));
}

function checksOf(state: RunState): string {
  const main = trackOf(state);
  if (!main) return '';
  const verdict = state.landings.at(-1)?.override
    ? 'Adversarial Loop did not approve this change. Its user sent it anyway.'
    : `Built and checked with Adversarial Loop. ${asLine(main.outcome?.message ?? '', 1000)}`;
  const gates = gatesOf(state, main).map((gate) => {
    const result = lastResult(state, gate, headOf(main).tree);
    return `${asLine(gate.name)} (${asLine(gate.command)}): ${result ? (result.passed ? 'passed' : 'failed') : 'not run'}`;
  });
  const all = rank(findingsOf(state));
  const findings = all.slice(0, LISTED_FINDINGS).map((finding) => {
    const facts = [finding.severity, finding.status, placeOf(finding)].filter(Boolean).join(', ');
    return asLine(`${finding.summary} (${facts})`, 500);
  });
  return fitted([
    verdict,
    asList(
      'Not checked',
      reasonsToWait(state).map(({ message }) => asLine(message, 500)),
    ),
    asList('Gates', gates),
    asList('Findings', [
      ...findings,
      ...(all.length > findings.length ? [`and ${all.length - findings.length} more`] : []),
    ]),
  ]);
}
