import { createHash } from 'node:crypto';
import type { Log, ReportingDescriptor, Result } from 'sarif';
import type { Finding } from '../model/finding.js';
import { headline } from '../model/headline.js';
import { outcomeOf } from '../model/life.js';
import { isDecided } from '../model/outcome.js';
import type { RunState } from '../model/state.js';
import { alertsOf, type Alert } from './alerts.js';

/** By origin, which stays the same from run to run, as a rule's id must. */
const RULES: Record<Finding['origin'], [name: string, description: string]> = {
  reviewer: ['Review finding', 'A reviewing agent found a fault in the change.'],
  engine: [
    'Weakened check or secret',
    'The change removes or skips tests, changes what a gate runs, or adds a secret.',
  ],
  check: ['Failed check', 'A document failed a structural check.'],
  conflict: ['Merge conflict', 'The change conflicts with other work.'],
  hook: ['commit-hook', 'A commit hook refuses the change.'],
  user: ['Comment', 'The user asked for a change.'],
};

/** A SARIF 2.1.0 log of the run's unsettled findings. */
export function renderSarif(state: RunState, version: string): string {
  const rules = Object.entries(RULES).map(([id, [name, text]]): ReportingDescriptor => ({
    id,
    shortDescription: { text: name },
    fullDescription: { text },
    help: { text },
  }));
  const occurrences = new Map<string, number>();
  const results = alertsOf(state).map((alert) => {
    const hash = hashOf(alert.finding);
    const occurrence = (occurrences.get(hash) ?? 0) + 1;
    occurrences.set(hash, occurrence);
    return resultOf(alert, `${hash}:${occurrence}`);
  });
  const outcome = outcomeOf(state);
  const wasChecked = isDecided(outcome);
  const log: Log = {
    $schema: 'https://json.schemastore.org/sarif-2.1.0.json',
    version: '2.1.0',
    runs: [
      {
        tool: { driver: { name: 'Adversarial Loop', version, rules } },
        invocations: [{ executionSuccessful: wasChecked, exitCodeDescription: headline(state) }],
        results,
      },
    ],
  };
  return `${JSON.stringify(log, null, 2)}\n`;
}

function resultOf({ finding, level, file, text }: Alert, fingerprint: string): Result {
  const { origin, line, id, severity, raisedBy, proofStatus } = finding;
  // GitHub refuses a result without a location, so one about no file is put on the repository's root.
  const uri = Buffer.from(file ?? '.')
    .toString()
    .split('/')
    .map(encodeURIComponent)
    .join('/');
  return {
    ruleId: origin,
    level,
    // In a message, braces are placeholders and brackets make links.
    message: { text: text.replace(/[{}]/g, '$&$&').replace(/\\?\]\(/g, '\\](') },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri, uriBaseId: '%SRCROOT%' },
          region: { startLine: (file ? line : undefined) ?? 1 },
        },
      },
    ],
    // GitHub's upload adds its own from the source line, which also outlasts a rewording.
    partialFingerprints: { 'adversarialFinding/v1': fingerprint },
    properties: { id, severity, raisedBy, proofStatus },
  };
}

/** Of what stays when lines move or the review is repeated: not the line, the id or the severity. */
function hashOf({ origin, file, summary }: Finding): string {
  const words = summary
    .toLowerCase()
    .replace(/\blines? \d+(?:[-–]\d+)?|:\d+/g, ' ')
    .match(/[\p{L}\p{N}]+/gu);
  return createHash('sha256')
    .update(JSON.stringify([origin, file, words]))
    .digest('hex')
    .slice(0, 32);
}
