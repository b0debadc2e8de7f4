import type { Track } from '../../model/state.js';
import { traitsOf } from '../../model/track-kinds.js';
import { counted } from '../../model/words.js';
import { good, warn } from '../parts/icon.js';
import { Row } from '../parts/row.js';
import { Code, Paths } from '../parts/text.js';

/** Which files a critic was given. For a built change this is news only when some were not. */
export function Coverage({ track }: { track: Track }) {
  const coverage = track.reviews.findLast((review) => review.coverage)?.coverage;
  if (!coverage || (coverage.skipped.length === 0 && !traitsOf(track).isUsersWork)) return null;
  const { reviewed, skipped } = coverage;
  const title = `${counted(reviewed.length, 'file')} reviewed${skipped.length > 0 ? `, ${skipped.length} not reviewed` : ''}`;
  return (
    <Row name={`coverage:${track.id}`} mark={skipped.length > 0 ? warn('') : good('')} title={title}>
      {skipped.length > 0 && (
        <div>
          <h3>Not reviewed</h3>
          <ul class="paths" aria-label="Not reviewed">
            {skipped.map(({ path, why }) => (
              <li key={path}>
                <Code text={path} /> <span class="muted">{why}</span>
              </li>
            ))}
          </ul>
        </div>
      )}
      {reviewed.length > 0 && (
        <div>
          <h3>Reviewed</h3>
          <Paths paths={reviewed} />
        </div>
      )}
    </Row>
  );
}
