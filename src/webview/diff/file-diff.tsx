import type { Range } from '../../model/page-messages.js';
import type { Powers } from '../findings/finding-card.js';
import { ask } from '../host.js';
import { Button } from '../parts/button.js';
import { spelledOut } from '../parts/hidden-characters.js';
import { Icon } from '../parts/icon.js';
import { visible } from '../parts/text.js';
import { useSaved } from '../saved.js';
import { HunkLines, InPlace, type Stamped } from './hunk-lines.js';
import type { ParsedFile } from './hunks.js';
import { moveAmongLines } from './keyboard.js';
import { Lazy } from './lazy.js';
import { holdsHunk, toggleHunk, type Pick } from './picks.js';
import { Stats } from './stats.js';
import { UntestedMark } from './untested.js';

interface Props {
  file: ParsedFile;
  range: Range;
  placed: Stamped[];
  powers: Powers;
  comments: string | undefined;
  /** Present while the user chooses what to land. */
  picking: { pick: Pick | undefined; set: (pick?: Pick) => void } | undefined;
  /** So many of its lines are drawn without waiting for the user to come near. */
  eagerLines: number;
}

export function FileDiff(props: Props) {
  const { file, picking } = props;
  const { path, oldPath, status, mode } = file;
  const [folded, setFolded] = useSaved<true>(`folded:${path}`);
  const name = spelledOut(path);
  return (
    <section class="file box" aria-label={name}>
      <div class="file-head">
        {picking && (
          <input
            type="checkbox"
            aria-label={`Land ${name}`}
            checked={!!picking.pick && !picking.pick.hunks}
            indeterminate={!!picking.pick?.hunks}
            onChange={({ currentTarget }) => picking.set(currentTarget.checked ? { path } : undefined)}
          />
        )}
        <button type="button" class="row-line" aria-expanded={!folded} onClick={() => setFolded(!folded || undefined)}>
          <Icon icon={folded ? 'chevron-right' : 'chevron-down'} />
          <span class="row-title">
            <span class="path">
              {oldPath !== undefined && [visible(oldPath), ' → ']}
              {visible(path)}
            </span>{' '}
            {status !== 'modified' && <span class="badge muted">{status}</span>}{' '}
            {mode && <span class="badge warn">mode {mode}</span>}
          </span>
          {file.hunks.length > 0 && <Stats {...file} />}
        </button>
        {status !== 'deleted' && file.kind !== 'submodule' && (
          <Button
            look="quiet"
            icon="go-to-file"
            label={`Open ${name}`}
            onPress={() => ask({ type: 'open-file', path })}
          />
        )}
      </div>
      {!folded && <Body {...props} />}
    </section>
  );
}

function Body({ file, range, placed, powers, comments, picking, eagerLines }: Props) {
  const { path, hunks } = file;
  const shown = new Set(
    placed.length > 0 ? hunks.flatMap(({ lines }) => lines.flatMap(({ after }) => after ?? [])) : [],
  );
  const elsewhere = placed.filter(({ line }) => line === undefined || !shown.has(line));
  const keys = `Arrow keys move between lines${comments === undefined ? '' : ', and Enter comments on one'}.`;
  let budget = eagerLines;
  return (
    <>
      {elsewhere.map(({ finding }) => (
        <InPlace key={finding.id} finding={finding} powers={powers} />
      ))}
      {hunks.length === 0 ? (
        <p class="padded muted">
          {file.kind === 'text' ? 'No line changed.' : `A ${file.kind} change, with no lines to show.`}
        </p>
      ) : (
        <div class="lines" role="group" tabIndex={0} aria-label={`Changed lines. ${keys}`} onKeyDown={moveAmongLines}>
          {hunks.map((hunk, index) => {
            const own = budget;
            budget -= hunk.lines.length;
            const draw = () => (
              <>
                <label class="hunk-head">
                  {picking && hunks.length > 1 && (
                    <input
                      type="checkbox"
                      aria-label={`Land hunk ${index + 1} of ${spelledOut(path)}`}
                      checked={holdsHunk(picking.pick, index)}
                      onChange={() => picking.set(toggleHunk(picking.pick, path, index, hunks.length))}
                    />
                  )}
                  <UntestedMark path={path} hunk={hunk} />
                  <span>{visible(hunk.heading)}</span>
                </label>
                <HunkLines {...{ path, hunk, range, placed, powers, comments }} eagerLines={own} />
              </>
            );
            return <Lazy key={index} lines={hunk.lines.length + 1} eager={own > 0} isTabStop={!!picking} draw={draw} />;
          })}
        </div>
      )}
    </>
  );
}
