import { Refusal } from '../../model/errors.js';
import { reportedFindingSchema, stands } from '../../model/finding.js';
import { findingsOf } from '../../model/state.js';
import type { RunRef } from '../run-ref.js';
import type { Services } from '../services.js';
import { begin } from './begin.js';
import type { Input } from './methods.js';

/** The findings go in the form of a final.json. The file itself may be a newer run's by now. */
export async function planFixesOf(services: Services, { runs, id }: RunRef): Promise<void> {
  const state = runs.read(id);
  const findings = findingsOf(state)
    .filter(stands)
    .map((finding) => reportedFindingSchema.parse(finding));
  if (findings.length === 0) throw new Refusal(`${id} has no finding left to fix.`);
  const input: Input = {
    workflow: 'plan',
    spec: { text: `Fix the findings of ${id}, and change nothing else.` },
    findings: { text: JSON.stringify({ findings }) },
  };
  await begin(services, state.origin.workdir, input, { feature: `${state.settings.feature}-fixes` });
}
