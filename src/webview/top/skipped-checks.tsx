import { skippedChecksOf } from '../../model/skipped-checks.js';
import { counted } from '../../model/words.js';
import { muted, warn } from '../parts/icon.js';
import { Row } from '../parts/row.js';
import { Code, Text } from '../parts/text.js';
import type { View } from '../view.js';

export function SkippedChecks({ view: { state } }: { view: View }) {
  const skipped = skippedChecksOf(state);
  if (skipped.length === 0) return null;
  const matters = skipped.some(({ holds }) => holds);
  const title = `${counted(skipped.length, 'step')} of the project's CI did not run`;
  return (
    <Row name="skipped-checks" mark={matters ? warn('') : muted('', 'info')} title={title} startsOpen={matters}>
      <ul>
        {skipped.map(({ name, step, why }) => (
          <li key={name}>
            <Code text={step} /> <Text text={why} />
          </li>
        ))}
      </ul>
    </Row>
  );
}
