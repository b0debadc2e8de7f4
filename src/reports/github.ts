import { headline } from '../model/headline.js';
import { outcomeOf } from '../model/life.js';
import { isApproved } from '../model/outcome.js';
import type { RunState } from '../model/state.js';
import { oneLine } from '../model/words.js';
import { alertsOf } from './alerts.js';

const LONGEST_MESSAGE = 4000;

/** GitHub Actions workflow commands, one a line: the verdict, then each unsettled finding. */
export function renderAnnotations(state: RunState): string {
  const verdict = command(
    isApproved(outcomeOf(state)) ? 'notice' : 'error',
    { title: 'Adversarial Loop' },
    headline(state),
  );
  const findings = alertsOf(state).map(({ finding: { id, severity, line }, level, file, text }) =>
    command(
      level === 'note' ? 'notice' : level,
      { file, line: file && line?.toString(), title: `${oneLine(id, 40)} (${severity})` },
      text,
    ),
  );
  return [verdict, ...findings].join('');
}

function command(name: string, properties: Record<string, string | undefined>, message: string): string {
  const pairs = Object.entries(properties).flatMap(([key, value]) =>
    value ? `${key}=${escaped(value).replace(/[:,]/g, encodeURIComponent)}` : [],
  );
  return `::${name} ${pairs.join(',')}::${escaped(message.slice(0, LONGEST_MESSAGE))}\n`;
}

/** A line break would let an agent's text start a command of its own. */
const escaped = (text: string): string =>
  text.replace(/[%\r\n]/g, encodeURIComponent).replace(/[\p{Cc}\u2028\u2029]/gu, ' ');
