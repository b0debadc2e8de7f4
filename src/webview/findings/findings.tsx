import { useMemo } from 'preact/hooks';
import { actionsOf } from '../../model/actions.js';
import { isOpen, rank } from '../../model/finding.js';
import { MAIN } from '../../model/state.js';
import { findingAnchor } from '../navigation.js';
import { Section } from '../parts/section.js';
import type { View } from '../view.js';
import { FindingCard, type Powers } from './finding-card.js';

/** With no more than this many, settled findings start unfolded too. */
const FEW = 3;
const MOST_UNFOLDED = 20;

export function usePowers({ state, status, id }: View): Powers {
  const dismiss = status !== 'landed';
  const fix =
    id === MAIN && state.job.workflow === 'review' && actionsOf(state, status).offered.includes('request-changes');
  return useMemo(() => ({ dismiss, fix }), [dismiss, fix]);
}

export function Findings({ view }: { view: View }) {
  const powers = usePowers(view);
  const findings = view.track?.findings;
  return useMemo(() => {
    if (!findings?.length) return null;
    const ranked = rank(findings).sort((a, b) => Number(isOpen(b)) - Number(isOpen(a)));
    return (
      <Section title="Findings" aside={<span class="count">{findings.length}</span>}>
        <div class="stack">
          {ranked.map((finding, index) => (
            <FindingCard
              key={finding.id}
              anchor={findingAnchor(finding.id)}
              startsOpen={ranked.length <= FEW || (isOpen(finding) && index < MOST_UNFOLDED)}
              {...{ finding, powers }}
            />
          ))}
        </div>
      </Section>
    );
  }, [findings, powers]);
}
